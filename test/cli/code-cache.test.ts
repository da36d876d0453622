import { existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CompiledScripts } from '../../main/cli/compiled-scripts.ts';
import { isolatedEnvironment, pipeclear, projectPath, scratchFolder } from '../support/workspace.ts';

function checker() {
  const home = scratchFolder();
  const env = { ...isolatedEnvironment(home), PIPECLEAR_NO_CACHE: '' };
  const check = (...flags) => {
    const model = projectPath('samples', 'depot', 'water.ifc');
    const { status, stdout, stderr } = pipeclear(['check', model, '--json', '-', ...flags], { env });
    expect([status, stderr]).toEqual([0, '']);
    return stdout;
  };
  return { check, home, folder: join(home, 'cache', 'code') };
}

it('a later check takes the code that the first compiled, of its reports too, and gives the same result', () => {
  const { check, home, folder } = checker();
  const report = ['--xlsx', join(home, 'report.xlsx')];
  const first = check(...report);
  const paths = readdirSync(folder).map((name) => join(folder, name));
  expect(paths.length).toBeGreaterThan(1);
  for (const path of paths) utimesSync(path, 1000, 1000);
  expect(check(...report)).toBe(first);
  // Code that V8 had refused would have been stored again.
  expect(paths.filter((path) => statSync(path).mtimeMs !== 1e6)).toEqual([]);
});

it('damaged code is compiled afresh', () => {
  const { check, folder } = checker();
  const first = check();
  const path = join(folder, 'program.cjs.code');
  const whole = readFileSync(path);
  for (const damaged of [Buffer.from(whole).fill(0xff, 5000, 50_000), whole.subarray(0, 2)]) {
    writeFileSync(path, damaged);
    expect(check()).toBe(first);
    expect(readFileSync(path).equals(damaged)).toBe(false);
  }
});

it('nothing is kept with --no-cache, and a cache that cannot be written does no harm', () => {
  const { check, home } = checker();
  const first = check('--no-cache');
  expect(existsSync(join(home, 'cache'))).toBe(false);
  writeFileSync(join(home, 'cache'), 'a file in the place of the folder');
  expect(check()).toBe(first);
});

it('a file that has changed, and kept its length, does not run its old code', () => {
  const [folder, path] = [scratchFolder(), join(scratchFolder(), 'answer.cjs')];
  for (const answer of [41, 42]) {
    writeFileSync(path, `exports.answer = ${answer};`);
    const scripts = new CompiledScripts(folder);
    expect(scripts.load(path)).toEqual({ answer });
    scripts.keep();
    expect(readdirSync(folder)).toHaveLength(1);
  }
});
