import { existsSync, readFileSync } from 'node:fs';
import { _electron } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { buildRenderer } from '../support/browser.ts';
import { isolatedEnvironment, projectPath, scratchFolder } from '../support/workspace.ts';

// Importing the package would start a download, so its record is read instead.
const record = projectPath('node_modules/electron/path.txt');
const executablePath = existsSync(record) && projectPath('node_modules/electron/dist', readFileSync(record, 'utf8'));
const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);
const canRun = executablePath && existsSync(executablePath) && hasDisplay;
if (!canRun) console.warn('Skipping the desktop window: it needs a display, and the binary ("npx install-electron").');

describe.skipIf(!canRun)('the real desktop window', () => {
  test('opens the models that it is given, checks them, flies to a finding and saves a report', async () => {
    buildRenderer();
    const models = ['water.ifc', 'drainage.ifc'].map((name) => projectPath('samples/depot', name));
    const { ELECTRON_RUN_AS_NODE, ...env } = isolatedEnvironment(scratchFolder());
    const app = await _electron.launch({ executablePath, args: [projectPath(), '--lang=en-GB', ...models], env });
    onTestFinished(() => app.close());
    const page = await app.firstWindow();
    page.setDefaultTimeout(90_000);

    await page.getByTestId('tree-model').nth(1).waitFor();
    expect(page.url()).toBe('app://pipeclear/');
    expect(await page.evaluate(() => [typeof require, typeof window.desktop.pathOf])).toEqual([
      'undefined',
      'function',
    ]);

    await page.getByRole('button', { name: 'Check', exact: true }).click();
    await page.getByTestId('finding').first().click();
    await page.getByTestId('link-label').waitFor();

    const report = `${scratchFolder()}/report.xlsx`;
    await app.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, report);
    await page.getByRole('button', { name: 'Export to Excel' }).click();
    await page.getByText('Saved').waitFor();
    expect(readFileSync(report).subarray(0, 2).toString()).toBe('PK');
  });
});
