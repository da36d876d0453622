import { transformPoint } from '../geometry/affine.ts';
import { subtract, type Vec3 } from '../geometry/vector.ts';
import { findNearby, nearbyFor } from '../voxel/find-nearby.ts';
import { FILLED } from '../voxel/grid.ts';
import { cubeAbout } from '../voxel/oriented-box.ts';
import { voxelize } from '../voxel/voxelize.ts';
import { type Touchable, type TouchWindow, WINDOW_HALF_SIDE_M } from './window.ts';

/** Odd, so that the point itself is a cell's centre. */
const CELLS = 25;
const LEAST_SEARCH_M = 0.02;

/** Whether a ball at a point of the site overlaps no surface of the window. */
export function clearanceTest(window: TouchWindow, radiusM: number): (point: Vec3) => boolean {
  const nearby = nearbyFor(window.octree);
  return (point) => findNearby(window.octree, Float64Array.of(...subtract(point, window.origin), radiusM), nearby, 0);
}

/** The place nearest `point` where the ball overlaps no surface and lies in none of `solids`; null if there is none near. */
export function freeSpotNear(
  window: TouchWindow,
  solids: readonly Touchable[],
  point: Vec3,
  radiusM: number,
): Vec3 | null {
  const isClear = clearanceTest(window, radiusM);
  const bodies = solids.map(({ shapes }) => ({ shapes, region: 0 }));
  const mostM = WINDOW_HALF_SIDE_M - radiusM;
  for (let halfM = Math.max(LEAST_SEARCH_M, 2 * radiusM); halfM < 3 * mostM; halfM *= 3) {
    const { cells, strides, placement } = voxelize(bodies, cubeAbout(point, Math.min(halfM, mostM)), CELLS).grid;
    const spots = [...cells.keys()]
      .filter((at) => (cells[at] & FILLED) === 0)
      .map((at) => {
        const [i, j, k] = strides.map((stride) => (Math.floor(at / stride) % CELLS) + 0.5);
        // Of two places equally far, the upper is the easier to see.
        const rank = Math.hypot(i - CELLS / 2, j - CELLS / 2, k - CELLS / 2) - k / 1000;
        return { rank, place: transformPoint(placement, [i, j, k]) };
      })
      .sort((a, b) => a.rank - b.rank);
    const spot = spots.find(({ place }) => isClear(place));
    if (spot) return spot.place;
  }
  return null;
}
