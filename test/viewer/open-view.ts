import { once } from 'node:events';
import { createServer } from 'node:http';
import { build } from 'esbuild';

const HTML =
  '<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="page.css"><div id="root" style="height:100vh"></div><script type="module" src="page.js"></script>';

/** Counts what the page sends to the GPU, and what it draws. */
function countWebGlCalls() {
  window.gpu = { draws: 0, programs: 0, uploadedBytes: 0 };
  const count = (counter, name, amountOf = () => 1) => {
    const original = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) {
      window.gpu[counter] += amountOf(args);
      return original.apply(this, args);
    };
  };
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'])
    count('draws', name);
  count('programs', 'linkProgram');
  count('uploadedBytes', 'bufferData', ([, data]) => data.byteLength ?? data);
}

/** Opens `page.tsx` in the browser. `root` is the project's folder. */
export async function openView(browser, root, pageOptions = {}) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ['test/viewer/page.tsx'],
    outdir: 'unwritten',
    write: false,
    bundle: true,
    format: 'esm',
    jsx: 'automatic',
    define: { 'process.env.NODE_ENV': '"production"' },
  });
  const built = (ending) => outputFiles.find(({ path }) => path.endsWith(ending)).contents;
  const files = {
    '/': ['text/html', HTML],
    '/page.js': ['text/javascript', built('.js')],
    '/page.css': ['text/css', built('.css')],
  };
  const server = createServer((request, response) => {
    const [type, body] = files[request.url] ?? ['text/plain', ''];
    response.setHeader('Content-Type', type).end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  const page = await browser.newPage({ viewport: { width: 800, height: 600 }, locale: 'en-US', ...pageOptions });
  page.setDefaultTimeout(120_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.addInitScript(countWebGlCalls);
  await page.goto(`http://127.0.0.1:${server.address().port}/`);

  const rest = () =>
    page.evaluate(async () => {
      do await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      while (document.querySelector('canvas').dataset.cameraMoving !== 'false');
    });
  /** Runs `action` in the page, and waits for the camera to come to rest. */
  const act = async (action, argument) => {
    await page.evaluate(action, argument);
    await rest();
  };
  return {
    page,
    errors,
    rest,
    act,
    async load(packedScene, findings) {
      files['/scene'] = ['application/octet-stream', packedScene];
      files['/findings'] = ['application/json', JSON.stringify(findings)];
      await page.evaluate(() => window.view.load());
      await page.waitForSelector('[role="toolbar"]');
      await rest();
    },
    select: (index) => act((index) => window.view.show({ selected: window.view.props.findings[index] ?? null }), index),
    set: (settings) => act((settings) => window.view.set(settings), settings),
    async close() {
      await page.close();
      server.close();
    },
  };
}
