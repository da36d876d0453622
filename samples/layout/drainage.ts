import type { Vec3 } from '../../shared/geometry/vector.ts';
import { FAULTS } from './faults.ts';
import type { Item } from './item.ts';
import { LAYERS } from './layers.ts';
import { into, lay, manhole } from './line.ts';
import { EAST, LEVEL, NORTH, SOUTH, STOCK } from './plan.ts';
import { type Span, stations } from './solids.ts';

const OUTLET_FALL = 0.01;

export const drainageItems = (): Item[] => [...stormDrains(), ...foulSewers()];

/** Gives each place its height, on an even fall from the first. */
function falling(places: readonly Span[], firstZ: number, fall: number): Vec3[] {
  let z = firstZ;
  return places.map(([x, y], i) => {
    if (i > 0) z -= fall * Math.hypot(x - places[i - 1][0], y - places[i - 1][1]);
    return [x, y, z];
  });
}

function stormDrains(): Item[] {
  const places = [
    ...stations(62, EAST.storm, 40).map((x): Span => [x, NORTH.storm]),
    [EAST.storm, -8] as const,
    ...stations(EAST.storm, -58, -40).map((x): Span => [x, SOUTH.storm]),
  ];
  const layer = LAYERS.storm;
  const yardDrain = ([x, y]: Span) => {
    const [top, bottom] = falling(
      [
        [x, y],
        [x, SOUTH.storm],
      ],
      -2.7,
      OUTLET_FALL,
    );
    return lay({ layer, name: 'Yard drain', stock: STOCK.concrete300, path: [manhole(top), into(bottom)] });
  };
  return [
    ...lay({ layer, name: 'Storm drain', stock: STOCK.concrete500, path: falling(places, -3.2, 0.0015).map(manhole) }),
    ...yardDrain([102, -28]),
    ...yardDrain([62, -20]),
    ...yardDrain([22, -14]),
    ...yardDrain([-18, -18]),
  ];
}

function foulSewers(): Item[] {
  const layer = LAYERS.foul;
  const places = [210, 178, 146, 114, 78, 40, 16, -28, -72].map((x): Span => [x, SOUTH.foul]);
  /** From a stack inside a building to the manhole at `x`, passing through the height `z` at `y`. */
  const outlet = (x: number, stackY: number, y: number, z: number) => {
    const at = (atY: number): Vec3 => [
      x,
      atY,
      z + OUTLET_FALL * (Math.abs(atY - SOUTH.foul) - Math.abs(y - SOUTH.foul)),
    ];
    return lay({
      layer,
      name: 'Outlet',
      stock: STOCK.pvc160,
      path: [[x, stackY, 1], at(stackY), into(at(SOUTH.foul))],
    });
  };
  // Two lines that cross square in plan, one of them falling, are nearer than their levels by the cosine of the fall.
  const axesApartM = STOCK.iron300.radiusM + FAULTS.foulUnderWater.actualM + STOCK.pvc160.radiusM;
  const tooHighZ = LEVEL.water - axesApartM * Math.hypot(1, OUTLET_FALL);
  return [
    ...lay({ layer, name: 'Foul sewer', stock: STOCK.clay300, path: falling(places, -3.3, 0.003).map(manhole) }),
    ...outlet(210, -33, SOUTH.water, -3.03),
    ...outlet(FAULTS.foulUnderWater.near[0], -33, SOUTH.water, tooHighZ),
    ...outlet(114, -76, SOUTH.gas, -2.6),
    ...outlet(16, -77, SOUTH.gas, -2.6),
  ];
}
