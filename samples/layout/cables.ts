import type { Vec3 } from '../../shared/geometry/vector.ts';
import { FAULTS } from './faults.ts';
import type { Item } from './item.ts';
import { LAYERS } from './layers.ts';
import { cabinet, cut, drawPit, into, lay, swerve } from './line.ts';
import { EAST, LEVEL, NORTH, RACK, SOUTH, STOCK, TRAY_WIDTH_M, TRENCH_X } from './plan.ts';
import { around, bar, prism, rectangle, stations } from './solids.ts';

const stock = STOCK.cable;
const TRENCH_Z = -1.325;

const at = (x: number, y: number, z: number = LEVEL.cable): Vec3 => [x, y, z];

export const cableItems = (): Item[] => [...feeders(), ...trench(), ...tray(), ...lightingCable(), ...telecomCables()];

/** From the substation, through the trench, and up to the tray. */
function feeders(): Item[] {
  return [-1, 0, 1].flatMap((place) => {
    const [x, y] = [TRENCH_X - 0.33 * place, RACK.tray + 0.2 * place];
    const path = [at(x, -78, 1.5), at(x, -78, TRENCH_Z), at(x, y, TRENCH_Z), at(x, y, RACK.z), at(157, y, RACK.z)];
    return lay({ layer: LAYERS.power, name: `Feeder ${place + 2}`, stock, path });
  });
}

function trench(): Item[] {
  const outside = rectangle(around(0, 0.6), around(0, 0.275));
  const inside = rectangle(around(0, 0.5), around(0, 0.175));
  return cut(at(TRENCH_X, -72, TRENCH_Z), at(TRENCH_X, -38, TRENCH_Z), 2).map(([from, to]) => ({
    kind: 'trench',
    name: 'Cable trench',
    layer: LAYERS.trench,
    material: 'Precast concrete',
    solids: [prism(from, to, outside, [inside])],
  }));
}

function tray(): Item[] {
  return cut(at(156, RACK.tray, RACK.z), at(232, RACK.tray, RACK.z), 2).map(([from, to]) => ({
    kind: 'tray',
    name: 'Cable tray 600x150',
    layer: LAYERS.tray,
    material: 'Galvanised steel',
    solids: [bar(from, to, TRAY_WIDTH_M, 0.15)],
  }));
}

function lightingCable(): Item[] {
  const { near, actualM } = FAULTS.powerUnderRoad;
  const [crossingX] = near;
  const shallowZ = -actualM - stock.radiusM;
  return lay({
    layer: LAYERS.power,
    name: 'Lighting cable',
    stock,
    path: [
      at(239, -80, 1.5),
      at(239, -80),
      drawPit(at(EAST.power, -80)),
      drawPit(at(EAST.power, -20)),
      drawPit(at(EAST.power, NORTH.power)),
      ...swerve(at(208, NORTH.power), at(194, NORTH.power), [0, NORTH.storm - NORTH.power, 0]),
      drawPit(at(150, NORTH.power)),
      at(crossingX + 8, NORTH.power),
      at(crossingX + 6, NORTH.power, shallowZ),
      at(crossingX, NORTH.power, shallowZ),
      cabinet(at(crossingX, 45, shallowZ)),
    ],
  });
}

function telecomCables(): Item[] {
  const layer = LAYERS.telecom;
  const dipM = FAULTS.telecomUnderPower.actualM + 2 * stock.radiusM;
  const [crossingX] = FAULTS.telecomUnderTrack.near;
  const service = (x: number, y: number) =>
    lay({ layer, name: 'Service', stock, path: [into(at(x, SOUTH.telecom), 0.3), at(x, y), at(x, y, 1.5)] });
  return [
    ...lay({
      layer,
      name: 'Trunk cable',
      stock,
      path: [
        at(-80, SOUTH.telecom),
        ...stations(-20, 230, 50).map((x) => drawPit(at(x, SOUTH.telecom))),
        drawPit(at(EAST.telecom, SOUTH.telecom)),
        drawPit(at(EAST.telecom, -44)),
        drawPit(at(EAST.telecom, NORTH.telecom)),
        ...swerve(at(EAST.power + 2, NORTH.telecom), at(EAST.power - 2, NORTH.telecom), [0, 0, -dipM]),
        drawPit(at(crossingX, NORTH.telecom)),
        cabinet(at(crossingX, -8)),
      ],
    }),
    ...service(30, -83),
    ...service(230, -81),
  ];
}
