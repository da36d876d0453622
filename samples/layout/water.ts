import type { Vec3 } from '../../shared/geometry/vector.ts';
import { FAULTS, SERVICE_OFFSET_M } from './faults.ts';
import type { Item } from './item.ts';
import { LAYERS } from './layers.ts';
import { hydrant, lay, type Stop, sprinkler, swerve, tee, valve } from './line.ts';
import {
  AIR_DUCT,
  EAST,
  HEAT_ENTRY,
  LEVEL,
  NORTH,
  RACK,
  SOUTH,
  STABLING_ROADS,
  STOCK,
  TRACK,
  TRENCH_X,
} from './plan.ts';
import { cylinder, stations } from './solids.ts';

const { iron300, iron200, iron150, iron100, steel50 } = STOCK;
const WASH_PLANT_X = 108;
const RING_WEST_X = -30;

export function waterItems(): Item[] {
  const main = waterMain();
  const drawnTwice = main.filter(({ solids: [solid] }) => {
    const [x, y] = FAULTS.drawnTwice.near;
    return solid.type === 'cylinder' && solid.from[1] === y && solid.from[0] <= x && x < solid.to[0];
  });
  return [
    ...main,
    ...drawnTwice,
    ...fireRing(),
    ...irrigationMain(),
    sleeve('DN300', [WASH_PLANT_X, -22, LEVEL.water], [WASH_PLANT_X, 16.9, LEVEL.water], 0.1625),
    sleeve('DN400', [RING_WEST_X, -4, LEVEL.fire], [RING_WEST_X, 4, LEVEL.fire], 0.213),
  ];
}

function sleeve(size: string, from: Vec3, to: Vec3, radiusM: number): Item {
  const tube = { ...cylinder(from, to, radiusM), boreRadiusM: radiusM - 0.01 };
  return { kind: 'sleeve', name: `Sleeve ${size}`, layer: LAYERS.sleeve, material: 'Steel', solids: [tube] };
}

function waterMain(): Item[] {
  const at = (x: number, y: number = SOUTH.water, z: number = LEVEL.water): Vec3 => [x, y, z];
  const service = (name: string, x: number, valveY: number, riserY: number, stock = iron100): Stop =>
    tee(at(x), { name, stock, path: [valve(at(x, valveY)), at(x, riserY), at(x, riserY, 1.5)] });
  const besideStormY = SOUTH.storm - STOCK.concrete500.radiusM - FAULTS.waterBesideStorm.actualM - iron300.radiusM;
  const entryX = HEAT_ENTRY.return + STOCK.heat.radiusM + FAULTS.waterBesideHeat.actualM + iron100.radiusM;
  const tap = (x: number): Stop =>
    tee(at(x, RACK.water, RACK.z), {
      name: 'Tap line',
      stock: steel50,
      path: [at(x, RACK.water, 1.5), valve(at(x + 0.8, RACK.water, 1.5)), at(x + 1.3, RACK.water, 1.5)],
    });

  return lay({
    layer: LAYERS.water,
    name: 'Water main',
    stock: iron300,
    path: [
      at(-80),
      valve(at(-74)),
      tee(at(-64), { name: 'Wash-down line', stock: iron100, path: [at(-64, 0), at(-50, 0), hydrant(at(-50, 12))] }),
      valve(at(30)),
      service('Office service', 40 + SERVICE_OFFSET_M, -68, -77),
      service('Pump house service', 82.5, -68, -77, iron200),
      tee(at(WASH_PLANT_X), {
        name: 'Wash plant service',
        stock: iron150,
        path: [valve(at(WASH_PLANT_X, -34)), at(WASH_PLANT_X, 51), at(WASH_PLANT_X, 51, 1.5)],
      }),
      ...swerve(at(119), at(133), [0, besideStormY - SOUTH.water, 0]),
      tee(at(entryX), {
        name: 'Workshop service',
        stock: iron100,
        path: [
          at(entryX, RACK.water),
          at(entryX, RACK.water, RACK.z),
          valve(at(entryX + 4, RACK.water, RACK.z)),
          ...stations(170, 218, 16).map(tap),
          at(243, RACK.water, RACK.z),
        ],
      }),
      valve(at(172)),
      hydrant(at(250)),
    ],
  });
}

function fireRing(): Item[] {
  const south = (x: number, y: number = SOUTH.fire, z: number = LEVEL.fire): Vec3 => [x, y, z];
  const north = (x: number) => south(x, NORTH.fire);
  const outerRailY = Math.max(...STABLING_ROADS) + TRACK.gaugeM / 2 + TRACK.railWidthM;
  const besideTrackY = outerRailY + FAULTS.fireBesideTrack.actualM + iron200.radiusM;
  const [feedX] = FAULTS.feedHitsGas.near;
  const feedZ = LEVEL.gas - STOCK.gas.radiusM - FAULTS.feedHitsGas.actualM - iron200.radiusM;
  const [entryX] = FAULTS.entryInFooting.near;

  return lay({
    layer: LAYERS.fire,
    name: 'Fire ring',
    stock: iron200,
    path: [
      south(0),
      hydrant(south(10)),
      hydrant(south(74)),
      tee(south(feedX), {
        name: 'Fire feed',
        stock: iron200,
        path: [
          south(feedX, -54),
          south(feedX, -55, feedZ),
          valve(south(feedX, -69, feedZ)),
          south(feedX, -78, feedZ),
          south(feedX, -78, 1.5),
        ],
      }),
      valve(south(94)),
      hydrant(south(134)),
      tee(south(entryX), {
        name: 'Sprinkler main',
        stock: iron150,
        path: [
          south(entryX, RACK.fire),
          south(entryX, RACK.fire, RACK.z),
          ...stations(168, 236, 4).map(sprinklerBranch),
          south(237, RACK.fire, RACK.z),
        ],
      }),
      hydrant(south(200)),
      ...swerve(south(TRENCH_X - 2.5), south(TRENCH_X + 2.5), [0, 0, -0.55]),
      south(EAST.fire),
      hydrant(south(EAST.fire, -16)),
      north(EAST.fire),
      hydrant(north(210)),
      ...swerve(north(174), north(154), [0, besideTrackY - NORTH.fire, 0]),
      hydrant(north(130)),
      valve(north(90)),
      hydrant(north(50)),
      north(RING_WEST_X),
      valve(south(RING_WEST_X, 12)),
      valve(south(RING_WEST_X, -24)),
      south(RING_WEST_X),
      south(0),
    ],
  });
}

/** Outside every other service, along the trees. */
function irrigationMain(): Item[] {
  const at = (x: number, y: number): Vec3 => [x, y, LEVEL.gas];
  const [southY, eastX, northY] = [-95, 293, 45];
  return lay({
    layer: LAYERS.reclaimed,
    name: 'Irrigation main',
    stock: STOCK.pvc160,
    path: [
      at(-80, southY),
      ...stations(-45, 255, 60).map((x) => valve(at(x, southY))),
      at(eastX, southY),
      at(eastX, northY),
      ...stations(255, 135, -60).map((x) => valve(at(x, northY))),
    ],
  });
}

function sprinklerBranch(x: number): Stop {
  const { near, actualM } = FAULTS.sprinklerInDuct;
  const z = x === near[0] ? AIR_DUCT.z + AIR_DUCT.heightM / 2 + actualM + steel50.radiusM : 7.2;
  return tee([x, RACK.fire, RACK.z], {
    name: 'Sprinkler branch',
    stock: steel50,
    path: [[x, RACK.fire, z], ...stations(-29, -11, 3).map((y) => sprinkler([x, y, z]))],
  });
}
