// Reading the same pipes from IFC and from DXF: npm run bench -- dxf [PIPES]
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { drawingOf, lineOf, polyfaceOf, writeDxf } from '../samples/dxf/write-dxf.ts';
import { writeIfc } from '../samples/ifc/write-ifc.ts';
import { facesOf } from '../samples/layout/faces.ts';
import { LAYERS } from '../samples/layout/layers.ts';
import { compareWithIfc, runReadingBenchmark } from './support/reading.mjs';

function cylinderAt(index) {
  const [row, step] = [Math.floor(index / 200), index % 200];
  const node = (i) => [3 * i, 1.1 * row + 0.2 * Math.sin(i * i + row), -1.5 + 0.2 * Math.cos(i * row)];
  return { type: 'cylinder', from: node(step), to: node(step + 1), radiusM: 0.05 * (1 + (row % 5)) };
}

const pipeOf = (solid, i) => ({
  kind: 'pipe',
  name: `Pipe ${i}`,
  layer: LAYERS.water,
  solids: [solid],
  material: 'PE',
});

await runReadingBenchmark((pipeCount, folder) => {
  const [ifcPath, path] = [join(folder, 'pipes.ifc'), join(folder, 'pipes.dxf')];
  const cylinders = Array.from({ length: pipeCount }, (_, index) => cylinderAt(index));
  writeFileSync(ifcPath, writeIfc('pipes', cylinders.map(pipeOf)));
  const lines = cylinders.map(({ from, to, radiusM }) => lineOf(from, to, `Water DN${Math.round(radiusM * 2000)}`));
  writeFileSync(path, drawingOf('', lines.join('')));
  compareWithIfc('centre lines', path, ifcPath);
  writeFileSync(path, writeDxf(cylinders.map(pipeOf)));
  compareWithIfc('blocks with attributes', path, ifcPath);

  const meshes = cylinders.map(facesOf);
  writeFileSync(ifcPath, writeIfc('pipes', meshes.map(pipeOf)));
  // The whole would be too long for one string.
  const [head, tail] = drawingOf('', '|').split('|');
  writeFileSync(path, head);
  for (const mesh of meshes) appendFileSync(path, polyfaceOf(mesh, 'Water'));
  appendFileSync(path, tail);
  compareWithIfc('polyface meshes of 124 triangles, beside triangle sets', path, ifcPath);
});
