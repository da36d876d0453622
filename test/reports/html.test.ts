import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { writeHtmlReport } from '../../main/reports/html/write-html-report.ts';
import { browserIsAbsent, launchBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/workspace.ts';
import { finding, madeReport, PNG, side } from './made-report.ts';

vi.stubEnv('PIPECLEAR_HOME', scratchFolder());

describe.skipIf(browserIsAbsent())('the HTML report', () => {
  let browser: Awaited<ReturnType<typeof launchBrowser>>;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  async function show(options) {
    const path = join(scratchFolder(), 'report.html');
    await writeHtmlReport(path, await madeReport(options));
    const page = await browser.newPage();
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(path).href);
    return { page, requests };
  }

  it('is one file, with groups that open, and prints every finding within the page', async () => {
    const { page, requests } = await show({ sketch: () => PNG });
    expect(requests).toHaveLength(1);
    expect(await page.$$eval('img', (images) => images.map((image) => image.naturalWidth))).toEqual([2, 2, 2, 2]);
    expect(await page.locator('#findings > article h3').allTextContents()).toEqual([
      '1.1 · Hard clash',
      '2 · Clearance',
    ]);
    expect(await page.locator('#openings').textContent()).toContain('Ø326');
    const folded = page.locator('details article').first();
    const isShown = () => folded.evaluate((article) => article.checkVisibility());
    expect(await isShown()).toBe(false);
    await page.emulateMedia({ media: 'print' });
    await page.setViewportSize({ width: 700, height: 1000 });
    expect(await isShown()).toBe(true);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(700);
  });

  it('keeps markup in a name as text', async () => {
    const text = '"></title><script>x</script><b>&amp;';
    const a = side({ layer: text, label: { en: text, zh: text } });
    const { page } = await show({
      text,
      language: 'zh',
      sketch: () => PNG,
      findings: [finding('f', { a, note: text })],
    });
    expect(await page.locator('script, b').count()).toBe(0);
    expect(await page.title()).toBe(text);
    expect(await page.locator('dd').last().textContent()).toBe(text);
    expect(await page.locator('img').getAttribute('alt')).toContain(text);
  });
});
