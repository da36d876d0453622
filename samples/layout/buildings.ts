import { distance, type Vec3 } from '../../shared/geometry/vector.ts';
import type { Item, Outline, Solid, StructureKind } from './item.ts';
import { LAYERS } from './layers.ts';
import {
  BOILER_HOUSE,
  FLOOR,
  GATEHOUSE,
  OFFICE,
  PAD_BOTTOM,
  type Plot,
  PUMP_HOUSE,
  RACK,
  STOCK,
  STORE_WALL_X,
  STRIP_FOOTING,
  SUBSTATION,
  WASH_PLANT,
  WORKSHOP,
  WORKSHOP_ROADS,
} from './plan.ts';
import { around, bar, block, post, prism, rectangle, type Span, stations } from './solids.ts';

const WALL_M = 0.24;
const FLOOR_UNDERSIDE = -0.1;
/** Between a riser and the edge of its opening. */
const ANNULUS_M = 0.08;
const BAY_M = 8;

/** Each floor has an opening for every one of the `services` that rises through it. */
export function buildingItems(services: readonly Item[]): Item[] {
  const small = [OFFICE, PUMP_HOUSE, BOILER_HOUSE, SUBSTATION, GATEHOUSE, WASH_PLANT];
  return [
    ...[WORKSHOP, ...small].map((plot) => floor(plot, services)),
    ...workshop(),
    ...small.flatMap(smallBuilding),
    partOf(BOILER_HOUSE, 'column', 'Chimney', post([125.5, -83.5], [FLOOR, 16], 0.6)),
  ];
}

function partOf(plot: Plot, kind: StructureKind, name: string, solid: Solid): Item {
  return { kind, name, layer: LAYERS.building, building: plot.name, solids: [solid] };
}

function floor(plot: Plot, services: readonly Item[]): Item {
  const within = (value: number, [low, high]: Span) => low < value && value < high;
  const openings = services.flatMap(({ solids: [solid] }) => {
    if (solid.type !== 'cylinder') return [];
    const { from, to, radiusM } = solid;
    const rises = from[2] < FLOOR !== to[2] < FLOOR && within(from[0], plot.x) && within(from[1], plot.y);
    return rises ? [rectangle(around(from[0], radiusM + ANNULUS_M), around(from[1], radiusM + ANNULUS_M))] : [];
  });
  const slab = prism([0, 0, FLOOR_UNDERSIDE], [0, 0, FLOOR], rectangle(plot.x, plot.y), openings);
  return partOf(plot, 'floor', 'Floor slab', slab);
}

/** Stands on the floor, to the left of `from`-`to`. Its outline's x is measured from `from`. */
function wall(plot: Plot, from: Span, to: Span, outline: (lengthM: number) => Outline, windows: Span): Item {
  const lengthM = distance([...from, 0], [...to, 0]);
  const [alongX, alongY] = [(to[0] - from[0]) / lengthM, (to[1] - from[1]) / lengthM];
  const inside: Vec3 = [from[0] - alongY * WALL_M, from[1] + alongX * WALL_M, FLOOR];
  const count = windows[1] > windows[0] ? Math.floor(lengthM / 4) : 0;
  const holes = stations(0.5, count - 0.5, 1).map((place) =>
    rectangle(around((place * lengthM) / count, 1.2), windows),
  );
  return partOf(plot, 'wall', 'Wall', prism(inside, [...from, FLOOR], outline(lengthM), holes));
}

const plain = (heightM: number) => (lengthM: number) => rectangle([0, lengthM], [0, heightM]);

/** South, east, north and west, anticlockwise. */
function sidesOf({ x, y }: Plot): [Span, Span][] {
  const corners = rectangle(x, y);
  return corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);
}

function smallBuilding(plot: Plot): Item[] {
  const { x, y, heightM } = plot;
  const { bottom, overhangM } = STRIP_FOOTING;
  const widen = (span: Span, byM: number): Span => [Math.min(...span) - byM, Math.max(...span) + byM];
  return [
    ...sidesOf(plot).flatMap(([from, to]) => [
      wall(plot, from, to, plain(heightM), [1, Math.min(heightM - 0.8, 3)]),
      partOf(
        plot,
        'footing',
        'Strip footing',
        block(widen([from[0], to[0]], overhangM), widen([from[1], to[1]], overhangM), [bottom, FLOOR_UNDERSIDE]),
      ),
    ]),
    partOf(plot, 'roof', 'Roof slab', block(x, y, [FLOOR + heightM, FLOOR + heightM + 0.25])),
  ];
}

/** A portal frame. It has no roof sheets, so that the rack can be seen. */
function workshop(): Item[] {
  const { x, y, heightM } = WORKSHOP;
  const part = partOf.bind(null, WORKSHOP);
  const eaves = FLOOR + heightM;
  const [ridgeY, ridge] = [(y[0] + y[1]) / 2, eaves + 2];
  // The pipes ride on shoes, which are not drawn.
  const bracketTop = RACK.z - STOCK.heat.radiusM - 0.08;

  const frames = stations(...x, BAY_M).flatMap((frameX) => [
    ...y.flatMap((sideY) => [
      part('footing', 'Pad footing', block(around(frameX, 1), around(sideY, 1), [PAD_BOTTOM, -1])),
      part('column', 'Column', bar([frameX, sideY, -1], [frameX, sideY, eaves], 0.4, 0.6)),
      part('beam', 'Rafter', bar([frameX, sideY, eaves], [frameX, ridgeY, ridge], 0.25, 0.5)),
    ]),
    ...(frameX > x[0] && frameX < x[1]
      ? [
          part(
            'beam',
            'Bracket',
            block(around(frameX, 0.1), [y[0] + 0.3, RACK.fire + 0.4], [bracketTop - 0.25, bracketTop]),
          ),
        ]
      : []),
  ]);
  const purlins = stations(...y, (y[1] - y[0]) / 4).map((purlinY) => {
    const z = ridge + 0.35 - ((ridge - eaves) * Math.abs(purlinY - ridgeY)) / (y[1] - ridgeY);
    return part('beam', 'Purlin', bar([x[0], purlinY, z], [x[1], purlinY, z], 0.15, 0.2));
  });
  const withDoors = (lengthM: number): Outline => {
    const doors = WORKSHOP_ROADS.flatMap((roadY) => {
      const [left, right] = around(y[1] - roadY, 2.2);
      return [
        [left, 0],
        [left, 5.2],
        [right, 5.2],
        [right, 0],
      ] as const;
    });
    return [[0, 0], ...doors, [lengthM, 0], [lengthM, 6.5], [0, 6.5]];
  };
  const [south, east, north, west] = sidesOf(WORKSHOP);
  return [
    ...frames,
    ...purlins,
    ...[south, east, north].map((side) => wall(WORKSHOP, ...side, plain(3.6), [1.2, 3])),
    wall(WORKSHOP, ...west, withDoors, [0, 0]),
    part('wall', 'Store wall', block(STORE_WALL_X, [y[0] + WALL_M, -27], [FLOOR, 6.5])),
  ];
}
