// A large depot, checked with no flags and with `--clearance 5`. `npm run bench -- depot [KILOMETRES]`
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { writeIfcDepot } from '../samples/ifc/write-depot.ts';
import type { Item, ItemKind, Layer, Solid } from '../samples/layout/item.ts';
import { LAYERS } from '../samples/layout/layers.ts';
import type { Finding } from '../shared/api/result.ts';
import type { Vec3 } from '../shared/geometry/vector.ts';
import { printRun, runOurs, scratchFolder } from './support/processes.mjs';

const kilometres = Number(process.argv[2] ?? 30);
const [LENGTH_M, RAIL_M, SLEEPER_PITCH_M, PIPE_M] = [1000, 25, 0.6, 6];
/** Tracks lie 5 m apart in fans of five, with a corridor for mains between the fans. */
const trackY = (track: number) => 5 * track + 12 * Math.floor(track / 5);
const WIDTH_M = trackY(kilometres);
const RAIL_OUTLINE = [
  [-0.075, 0],
  [0.075, 0],
  [0.01, 0.03],
  [0.01, 0.13],
  [0.035, 0.14],
  [0.035, 0.176],
  [-0.035, 0.176],
  [-0.035, 0.14],
  [-0.01, 0.13],
  [-0.01, 0.03],
] as const;

const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: Math.floor(count) }, (_, index) => make(index));
const item = (kind: ItemKind, layer: Layer, solid: Solid): Item => ({ kind, name: kind, layer, solids: [solid] });

function trackItems(y: number): Item[] {
  const rails = [y - 0.75, y + 0.75].flatMap((at) =>
    times(LENGTH_M / RAIL_M, (i) =>
      item('rail', LAYERS.rail, {
        type: 'prism',
        from: [i * RAIL_M, at, 0],
        to: [(i + 1) * RAIL_M, at, 0],
        across: [0, 1, 0],
        outline: RAIL_OUTLINE,
        holes: [],
      }),
    ),
  );
  const sleepers = times(LENGTH_M / SLEEPER_PITCH_M, (i) => {
    const x = (i + 0.5) * SLEEPER_PITCH_M;
    return item('sleeper', LAYERS.sleeper, {
      type: 'box',
      from: [x, y - 1.3, -0.1],
      to: [x, y + 1.3, -0.1],
      across: [1, 0, 0],
      widthM: 0.25,
      heightM: 0.2,
    });
  });
  return [...rails, ...sleepers];
}

function terrainItem(triangles: number): Item {
  const cellM = Math.sqrt((2 * (LENGTH_M + 40) * (WIDTH_M + 40)) / triangles);
  const [columns, rows] = [LENGTH_M, WIDTH_M].map((sizeM) => Math.ceil((sizeM + 40) / cellM) + 1);
  const points = times(columns * rows, (i): Vec3 => {
    const [x, y] = [(i % columns) * cellM - 20, Math.floor(i / columns) * cellM - 20];
    return [x, y, -0.45 + 0.2 * Math.sin(x / 37) * Math.cos(y / 23)];
  });
  const indices = times(columns * (rows - 1), (a) =>
    a % columns === columns - 1 ? [] : [a, a + 1, a + columns + 1, a, a + columns + 1, a + columns],
  ).flat();
  return item('terrain', LAYERS.terrain, { type: 'faces', points, indices });
}

function main(layer: Layer, radiusM: number, lengthM: number, at: (alongM: number) => Vec3): Item[] {
  return times(lengthM / PIPE_M, (i) =>
    item('pipe', layer, { type: 'cylinder', from: at(i * PIPE_M), to: at((i + 1) * PIPE_M), radiusM }),
  );
}

const SERVICES = [
  [LAYERS.water, 0.1],
  [LAYERS.storm, 0.25],
  [LAYERS.gas, 0.08],
] as const;
const items = [
  ...times(kilometres, (track) => trackItems(trackY(track))).flat(),
  terrainItem((1e6 * kilometres) / 30),
  ...SERVICES.flatMap(([layer, radiusM], lane) => [
    ...times(kilometres / 5, (fan) =>
      main(layer, radiusM, LENGTH_M, (x) => [
        x,
        trackY(5 * fan + 4) + 5.5 + 2.2 * lane + 0.4 * Math.sin(x / 60),
        -1.3 - 0.1 * lane,
      ]),
    ),
    ...times(LENGTH_M / 50, (i) =>
      main(layer, radiusM, WIDTH_M, (y) => [50 * i + 10 + 3 * lane, y - 8, -2.3 + 0.2 * Math.sin(y / 15 + i)]),
    ),
  ]).flat(),
];

const folder = scratchFolder();
writeIfcDepot(folder, items);
const count = (kind: ItemKind) => items.filter((one) => one.kind === kind).length;
const [ground] = items.flatMap(({ solids: [solid] }) => (solid.type === 'faces' ? [solid.indices.length / 3] : []));
console.log(
  `${kilometres} km of track, ${count('sleeper')} sleepers, ${count('pipe')} pipes, ${ground} triangles of terrain`,
);
const paths = ['track', 'site', 'water', 'drainage', 'energy'].map((name) => join(folder, `${name}.ifc`));
for (const clearanceM of [null, 5]) {
  // A home of its own, so that neither run finds the models in the cache.
  const run = runOurs(mkdtempSync(join(folder, 'home-')), clearanceM, paths);
  printRun(clearanceM ? `clearance ${clearanceM}` : 'no flags', run);
  const findings: Finding[] = run.result.findings;
  console.log(`    ${findings.length} findings in ${findings.filter(({ id, group }) => id === group).length} rows`);
}
