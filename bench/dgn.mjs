// Reading the same pipes from IFC and from DGN: npm run bench -- dgn [PIPES]
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cell, cone, line } from '../samples/dgn/graphics.ts';
import { writeDgn } from '../samples/dgn/write-dgn.ts';
import { corpusPath } from './support/processes.mjs';
import { compareWithIfc, readElements, runReadingBenchmark } from './support/reading.mjs';
import { yardPath } from './support/yards.mjs';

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

await runReadingBenchmark(async (pipeCount, folder) => {
  if (!existsSync(corpusPath('tools'))) return console.log('Skipped: the workloads in ../shared are absent.');
  const [ifcPath, path] = [yardPath(pipeCount), join(folder, 'yard.dgn')];
  const pipes = (await readElements(ifcPath)).filter(({ shapes }) => shapes[0].type === 'cylinder');
  for (const [way, draw] of Object.entries(WAYS)) {
    const graphics = pipes.map(({ shapes, layer }, index) => ({ ...draw(shapes[0], index), level: layer }));
    writeFileSync(path, writeDgn([{ graphics }]));
    compareWithIfc(way, path, ifcPath);
  }
});
