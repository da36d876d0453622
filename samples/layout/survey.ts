import { add, type Vec3 } from '../../shared/geometry/vector.ts';
import type { Item, Solid } from './item.ts';

/** Where the depot's grid lies: its origin as easting, northing and height, and its x axis as a unit vector (16.26°). */
export const SURVEY = { origin: [512_400, 3_456_700, 12] as Vec3, xAxis: [0.96, 0.28] as const };

function turn([x, y, z]: Vec3): Vec3 {
  const [cos, sin] = SURVEY.xAxis;
  return [x * cos - y * sin, x * sin + y * cos, z];
}

export const pointOnSite = (point: Vec3): Vec3 => add(SURVEY.origin, turn(point));

function solidOnSite(solid: Solid): Solid {
  if (solid.type === 'faces') return { ...solid, points: solid.points.map(pointOnSite) };
  const ends = { from: pointOnSite(solid.from), to: pointOnSite(solid.to) };
  if (solid.type === 'cylinder') return { ...solid, ...ends };
  if (solid.type === 'bend') return { ...solid, ...ends, centre: pointOnSite(solid.centre) };
  return { ...solid, ...ends, across: turn(solid.across) };
}

/** For formats that hold survey coordinates directly. */
export const itemOnSite = (item: Item): Item => ({ ...item, solids: item.solids.map(solidOnSite) });
