// Reads the same pipes from IFC and from DXF, each in a process of its own. `npm run bench -- dxf [PIPES]`
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readModels } from '../main/readers/read-models.ts';
import { drawingOf, lineOf, polyfaceOf, writeDxf } from '../samples/dxf/write-dxf.ts';
import { writeIfc } from '../samples/ifc/write-ifc.ts';
import { facesOf } from '../samples/layout/faces.ts';
import type { Item } from '../samples/layout/item.ts';
import { LAYERS } from '../samples/layout/layers.ts';
import type { Cylinder } from '../shared/geometry/shape.ts';
import type { Vec3 } from '../shared/geometry/vector.ts';

const RUNS = 3;
/** A mesh for each pipe makes files a hundred times the size, so that form has fewer. */
const MESHED_SHARE = 0.1;

async function readOnce(path: string): Promise<void> {
  const [started, cpuBefore] = [performance.now(), process.cpuUsage()];
  const [{ elements }] = await readModels([{ path }], { cache: false });
  const { user, system } = process.cpuUsage(cpuBefore);
  const pipes = elements.filter(({ shapes, centreLine }) => shapes[0]?.type === 'cylinder' || centreLine).length;
  console.log(
    JSON.stringify({ pipes, seconds: (performance.now() - started) / 1000, cpuSeconds: (user + system) / 1e6 }),
  );
}

function cylinderAt(index: number): Cylinder {
  const [row, step] = [Math.floor(index / 200), index % 200];
  const node = (i: number): Vec3 => [3 * i, 1.1 * row + 0.2 * Math.sin(i * i + row), -1.5 + 0.2 * Math.cos(i * row)];
  return { type: 'cylinder', from: node(step), to: node(step + 1), radiusM: 0.05 * (1 + (row % 5)) };
}

function compare(count: number): void {
  const folder = mkdtempSync(join(tmpdir(), 'pipeclear-bench-'));
  const measure = (label: string, name: string, expected: number, write: (path: string) => void) => {
    const path = join(folder, name);
    write(path);
    const runs = Array.from({ length: RUNS }, () =>
      JSON.parse(execFileSync(process.execPath, [process.argv[1], 'read', path], { encoding: 'utf8' })),
    );
    if (runs[0].pipes !== expected) throw new Error(`${label}: ${runs[0].pipes} pipes were read, not ${expected}`);
    const best = (key: string) => Math.min(...runs.map((run) => run[key])).toFixed(2);
    console.log(
      `  ${label.padEnd(34)} ${(statSync(path).size / 1e6).toFixed(0).padStart(4)} MB  ${best('seconds')} s  (CPU ${best('cpuSeconds')} s)`,
    );
  };
  const cylinders = Array.from({ length: count }, (_, index) => cylinderAt(index));
  const items = cylinders.map(
    (solid, i): Item => ({ kind: 'pipe', name: `Pipe ${i}`, layer: LAYERS.water, solids: [solid], material: 'PE' }),
  );
  const meshed = items.slice(0, count * MESHED_SHARE).map((item) => ({ ...item, solids: item.solids.map(facesOf) }));
  try {
    console.log(`${count} pipes, best of ${RUNS}`);
    measure('IFC, extrusions', 'a.ifc', count, (path) => writeFileSync(path, writeIfc('pipes', items)));
    measure('DXF, blocks with attributes', 'a.dxf', count, (path) => writeFileSync(path, writeDxf(items)));
    const lines = cylinders.map(({ from, to, radiusM }) => lineOf(from, to, `Water DN${Math.round(radiusM * 2000)}`));
    measure('DXF, centre lines', 'b.dxf', count, (path) => writeFileSync(path, drawingOf('', lines.join(''))));
    console.log(`${meshed.length} pipes, each a mesh of 124 triangles`);
    measure('IFC, triangle sets', 'c.ifc', meshed.length, (path) => writeFileSync(path, writeIfc('pipes', meshed)));
    measure('DXF, polyface meshes', 'c.dxf', meshed.length, (path) => {
      const [head, tail] = drawingOf('', '|').split('|');
      writeFileSync(path, head);
      for (const { solids } of meshed) appendFileSync(path, polyfaceOf(solids[0], 'Water'));
      appendFileSync(path, tail);
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const [first, path] = process.argv.slice(2);
if (first === 'read') await readOnce(path);
else compare(Number(first ?? 100_000));
