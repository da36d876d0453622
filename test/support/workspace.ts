import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll } from 'vitest';

export const projectPath = (...names) => join(fileURLToPath(new URL('../..', import.meta.url)), ...names);

const scratchRoot = mkdtempSync(join(tmpdir(), 'pipeclear-test-'));
afterAll(() => rmSync(scratchRoot, { recursive: true, force: true }));

/** A new empty folder, removed when the test file ends. */
export const scratchFolder = () => mkdtempSync(join(scratchRoot, 'case-'));

/** Keeps tests away from the user's rule database and cache. */
export const isolatedEnvironment = (home = scratchRoot) => ({
  ...process.env,
  PIPECLEAR_HOME: home,
  LANG: 'en_US.UTF-8',
  LC_ALL: 'en_US.UTF-8',
});

/** Runs the command line to its end. */
export function pipeclear(args, { home = scratchRoot, ...options } = {}) {
  return spawnSync(process.execPath, [projectPath('bin/pipeclear.js'), ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    env: isolatedEnvironment(home),
    ...options,
  });
}

/** Third-party models and their expected values lie beside the project, and only on some machines. */
export const corpusPath = (...names) => projectPath('..', 'shared', ...names);
export const importFromCorpus = (...names) => import(pathToFileURL(corpusPath(...names)).href);

/** For `describe.skipIf(corpusIsAbsent())`. */
export function corpusIsAbsent() {
  const absent = !existsSync(corpusPath('models'));
  if (absent) console.warn('Skipping the tests on third-party models: ../shared is absent.');
  return absent;
}
