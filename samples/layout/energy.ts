import type { Vec3 } from '../../shared/geometry/vector.ts';
import { FAULTS } from './faults.ts';
import type { Item } from './item.ts';
import { LAYERS } from './layers.ts';
import { cut, lay, type Stop, swerve, tee, valve } from './line.ts';
import {
  AIR_DUCT,
  HEAT_ENTRY,
  KERB_WIDTH_M,
  LEVEL,
  PUMP_HOUSE,
  RACK,
  ROADS,
  SOUTH,
  STOCK,
  STRIP_FOOTING,
  TRAY_WIDTH_M,
  VEHICLE_GAUGE_TOP,
} from './plan.ts';
import { bar, stations } from './solids.ts';

export const energyItems = (): Item[] => [...gasMain(), ...heatPair(), ...airMain(), ...airDuct()];

function gasMain(): Item[] {
  const { radiusM } = STOCK.gas;
  const at = (x: number, y: number = SOUTH.gas, z: number = LEVEL.gas): Vec3 => [x, y, z];
  const besideKerbY = ROADS.south[0] - KERB_WIDTH_M - FAULTS.gasBesideKerb.actualM - radiusM;
  const besideFootingX = PUMP_HOUSE.x[1] + STRIP_FOOTING.overhangM + FAULTS.gasBesideBuilding.actualM + radiusM;
  return lay({
    layer: LAYERS.gas,
    name: 'Gas main',
    stock: STOCK.gas,
    path: [
      at(-80),
      valve(at(-72)),
      ...swerve(at(-56), at(-40), [0, besideKerbY - SOUTH.gas, 0]),
      tee(at(28), {
        name: 'Canteen service',
        stock: STOCK.steel80,
        path: [valve(at(28, -68)), at(28, -77), at(28, -77, 1.5)],
      }),
      valve(at(60)),
      at(besideFootingX),
      at(besideFootingX, -80),
      valve(at(103, -80)),
      at(113, -80),
      at(113, -80, 1.8),
    ],
  });
}

function heatPair(): Item[] {
  const besideTrayY = RACK.tray + TRAY_WIDTH_M / 2 + FAULTS.heatBesideTray.actualM + STOCK.heat.radiusM;
  const [faultX] = FAULTS.heatBesideTray.near;
  return (['flow', 'return'] as const).flatMap((way) => {
    // The flow keeps to the left of the pair's centre line.
    const left = way === 'flow' ? 0.35 : -0.35;
    const at = (x: number, y: number): Vec3 => [x, y, LEVEL.heat];
    const onRack = (x: number): Vec3 => [x, RACK[way], RACK.z];
    const expansionLoop = [
      at(134 + left, -66 + left),
      at(134 + left, -71 + left),
      at(141 - left, -71 + left),
      at(141 - left, -66 + left),
    ];
    return lay({
      layer: LAYERS.heat,
      name: `Heat ${way}`,
      system: `${LAYERS.heat.name} ${way}`,
      stock: STOCK.heat,
      path: [
        [122 - left, -78, 2],
        at(122 - left, -78),
        at(122 - left, -66 + left),
        ...expansionLoop,
        at(HEAT_ENTRY[way], -66 + left),
        at(HEAT_ENTRY[way], RACK[way]),
        onRack(HEAT_ENTRY[way]),
        valve(onRack(162 + 2 * left)),
        ...(way === 'flow' ? swerve(onRack(faultX - 2), onRack(faultX + 2), [0, besideTrayY - RACK.flow, 0]) : []),
        valve(onRack(227 + 2 * left)),
      ],
    });
  });
}

function airMain(): Item[] {
  const { near, actualM } = FAULTS.airInGauge;
  const inGaugeZ = VEHICLE_GAUGE_TOP + actualM + STOCK.steel50.radiusM;
  /** Over the sprinkler main and the first road, then down to the aisle. */
  const drop = (x: number): Stop => {
    const at = (y: number, z: number): Vec3 => [x, y, z];
    const across = x === near[0] ? [at(-27, 5.9), at(-27, inGaugeZ), at(-19, inGaugeZ)] : [at(-19, 5.9)];
    return tee(at(RACK.air, RACK.z), {
      name: 'Air drop',
      stock: STOCK.steel50,
      path: [at(RACK.air, 5.9), ...across, at(-19, 1.5), valve([x + 0.8, -19, 1.5])],
    });
  };
  return lay({
    layer: LAYERS.air,
    name: 'Air main',
    stock: STOCK.steel80,
    path: [
      [160, RACK.air, 1],
      [160, RACK.air, RACK.z],
      ...stations(162, 226, 8).map(drop),
      valve([232, RACK.air, RACK.z]),
    ],
  });
}

function airDuct(): Item[] {
  const { y, z, widthM, heightM } = AIR_DUCT;
  const layer = LAYERS.ventilation;
  return cut([154, y, z], [242, y, z], 2).map(([from, to]) => ({
    kind: 'duct',
    name: 'Extract duct 800x500',
    layer,
    system: layer.name,
    material: 'Galvanised steel',
    solids: [bar(from, to, widthM, heightM)],
  }));
}
