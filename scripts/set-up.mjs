// Runs before `npm start` and `npm test`, so that each works in a fresh clone.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

function run(...args) {
  // What these print is progress, and standard output is kept for the app's address.
  const { status } = spawnSync(process.execPath, args, { cwd: root, stdio: ['inherit', process.stderr, 'inherit'] });
  if (status !== 0) process.exit(status ?? 1);
}

const { dependencies, devDependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const names = Object.keys({ ...dependencies, ...devDependencies });
// npm writes its record last, so an installation that was cut short has none.
const isInstalled = ['.package-lock.json', ...names].every((name) => existsSync(join(root, 'node_modules', name)));

if (!isInstalled) {
  console.error('Installing the dependencies. This happens once, and takes a few minutes.');
  run(process.env.npm_execpath, 'ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error');
}
run('scripts/build.mjs');
run('scripts/build-renderer.mjs');
