// Runs the manual's commands as they are printed, page by page.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isolatedEnvironment, pipeclear, projectPath, scratchFolder } from '../support/workspace.ts';

/** The packaging and app tests cover these, which install something or run until they are stopped. */
const ELSEWHERE = /^npm |pipeclear serve|node_modules/;
const FINDING_ID = 'FINDING_ID';

const pages = ['README.md', 'README.zh.md', ...readdirSync(projectPath('docs')).map((name) => `docs/${name}`)];
const commandsOf = (page) =>
  [...readFileSync(projectPath(page), 'utf8').matchAll(/^```sh\n(.*?)\n```/gms)]
    .flatMap(([, block]) => block.split('\n'))
    .filter((command) => !ELSEWHERE.test(command));
const withCommands = pages.filter((page) => page.endsWith('.md') && commandsOf(page).length > 0);

test('the commands are found', () => expect(withCommands.flatMap(commandsOf).length).toBeGreaterThan(30));

test.skipIf(process.platform === 'win32').each(withCommands)('the commands of %s run', (page) => {
  const [cwd, home] = [scratchFolder(), scratchFolder()];
  symlinkSync(projectPath('samples'), join(cwd, 'samples'));
  const env = { ...isolatedEnvironment(home), NODE: process.execPath, CLI: projectPath('bin/pipeclear.js') };
  const firstFindingId = () =>
    JSON.parse(pipeclear(['check', '--project', 'depot.pipeclear', '--json', '-'], { cwd, home }).stdout).findings[0]
      .id;

  for (const printed of commandsOf(page)) {
    const command = printed.replace(/^npx pipeclear/, '"$NODE" "$CLI"').replace(FINDING_ID, firstFindingId);
    const { status, stderr } = spawnSync('sh', ['-c', command], { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 30 });
    expect({ printed, status, stderr }).toEqual({ printed, status: printed.includes('--fail-on') ? 1 : 0, stderr: '' });
  }
});
