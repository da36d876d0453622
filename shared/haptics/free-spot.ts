import { isInsideAny } from '../geometry/rays.ts';
import { addScaled, dot, length, subtract, type Vec3 } from '../geometry/vector.ts';
import { touchesAny } from '../voxel/find-nearby.ts';
import { Nearby } from '../voxel/nearby.ts';
import { type Touchable, type TouchWindow, WINDOW_HALF_SIDE_M } from './window.ts';

const STEPS = 10;
const LEAST_SEARCH_M = 0.02;

/** A lattice from -1 to 1, from its middle outwards, and sooner on the favoured side. */
function lattice(favoured: Vec3): Vec3[] {
  const steps = Array.from({ length: 2 * STEPS + 1 }, (_, step) => step / STEPS - 1);
  const rankOf = (point: Vec3) => length(point) - dot(point, favoured) / 2;
  return steps
    .flatMap((x) => steps.flatMap((y) => steps.map((z): Vec3 => [x, y, z])))
    .sort((a, b) => rankOf(a) - rankOf(b));
}

/** The place nearest `point` where the ball overlaps no surface and lies in none of `solids`; null if there is none near. */
export function freeSpotNear(
  window: TouchWindow,
  solids: readonly Touchable[],
  point: Vec3,
  radiusM: number,
  favoured: Vec3 = [0, 0, 0],
): Vec3 | null {
  const nearby = new Nearby(window.octree);
  const shapes = solids.flatMap((solid) => solid.shapes);
  const isFree = (spot: Vec3) =>
    !touchesAny(nearby, Float64Array.of(...subtract(spot, window.origin), radiusM)) && !isInsideAny(shapes, spot);
  if (isFree(point)) return point;

  const offsets = lattice(favoured);
  const mostM = WINDOW_HALF_SIDE_M - radiusM;
  for (let halfM = Math.max(LEAST_SEARCH_M, 2 * radiusM); halfM < 2 * mostM; halfM *= 2) {
    const spot = offsets.map((offset) => addScaled(point, offset, Math.min(halfM, mostM))).find(isFree);
    if (spot) return spot;
  }
  return null;
}
