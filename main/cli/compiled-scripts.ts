// Runs the command line's own CommonJS files with V8's code cache, which Node 20 does not offer. The cache only ever
// saves time: whatever goes wrong with it, the file is compiled afresh.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

const CHECKSUM_BYTES = 4;

interface Loaded {
  readonly module: { exports: unknown };
  readonly script: Script;
  readonly sourceChecksum: number;
  readonly wasCached: boolean;
}

export class CompiledScripts {
  private readonly loaded = new Map<string, Loaded>();

  /** With no folder, nothing is read or kept. */
  constructor(private readonly folder: string | null) {}

  /** The file's exports. */
  load(path: string): unknown {
    const known = this.loaded.get(path);
    if (known) return known.module.exports;
    const source = readFileSync(path);
    const sourceChecksum = crc32(source);
    const cachedData = this.read(path, sourceChecksum);
    const wrapped = `(function (exports, require, module, __filename, __dirname, importPackage) {${source}\n})`;
    const script = new Script(wrapped, { filename: path, cachedData });
    const module = { exports: {} };
    this.loaded.set(path, { module, script, sourceChecksum, wasCached: script.cachedDataRejected === false });

    const requirePackage = createRequire(path);
    const require = (name: string) => (name[0] === '.' ? this.load(join(dirname(path), name)) : requirePackage(name));
    // A cached script cannot call import() itself, so the build has it call this.
    const importPackage = (name: string) => import(name);
    script.runInThisContext()(module.exports, require, module, path, dirname(path), importPackage);
    return module.exports;
  }

  /** Stores what has been compiled so far of each file that was not in the cache. */
  keep(): void {
    const { folder } = this;
    if (!folder) return;
    try {
      for (const [path, { script, sourceChecksum, wasCached }] of this.loaded) {
        if (wasCached) continue;
        const code = script.createCachedData();
        const checksum = Buffer.alloc(CHECKSUM_BYTES);
        checksum.writeUInt32LE(crc32(code, sourceChecksum));
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        writeFileSync(join(folder, `${basename(path)}.code`), Buffer.concat([checksum, code]));
      }
    } catch {
      // The folder may be read-only, or the disk full.
    }
  }

  /** V8 checks only a source's length, and would run damaged code. The checksum covers both. */
  private read(path: string, sourceChecksum: number): Buffer | undefined {
    if (!this.folder) return undefined;
    try {
      const bytes = readFileSync(join(this.folder, `${basename(path)}.code`));
      const code = bytes.subarray(CHECKSUM_BYTES);
      return bytes.readUInt32LE() === crc32(code, sourceChecksum) ? code : undefined;
    } catch {
      return undefined;
    }
  }
}
