// Reading the same pipes from IFC and from DGN: npm run bench -- dgn [PIPES]
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readModels } from '../main/readers/read-models.ts';
import { cell, cone, line } from '../samples/dgn/graphics.ts';
import { writeDgn } from '../samples/dgn/write-dgn.ts';
import { corpusPath } from './support/processes.mjs';
import { yardPath } from './support/yards.mjs';

const RUNS = 3;

const pipeCell = ({ from, to, radiusM }) => cell('PIPE', [line(from, to), cone(from, to, radiusM)]);
const WAYS = {
  cones: ({ from, to, radiusM }) => cone(from, to, radiusM),
  'lines with a tag': ({ from, to, radiusM }) => ({ ...line(from, to), tags: { Diameter: 2000 * radiusM } }),
  'cells of a line and a cone': pipeCell,
  'such cells, each with an item': (cylinder, index) => ({
    ...pipeCell(cylinder),
    item: { type: 'Pipe', values: { Name: `P${index}`, Diameter: 2000 * cylinder.radiusM, Material: 'PE' } },
  }),
};

const read = async (path) => (await readModels([{ path }], { cache: false }))[0].elements;

async function timeHere(path) {
  const [started, cpuBefore] = [performance.now(), process.cpuUsage()];
  const { length } = await read(path);
  const { user, system } = process.cpuUsage(cpuBefore);
  const seconds = (performance.now() - started) / 1000;
  const peakMb = process.resourceUsage().maxRSS / 1024;
  console.log(JSON.stringify({ length, seconds, cpuSeconds: (user + system) / 1e6, peakMb }));
}

/** The middle of several runs, each in a new process, as a user's is. */
function timeAfresh(title, path) {
  const runs = Array.from({ length: RUNS }, () =>
    JSON.parse(execFileSync(process.execPath, [process.argv[1], '--read', path])),
  );
  const run = runs.sort((a, b) => a.seconds - b.seconds)[RUNS >> 1];
  const figures = [
    `${run.seconds.toFixed(2)} s`,
    `${run.cpuSeconds.toFixed(2)} s CPU`,
    `${run.peakMb.toFixed(0)} MB peak`,
  ];
  console.log(
    `  ${title.padEnd(36)} ${figures.join(', ')}; ${run.length} elements, ${(statSync(path).size / 1e6).toFixed(0)} MB`,
  );
  return run;
}

async function compare(pipeCount) {
  const folder = mkdtempSync(join(tmpdir(), 'pipeclear-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const ifcPath = yardPath(pipeCount);
  const ifc = timeAfresh('IFC', ifcPath);
  const pipes = (await read(ifcPath)).filter(({ shapes }) => shapes[0].type === 'cylinder');
  for (const [way, draw] of Object.entries(WAYS)) {
    const path = join(folder, 'yard.dgn');
    const graphics = pipes.map(({ shapes, layer }, index) => ({ ...draw(shapes[0], index), level: layer }));
    writeFileSync(path, writeDgn([{ graphics }]));
    const { length, seconds } = timeAfresh(`DGN, ${way}`, path);
    if (length !== pipes.length) throw new Error(`${pipes.length} pipes were written, and ${length} read.`);
    const share = seconds / ifc.seconds;
    console.log(
      `    as a share of IFC's time: ${share.toFixed(2)} (target at most 1: ${share <= 1 ? 'met' : 'MISSED'})`,
    );
  }
}

const [first = 100_000, second] = process.argv.slice(2);
if (first === '--read') await timeHere(second);
else if (existsSync(corpusPath('tools'))) await compare(Number(first));
else console.log('Skipped: the workloads in ../shared are absent.');
