// Models that have been read, kept by their content. The cache only ever saves time: whatever goes wrong with it,
// the file is read afresh.

import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import type { ModelContent } from '../../../shared/model/element.ts';
import { MAX_CACHE_BYTES } from '../../limits.ts';
import { packagePath, userFolder } from '../../paths.ts';
import { packContent, unpackContent } from './pack-content.ts';

const CHECKSUM_BYTES = 4;

/** `key` is all that the content depends on, other than the program. */
export async function throughCache(
  key: readonly unknown[],
  read: () => Promise<ModelContent>,
  limitBytes = MAX_CACHE_BYTES,
): Promise<ModelContent> {
  const folder = join(userFolder('cache'), 'models');
  const name = createHash('sha256')
    .update(JSON.stringify([await programVersion(), key]))
    .digest('hex');
  const path = join(folder, `${name}.model`);
  const kept = await load(path).catch(() => undefined);
  if (kept) return kept;
  const content = await read();
  await store(folder, path, content, limitBytes).catch(() => undefined);
  return content;
}

/** Another release, another build or another V8 may read or pack differently. */
async function programVersion(): Promise<unknown[]> {
  const { version } = JSON.parse(await readFile(packagePath('package.json'), 'utf8'));
  const built = await stat(packagePath('dist', 'cli.js')).catch(() => undefined);
  return [version, built?.mtimeMs, process.versions.v8];
}

async function load(path: string): Promise<ModelContent | undefined> {
  const bytes = await readFile(path);
  const packed = bytes.subarray(CHECKSUM_BYTES);
  if (bytes.readUInt32LE() !== crc32(packed)) return undefined;
  const now = new Date();
  await utimes(path, now, now).catch(() => undefined);
  return unpackContent(packed);
}

async function store(folder: string, path: string, content: ModelContent, limitBytes: number): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const packed = packContent(content);
  const size = CHECKSUM_BYTES + packed.length;
  if (size > limitBytes) return;
  await shrink(folder, limitBytes - size);
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(packed));
  // The checksum tells a file that is half written, so nobody need wait for the disk.
  await writeFile(path, [checksum, packed]);
}

/** Drops what was used longest ago. */
async function shrink(folder: string, limitBytes: number): Promise<void> {
  const paths = (await readdir(folder)).map((name) => join(folder, name));
  // Another process may be dropping them too.
  const found = await Promise.all(
    paths.map((path) =>
      stat(path).then(
        ({ size, mtimeMs }) => [{ path, size, mtimeMs }],
        () => [],
      ),
    ),
  );
  let total = 0;
  for (const { path, size } of found.flat().sort((a, b) => b.mtimeMs - a.mtimeMs)) {
    total += size;
    if (total > limitBytes) await rm(path, { force: true });
  }
}
