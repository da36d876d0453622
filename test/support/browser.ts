import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { packagePath } from '../../main/paths.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe', 'msedge.exe'];

const executablePath =
  process.env.PIPECLEAR_CHROMIUM ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

/** For `describe.skipIf(browserIsAbsent())`. */
export function browserIsAbsent() {
  if (!executablePath) console.warn('Skipping the browser tests: put Chromium on PATH, or set PIPECLEAR_CHROMIUM.');
  return !executablePath;
}

/** Brings `dist/renderer` up to date. */
export function buildRenderer() {
  execFileSync(process.execPath, [packagePath('scripts/build-renderer.mjs')], { stdio: 'inherit' });
}

/** Headless, with WebGL drawn in software so that every machine gives the same pixels. */
export const launchBrowser = () =>
  chromium.launch({
    executablePath,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
  });
