import { FIT_FRACTION, FIT_MAX_M } from './tolerances.ts';
import type { Vec3 } from './vector.ts';

export type Axes = readonly [Vec3, Vec3, Vec3];

export const fitToleranceM = (sizeM: number): number => Math.min(FIT_MAX_M, FIT_FRACTION * sizeM);

let scratch = new Float64Array(3 * 1024);

/** The positions as seen from a frame, and their least and greatest values. `local` lasts until the next call. */
export function inFrame(positions: Float64Array, origin: Vec3, axes: Axes) {
  if (scratch.length < positions.length) scratch = new Float64Array(positions.length);
  const local = scratch;
  const min = [0, 0, 0];
  const max = [0, 0, 0];
  const [originX, originY, originZ] = origin;
  for (let k = 0; k < 3; k++) {
    const [x, y, z] = axes[k];
    let least = Infinity;
    let greatest = -Infinity;
    for (let i = 0; i < positions.length; i += 3) {
      const value = (positions[i] - originX) * x + (positions[i + 1] - originY) * y + (positions[i + 2] - originZ) * z;
      local[i + k] = value;
      if (value < least) least = value;
      if (value > greatest) greatest = value;
    }
    min[k] = least;
    max[k] = greatest;
  }
  return { local, min, max };
}

/** Whether `measured` is `whole` once, or twice: some exporters write both sides of each face. */
export const isWhole = (measured: number, whole: number, tolerance: number): boolean =>
  Math.abs(measured - whole) <= tolerance || Math.abs(measured / 2 - whole) <= tolerance;
