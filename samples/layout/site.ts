import { clamp, type Vec3 } from '../../shared/geometry/vector.ts';
import { FAULTS } from './faults.ts';
import type { Faces, Item } from './item.ts';
import { LAYERS } from './layers.ts';
import { cut } from './line.ts';
import { HOLLOW, KERB_WIDTH_M, NORTH, ROADS, SOUTH, STOCK } from './plan.ts';
import { bar, block, post, type Span, stations } from './solids.ts';

const EXTENT = { x: [-85, 305], y: [-110, 75] } as const;
const NORTH_ROAD_END_X = 40;
const POLE_BASE_RADIUS_M = 0.25;

const CARRIAGEWAYS: readonly { x: Span; y: Span }[] = [
  { x: [EXTENT.x[0], ROADS.east[1]], y: ROADS.south },
  { x: ROADS.east, y: [ROADS.south[1], ROADS.north[0]] },
  { x: [NORTH_ROAD_END_X, ROADS.east[1]], y: ROADS.north },
];

export const siteItems = (): Item[] => [terrain(), ...CARRIAGEWAYS.map(pavement), ...kerbs(), ...poles(), ...trees()];

const outside = (value: number, [low, high]: Span) => Math.max(low - value, 0, value - high);

/** Nearly level in the yard, with banks beyond it, two mounds and a hollow. */
function groundHeight(x: number, y: number): number {
  const ripple = 0.05 + 0.05 * Math.sin(x / 17) * Math.cos(y / 11);
  const bank = (outside(y, [-95, 60]) / 5) * (1 + 0.4 * Math.sin(x / 23));
  const mound = (atX: number, atY: number, heightM: number) =>
    heightM * Math.max(0, 1 - ((x - atX) / 40) ** 2 - ((y - atY) / 16) ** 2) ** 2;
  const raised = ripple + bank + mound(-35, 45, 3.5) + mound(182, -76, 2);
  const sunk = clamp(1 - Math.hypot(outside(x, HOLLOW.x), outside(y, HOLLOW.y)) / 4, 0, 1);
  return raised + (HOLLOW.floor - raised) * sunk;
}

function terrain(): Item {
  const gridLines = (extent: Span, edges: readonly number[]) =>
    [...new Set([...stations(...extent, 5), ...edges])].sort((a, b) => a - b);
  const xs = gridLines(EXTENT.x, [...ROADS.east, ...HOLLOW.x]);
  const ys = gridLines(EXTENT.y, [...ROADS.south, ...ROADS.north, ...HOLLOW.y]);
  const points = ys.flatMap((y) => xs.map((x): Vec3 => [x, y, Math.round(1000 * groundHeight(x, y)) / 1000]));
  const indices = ys.slice(1).flatMap((y, row) =>
    xs.slice(1).flatMap((x, column) => {
      const isRoad = CARRIAGEWAYS.some((road) => outside(x - 0.5, road.x) + outside(y - 0.5, road.y) === 0);
      const [below, above] = [row * xs.length + column, (row + 1) * xs.length + column];
      return isRoad ? [] : [below, below + 1, above + 1, below, above + 1, above];
    }),
  );
  return { kind: 'terrain', name: 'Terrain', layer: LAYERS.terrain, solids: [{ type: 'faces', points, indices }] };
}

function pavement({ x, y }: { x: Span; y: Span }): Item {
  return {
    kind: 'pavement',
    name: 'Carriageway',
    layer: LAYERS.pavement,
    material: 'Asphalt',
    solids: [block(x, y, [-0.3, 0])],
  };
}

function kerbs(): Item[] {
  // Side 0 of each road is its south or west edge.
  const edge = (road: Span, side: 0 | 1) => road[side] + (side - 0.5) * KERB_WIDTH_M;
  return ([0, 1] as const).flatMap((side) => {
    const other = side === 0 ? 1 : 0;
    const [southY, eastX, northY] = [edge(ROADS.south, other), edge(ROADS.east, side), edge(ROADS.north, side)];
    const corners: Vec3[] = [
      [EXTENT.x[0], southY, -0.05],
      [eastX, southY, -0.05],
      [eastX, northY, -0.05],
      [NORTH_ROAD_END_X, northY, -0.05],
    ];
    return corners
      .slice(1)
      .flatMap((corner, i) => cut(corners[i], corner, 6))
      .map(
        (ends): Item => ({ kind: 'kerb', name: 'Kerb', layer: LAYERS.kerb, solids: [bar(...ends, KERB_WIDTH_M, 0.4)] }),
      );
  });
}

function poles(): Item[] {
  const { near, actualM } = FAULTS.poleBesideWater;
  const tooNearY = SOUTH.water - STOCK.iron300.radiusM - actualM - POLE_BASE_RADIUS_M;
  const pole = (x: number, y: number, reachM: number): Item => ({
    kind: 'pole',
    name: 'Lamp pole',
    layer: LAYERS.pole,
    solids: [
      post([x, y], [-1.5, 0.25], POLE_BASE_RADIUS_M),
      post([x, y], [0.25, 9], 0.09),
      bar([x, y, 9], [x, y + reachM, 9.2], 0.2, 0.1),
    ],
  });
  return [
    ...stations(-45, 255, 30).map((x) => pole(x, x === near[0] ? tooNearY : SOUTH.poles, -1)),
    ...stations(45, 255, 30).map((x) => pole(x, NORTH.poles, 1)),
  ];
}

function trees(): Item[] {
  const places: Span[] = [
    ...stations(-70, 290, 18).map((x, i): Span => [x, -101 - (i % 3)]),
    ...stations(140, 280, 14).map((x, i): Span => [x, 50 + 2 * (i % 3)]),
    ...stations(-66, 24, 10).map((x, i): Span => [x, 38 + 7 * (i % 3)]),
    ...stations(164, 214, 10).map((x, i): Span => [x, -72 - 8 * (i % 2)]),
  ];
  return places.map(([x, y], i) => {
    const [foot, radiusM] = [groundHeight(x, y), 1.8 + 0.3 * (i % 4)];
    const trunk = post([x, y], [foot - 0.3, foot + 2.5], 0.16);
    return { kind: 'tree', name: 'Tree', layer: LAYERS.tree, solids: [trunk, crown([x, y, foot + 2.2], radiusM)] };
  });
}

/** Rings of eight points between a lowest and a highest one. */
function crown([x, y, z]: Vec3, radiusM: number): Faces {
  const sides = 8;
  const profile = [
    [0.75, 0.3],
    [1, 0.9],
    [0.85, 1.6],
    [0.45, 2.15],
  ];
  const rings = profile.flatMap(([reach, rise]) =>
    stations(0, sides - 1, 1).map((side): Vec3 => {
      const angleRad = (2 * Math.PI * side) / sides;
      return [x + reach * radiusM * Math.cos(angleRad), y + reach * radiusM * Math.sin(angleRad), z + rise * radiusM];
    }),
  );
  const [lowest, highest, topRing] = [rings.length, rings.length + 1, rings.length - sides];
  const indices = stations(0, sides - 1, 1).flatMap((side) => {
    const next = (side + 1) % sides;
    const bands = stations(0, topRing - sides, sides).flatMap((ring) =>
      [side, next, next + sides, side, next + sides, side + sides].map((index) => index + ring),
    );
    return [lowest, next, side, ...bands, topRing + side, topRing + next, highest];
  });
  return { type: 'faces', points: [...rings, [x, y, z], [x, y, z + 2.4 * radiusM]], indices };
}
