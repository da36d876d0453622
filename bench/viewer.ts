// The 3D view on the 100,000-pipe yard: draw calls, the script time of a selection, and what a change of mode uploads.
import { packagePath } from '../main/paths.ts';
import { packScene } from '../shared/api/scene.ts';
import { launchBrowser } from '../test/support/browser.ts';
import { openView } from '../test/viewer/open-view.ts';
import { checkFiles } from './support/check-files.mjs';
import { yardPath } from './support/yards.mjs';

const SELECTIONS = 16;

const { site, result } = await checkFiles([yardPath(100_000)], { clearanceM: 0.4 });
const { findings } = result;
const browser = await launchBrowser();
// With no flight each selection is one frame, whose script is counted with it.
const view = await openView(browser, packagePath(), {
  viewport: { width: 1280, height: 720 },
  reducedMotion: 'reduce',
});
try {
  const devtools = await view.page.context().newCDPSession(view.page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const gpu = () => view.page.evaluate(() => window.gpu);
  const busyMs = async () =>
    1000 * (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  const measure = async (action) => {
    const [before, beforeMs] = [await gpu(), await busyMs()];
    await action();
    const [afterMs, after] = [await busyMs(), await gpu()];
    const calls = Number(await view.page.getAttribute('canvas', 'data-draw-calls'));
    return { ms: afterMs - beforeMs, calls, bytes: after.uploadedBytes - before.uploadedBytes };
  };

  const packed = packScene(site.parts, site.unchecked, site.models);
  const loaded = await measure(() => view.load(packed, findings));
  console.log(
    `${site.parts.length} parts, ${findings.length} markers, a scene of ${(packed.length / 1e6).toFixed(1)} MB`,
  );
  console.log(
    `whole site: ${loaded.calls} draw calls; ${loaded.ms.toFixed(0)} ms of the page's thread to load and draw`,
  );

  const selections = [];
  for (let i = 0; i < SELECTIONS; i++) {
    selections.push(await measure(() => view.select(Math.floor((i * findings.length) / SELECTIONS))));
  }
  const times = selections.map(({ ms }) => ms).sort((a, b) => a - b);
  console.log(
    `selecting a finding, with its first frame: median ${times[SELECTIONS / 2].toFixed(1)} ms, ` +
      `worst ${times.at(-1).toFixed(1)} ms; at most ${Math.max(...selections.map(({ calls }) => calls))} draw calls`,
  );
  for (const mode of ['ghost', 'highlight', 'ghost']) {
    const { ms, calls, bytes } = await measure(() => view.set({ mode }));
    console.log(`to ${mode} mode: ${ms.toFixed(1)} ms, ${calls} draw calls, ${bytes} bytes of new buffers`);
  }
  if (view.errors.length > 0) throw new Error(view.errors.join('\n'));
} finally {
  await view.close();
  await browser.close();
}
