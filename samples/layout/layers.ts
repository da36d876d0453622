import type { Layer, ModelName } from './item.ts';

const layer = (name: string, model: ModelName, ...colour: [number, number, number]): Layer => ({ name, model, colour });

export const LAYERS = {
  terrain: layer('地形 Terrain', 'site', 150, 170, 120),
  pavement: layer('路面 Pavement', 'site', 90, 92, 98),
  kerb: layer('路缘石 Kerb', 'site', 205, 205, 200),
  pole: layer('灯杆 Lamp pole', 'site', 170, 175, 182),
  tree: layer('乔木 Tree', 'site', 70, 125, 70),
  rail: layer('钢轨 Rail', 'track', 95, 80, 72),
  sleeper: layer('轨枕 Sleeper', 'track', 185, 180, 170),
  ballast: layer('道床 Ballast', 'track', 135, 128, 120),
  gauge: layer('车辆限界 Vehicle gauge', 'track', 240, 190, 60),
  building: layer('建筑 Building', 'buildings', 215, 208, 195),
  water: layer('给水 Water', 'water', 40, 120, 220),
  fire: layer('消防 Fire', 'water', 220, 50, 45),
  reclaimed: layer('中水 Reclaimed water', 'water', 130, 100, 200),
  sleeve: layer('套管 Sleeve', 'water', 120, 125, 135),
  foul: layer('污水 Foul', 'drainage', 140, 90, 50),
  storm: layer('雨水 Storm', 'drainage', 40, 170, 160),
  gas: layer('燃气 Gas', 'energy', 240, 200, 30),
  heat: layer('热力 Heat', 'energy', 200, 70, 170),
  air: layer('压缩空气 Compressed air', 'energy', 120, 190, 240),
  ventilation: layer('风管 Ventilation', 'energy', 175, 195, 205),
  power: layer('电力 Power', 'cables', 240, 130, 30),
  telecom: layer('通信 Telecom', 'cables', 70, 175, 70),
  tray: layer('电缆桥架 Cable tray', 'cables', 160, 160, 170),
  trench: layer('电缆沟 Cable trench', 'cables', 175, 170, 160),
} as const;
