import { buildingItems } from './buildings.ts';
import { cableItems } from './cables.ts';
import { drainageItems } from './drainage.ts';
import { energyItems } from './energy.ts';
import type { Item } from './item.ts';
import { siteItems } from './site.ts';
import { trackItems } from './tracks.ts';
import { waterItems } from './water.ts';

/** Everything in the sample depot, on its own grid, in an order that never varies. */
export function depotItems(): Item[] {
  const services = [...waterItems(), ...drainageItems(), ...energyItems(), ...cableItems()];
  return [...services, ...buildingItems(services), ...trackItems(), ...siteItems()];
}
