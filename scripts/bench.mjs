// `npm run bench -- [NAME [ARGUMENT...]]` runs `bench/NAME.mjs` or `bench/NAME.ts`; with no name, each in turn.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join, parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const [wanted, ...args] = process.argv.slice(2);
const all = readdirSync(join(root, 'bench'))
  .map(parse)
  .filter(({ ext }) => ext === '.mjs' || ext === '.ts');
const chosen = all.filter(({ name }) => wanted === undefined || name === wanted);
if (chosen.length === 0) {
  console.error(`There is no benchmark "${wanted}". There are: ${all.map(({ name }) => name).join(', ')}.`);
  process.exit(2);
}

await import('./build.mjs');
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
for (const { name, base } of chosen) {
  // Bundled, so that it may import the source; and as deep as `bench/`, so that paths from `import.meta.url` hold.
  const outfile = join(root, '.bench', `${name}.mjs`);
  const entryPoints = [join(root, 'bench', base)];
  await build({ entryPoints, outfile, bundle: true, format: 'esm', platform: 'node', packages: 'external' });
  console.log(`\n== ${name}`);
  const { status } = spawnSync(process.execPath, ['--expose-gc', outfile, ...args], { stdio: 'inherit', cwd: root });
  if (status !== 0) process.exitCode = 1;
}
