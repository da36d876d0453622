// Opens the desktop window. Where that cannot be done, it says why and serves the app to a browser.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const NO_SANDBOX = '--no-sandbox';
const DOWNLOAD_TIMEOUT_MS = 5 * 60_000;
/** A window that fails within this time never opened. */
const START_MS = 20_000;

const root = fileURLToPath(new URL('..', import.meta.url));
const given = process.argv.slice(2);
const args = given.filter((argument) => argument !== NO_SANDBOX);
// npm moves to the package's folder, but the user's paths are from where they typed the command.
process.chdir(process.env.INIT_CWD ?? '.');

function whyNoWindow() {
  if (args.some((argument) => argument.startsWith('-'))) return 'the options given are those of "pipeclear serve"';
  if (process.platform !== 'linux') return null;
  if (!process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return 'there is no display';
  if (process.getuid() === 0 && !given.includes(NO_SANDBOX)) return "Electron's sandbox does not run as root";
  return null;
}

/** The package downloads its binary when first asked for the path. Another process asks, so that a stall can be ended. */
function findElectron() {
  const { stdout } = spawnSync(process.execPath, ['--print', 'require("electron")'], {
    cwd: root,
    encoding: 'utf8',
    timeout: DOWNLOAD_TIMEOUT_MS,
  });
  const path = stdout.trim().split('\n').at(-1);
  return existsSync(path) ? path : null;
}

/** Returns why the window did not open, and otherwise ends this process with it. */
async function runWindow() {
  console.error('Opening the window. The first time, Electron is downloaded.');
  const electron = findElectron();
  if (!electron) return 'Electron could not be downloaded ("npx install-electron" shows why)';

  // A terminal inside another Electron app may have left this set.
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  const startedMs = performance.now();
  const [status, signal] = await once(spawn(electron, [root, ...given], { env, stdio: 'inherit' }), 'exit').catch(
    (error) => [error.code],
  );
  if (status !== 0 && performance.now() - startedMs < START_MS)
    return `Electron stopped as it started (${signal ?? status})`;
  process.exit(status ?? 1);
}

const reason = whyNoWindow() ?? (await runWindow());
console.error(`No desktop window, because ${reason}. Serving the same app to a browser; Ctrl+C stops it.`);
process.argv.splice(2, given.length, 'serve', ...args);
await import('../dist/cli.js');
