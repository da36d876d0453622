import type { Stock } from './line.ts';
import type { Span } from './solids.ts';

// The dimensions that more than one trade works to.

/** Centre heights of the buried services. They are stepped so that any two cross with room to spare. */
export const LEVEL = { cable: -1.1, gas: -1.35, heat: -1.35, fire: -1.8, water: -2.3 } as const;

/** The y of each main that runs along the south side. */
export const SOUTH = { fire: -40, storm: -43, water: -46, poles: -48.6, foul: -53.5, gas: -62, telecom: -91 } as const;
export const NORTH = { telecom: 18.2, fire: 22, storm: 27, power: 30, poles: 32.4 } as const;
/** The x of each main that runs past the buffer stops. */
export const EAST = { fire: 258, storm: 262, power: 268, telecom: 285 } as const;

export const ROADS = { south: [-57, -50], north: [34, 41], east: [274, 281] } as const;
export const KERB_WIDTH_M = 0.2;

export const TRACK = { gaugeM: 1.435, railWidthM: 0.075, railBase: 0.35, railTop: 0.51 } as const;
export const STABLING_ROADS = [5, 10, 15] as const;
export const WORKSHOP_ROADS = [-16, -22] as const;
export const VEHICLE_GAUGE_TOP = TRACK.railTop + 4.2;

/** The level floor of a hollow in the ground. */
export const HOLLOW = { x: [-15, -5], y: [-67, -61], floor: -0.85 } as const;

export const FLOOR = TRACK.railBase;
export const STRIP_FOOTING = { bottom: -0.8, overhangM: 0.3 } as const;
export const PAD_BOTTOM = -1.8;

export interface Plot {
  readonly name: string;
  readonly x: Span;
  readonly y: Span;
  readonly heightM: number;
}

export const WORKSHOP: Plot = { name: 'Workshop', x: [150, 246], y: [-35, -10], heightM: 8 };
export const OFFICE: Plot = { name: 'Office', x: [10, 46], y: [-86, -74], heightM: 7 };
export const PUMP_HOUSE: Plot = { name: 'Pump house', x: [80, 92], y: [-82, -74], heightM: 4 };
export const BOILER_HOUSE: Plot = { name: 'Boiler house', x: [110, 128], y: [-86, -74], heightM: 6 };
export const SUBSTATION: Plot = { name: 'Substation', x: [226, 242], y: [-84, -74], heightM: 4.5 };
export const GATEHOUSE: Plot = { name: 'Gatehouse', x: [283, 289], y: [-30, -24], heightM: 3.2 };
export const WASH_PLANT: Plot = { name: 'Wash plant', x: [100, 124], y: [48, 57], heightM: 4.5 };
export const STORE_WALL_X: Span = [239.9, 240.1];

/** The workshop's pipe rack: the height of its centre lines, and the y of each. */
export const RACK = { z: 5.2, tray: -33.9, flow: -32.9, return: -32.4, water: -31.8, air: -31.2, fire: -30.5 } as const;
export const TRAY_WIDTH_M = 0.6;
export const AIR_DUCT = { y: -12.5, z: 6.2, widthM: 0.8, heightM: 0.5 } as const;
export const TRENCH_X = 234;
/** The x of the heat flow and return pipes, where they make for the workshop. */
export const HEAT_ENTRY = { flow: 153.65, return: 154.35 } as const;

const pipe = (size: string, outerMm: number, lengthM: number, material: string): Stock => ({
  kind: 'pipe',
  size,
  radiusM: outerMm / 2000,
  lengthM,
  material,
});

export const STOCK = {
  iron300: pipe('DN300', 326, 6, 'Ductile iron'),
  iron200: pipe('DN200', 222, 6, 'Ductile iron'),
  iron150: pipe('DN150', 170, 6, 'Ductile iron'),
  iron100: pipe('DN100', 118, 3, 'Ductile iron'),
  steel80: pipe('DN80', 89, 3, 'Galvanised steel'),
  steel50: pipe('DN50', 60, 3, 'Galvanised steel'),
  gas: pipe('De160', 160, 6, 'PE100'),
  heat: pipe('DN150', 250, 3, 'Pre-insulated steel'),
  concrete500: pipe('DN500', 600, 2, 'Reinforced concrete'),
  concrete300: pipe('DN300', 360, 2, 'Reinforced concrete'),
  clay300: pipe('DN300', 350, 1.5, 'Vitrified clay'),
  pvc160: pipe('De160', 160, 2, 'PVC-U'),
  cable: { ...pipe('Φ60', 60, 3, 'XLPE, armoured'), kind: 'cable' },
} as const satisfies Record<string, Stock>;
