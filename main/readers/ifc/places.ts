import type { Storey } from '../../../shared/model/element.ts';
import type { Placements } from './geometry/placements.ts';
import type { Geometry } from './geometry/primitives.ts';
import type { Relations } from './relations.ts';
import { lineage } from './relations.ts';
import { orUndefined } from './unreadable.ts';

export interface Place {
  readonly storey?: number;
  readonly building?: string;
}

/** The file's storeys, and the storey and building of whatever stands in a given container. */
export function readPlaces({ file, unitM }: Geometry, relations: Relations, placements: Placements) {
  const buildingOf = (id: number) => lineage(relations, id).find((whole) => file.type(whole) === 'IFCBUILDING');
  const heightOf = (id: number) => orUndefined(() => placements.of(file.ref(id, 5))[11]) ?? 0;

  const storeyIds = file.all('IFCBUILDINGSTOREY');
  const storeys = storeyIds.map((id): Storey => {
    const building = buildingOf(id);
    const [floorM, baseM] = [heightOf(id), heightOf(building ?? 0)];
    // Some exporters place every storey at the building's origin, and give its height only as a figure.
    const elevationM = floorM === baseM || file.ref(id, 5) === 0 ? baseM + (file.number(id, 9) * unitM || 0) : floorM;
    return { name: file.text(id, 2), elevationM, ...(building && { building: file.text(building, 0) }) };
  });

  const known = new Map<number, Place>();
  const placeIn = (container: number): Place => {
    let place = known.get(container);
    if (!place) {
      const storey = lineage(relations, container).find((id) => file.type(id) === 'IFCBUILDINGSTOREY');
      const building = buildingOf(container);
      place = {
        storey: storey === undefined ? undefined : storeyIds.indexOf(storey),
        building: building === undefined ? undefined : file.text(building, 0),
      };
      known.set(container, place);
    }
    return place;
  };
  return { storeys, placeIn };
}
