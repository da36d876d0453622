import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startServing } from '../support/app.ts';
import { isolatedEnvironment, projectPath, scratchFolder } from '../support/workspace.ts';

const LAUNCHER = projectPath('scripts/start.mjs');

/** A folder that the electron package takes for its binary's, so nothing is downloaded. */
function environmentWith(script) {
  const folder = scratchFolder();
  if (script) writeFileSync(join(folder, 'electron'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  // The browser that is opened is a program that does nothing.
  const desktop = {
    DISPLAY: ':99',
    WAYLAND_DISPLAY: '',
    XDG_CURRENT_DESKTOP: 'X-Generic',
    BROWSER: 'true',
    XDG_DATA_DIRS: folder,
  };
  return { ...isolatedEnvironment(), ...desktop, ELECTRON_OVERRIDE_DIST_PATH: folder, INIT_CWD: folder };
}

describe.skipIf(process.platform !== 'linux')('npm start', () => {
  test.each([
    ['there is no display', [], { ...environmentWith('exit 0'), DISPLAY: '' }],
    ['Electron could not be downloaded', ['--no-sandbox'], environmentWith(null)],
    ['Electron stopped as it started (SIGTRAP)', ['--no-sandbox'], environmentWith('ulimit -c 0; kill -TRAP $$')],
    ['the options given', ['--no-open'], environmentWith('exit 0')],
    ...(process.getuid?.() === 0 ? [['does not run as root', [], environmentWith('exit 0')]] : []),
  ])('serves the app, and says that %s', async (reason, args, env) => {
    const { post, errors } = await startServing(process.execPath, [LAUNCHER, ...args], { env });
    expect((await post('start')).isDesktop).toBe(false);
    expect(errors()).toContain(reason);
  });

  test("hands the user's arguments to a window that opens, and serves nothing", () => {
    const env = { ...environmentWith('echo "$ELECTRON_RUN_AS_NODE|$*" > given'), ELECTRON_RUN_AS_NODE: '1' };
    const { status, stdout } = spawnSync(process.execPath, [LAUNCHER, '--no-sandbox', 'site.ifc'], {
      env,
      encoding: 'utf8',
    });
    expect([status, stdout]).toEqual([0, '']);
    expect(readFileSync(join(env.INIT_CWD, 'given'), 'utf8')).toBe(`|${projectPath()} --no-sandbox site.ifc\n`);
  });
});
