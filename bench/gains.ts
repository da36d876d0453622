// What each optimisation that costs code gains over the plain way: npm run bench -- gains [ROW...]
import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { renderAsync } from '@resvg/resvg-js';
import { packagePath } from '../main/paths.ts';
import { asOutlines } from '../main/reports/lettering.ts';
import { encodePalettePng } from '../main/reports/palette-png.ts';
import { drawingOf, polyfaceOf } from '../samples/dxf/write-dxf.ts';
import { facesOf } from '../samples/layout/faces.ts';
import { svgOf } from '../shared/drawing/svg.ts';
import { drawFinding } from '../shared/report/sketch/sketch-finding.ts';
import { checkFiles } from './support/check-files.mjs';
import { freshRun, inTurns, printRun, runRows, scratchFolder } from './support/processes.mjs';
import { DDS, REAL_CLEARANCE_M, realPaths, tiledPaths } from './support/real-sets.mjs';

const home = scratchFolder();

async function palette() {
  const folder = packagePath('samples', 'depot');
  const { site, result } = await checkFiles(readdirSync(folder).map((name) => join(folder, name)));
  const options = {
    background: '#fff',
    fitTo: { mode: 'width', value: 800 },
    font: { loadSystemFonts: false },
  } as const;
  const images = await Promise.all(
    result.findings.map((finding) => renderAsync(svgOf(drawFinding(site.parts, finding, 'en'), asOutlines), options)),
  );
  for (const [name, encode] of [
    ["resvg's own", (image) => image.asPng()],
    ['palette', ({ pixels, width, height }) => encodePalettePng(pixels, width, height)],
  ]) {
    const before = process.cpuUsage();
    let bytes = 0;
    for (const image of images) bytes += (await encode(image)).length;
    const { user, system } = process.cpuUsage(before);
    const [cpuMs, kilobytes] = [user + system, bytes].map((sum) => (sum / 1000 / images.length).toFixed(1));
    console.log(`  ${name}: ${cpuMs} ms of CPU and ${kilobytes} kB a sketch`);
  }
}

function readingByJobs(paths) {
  const counts = [1, availableParallelism()];
  const optionsFor = (jobs) => ({ flags: ['--jobs', String(jobs), '--no-cache'], writesJson: false });
  inTurns(counts.map((jobs) => freshRun(home, REAL_CLEARANCE_M, paths, optionsFor(jobs)))).forEach(
    ({ stages, peakMb }, i) => {
      console.log(`  --jobs ${counts[i]}: read in ${stages.reading.toFixed(2)} s; ${peakMb} MB`);
    },
  );
}

function besideUsual(paths, options) {
  const [without, usual] = inTurns(
    [options, {}].map((own) => freshRun(home, REAL_CLEARANCE_M, paths, own)),
    15,
  );
  printRun('without', without);
  printRun('with', usual);
}

function polyfaces(count = 20_000) {
  const path = join(home, 'pipes.dxf');
  const [head, tail] = drawingOf('', '|').split('|');
  writeFileSync(path, head);
  for (let i = 0; i < count; i++) {
    const [x, y] = [3 * (i % 200), Math.floor(i / 200)];
    const pipe = { type: 'cylinder', from: [x, y, -1], to: [x + 3, y, -1], radiusM: 0.1 } as const;
    appendFileSync(path, polyfaceOf(facesOf(pipe), 'Water'));
  }
  appendFileSync(path, tail);
  readingByJobs([path]);
}

await runRows(
  {
    png: ["the sample's sketches as PNG", palette],
    dxf: ['threads for 20,000 DXF polyface meshes', polyfaces],
    // The model is too small for the cache of models.
    code: [
      "V8's code cache, on a tiny model",
      () => besideUsual(realPaths(['bonsai-hot-water']), { flags: ['--no-cache'] }),
    ],
    compiler: [
      "Node 20's compiler settings, on a small set",
      () => besideUsual(realPaths(DDS), { nodeFlags: ['--max-inlined-bytecode-size-cumulative=920'] }),
    ],
    files: ['threads for whole files: the DDS-CAD files, tiled 48 times', () => readingByJobs(tiledPaths(DDS, 48))],
  },
  ['png', 'dxf', 'code', 'compiler'],
);
