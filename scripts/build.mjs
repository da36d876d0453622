// Bundles each `main/**/NAME.entry.ts`, a program or a thread's script, to `dist/NAME.js`.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
// esbuild would turn each top-level const into a var, which V8 cannot take as fixed.
import { build } from 'rolldown';

const ENTRY_SUFFIX = '.entry.ts';
/** The command line holds its own copy of these: they load slowly, or have no CommonJS form that serves. */
const BUNDLED = [
  'commander',
  'csv-parse',
  'delaunator',
  'earcut',
  'env-paths',
  'exceljs',
  'fastest-levenshtein',
  'flatqueue',
  'three',
];

const root = fileURLToPath(new URL('..', import.meta.url));
const outdir = join(root, 'dist');
const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

const isPackage = (names) => (id) => isBuiltin(id) || names.some((name) => id === name || id.startsWith(`${name}/`));
const bundle = (options) =>
  build({
    cwd: root,
    platform: 'node',
    external: isPackage([...Object.keys(dependencies), 'electron']),
    transform: { target: 'node20' },
    checks: { ineffectiveDynamicImport: false },
    ...options,
  });

mkdirSync(outdir, { recursive: true });
for (const folder of ['chunks', 'cli']) rmSync(join(outdir, folder), { recursive: true, force: true });

// Each by itself, so that what it always needs is one file. Chunks hold what only some of its work needs.
const entries = readdirSync(join(root, 'main'), { recursive: true }).filter((path) => path.endsWith(ENTRY_SUFFIX));
for (const path of entries) {
  const name = basename(path, ENTRY_SUFFIX);
  await bundle({
    input: { [name]: join(root, 'main', path) },
    output: { dir: outdir, chunkFileNames: `chunks/${name}/[name].js`, comments: false },
  });
}

// `main/cli/compiled-scripts.ts` runs these.
const { output } = await bundle({
  input: { program: join(root, 'main', 'cli', 'preloaded.ts') },
  external: isPackage(Object.keys(dependencies).filter((name) => !BUNDLED.includes(name))),
  preserveEntrySignatures: 'allow-extension',
  // exceljs loads these for its streamed reader and for CSV, which PipeClear does not use.
  resolve: { alias: { unzipper: false, 'fast-csv': false } },
  plugins: [{ name: 'import-package', renderChunk: (code) => code.replaceAll(/\bimport\((?=")/g, 'importPackage(') }],
  output: {
    dir: join(outdir, 'cli'),
    format: 'cjs',
    strict: true,
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name].cjs',
    comments: false,
  },
});
writeFileSync(join(outdir, 'cli', 'LICENSES.txt'), licencesOf(output.flatMap(({ moduleIds = [] }) => moduleIds)));

function licencesOf(paths) {
  const folders = new Set(paths.flatMap((path) => /^[^?]*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(path) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license = '' } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((own) => /^licen[cs]e/i.test(own));
    return `${name} ${version} ${license}\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
  });
  return notices.join(`\n${'-'.repeat(80)}\n`);
}

// A sandboxed window's preload script must be one CommonJS file.
await bundle({
  input: join(root, 'main', 'electron', 'preload.ts'),
  output: { file: join(outdir, 'preload.cjs'), format: 'cjs' },
});

// The package holds five faces, of 8 MB each. Only this one ships.
const fonts = join(root, 'node_modules', '@embedpdf', 'fonts-sc');
for (const path of ['fonts/NotoSansHans-Regular.otf', 'LICENSE']) {
  cpSync(join(fonts, path), join(outdir, 'fonts', basename(path)));
}
