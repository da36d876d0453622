import type { Bounds, Shape } from './shape.ts';
import { cross, directionOf, type Vec3 } from './vector.ts';

/** The tightest axis-aligned box about the shapes; inside out (min above max) for none. */
export function boundsOf(shapes: Iterable<Shape>): Bounds {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const shape of shapes) {
    if (shape.type === 'mesh') {
      const { positions } = shape.triangles;
      const m = shape.placement;
      for (let i = 0; i < positions.length; i += 3) {
        for (let k = 0; k < 3; k++) {
          const value = m[k] * positions[i] + m[k + 3] * positions[i + 1] + m[k + 6] * positions[i + 2] + m[k + 9];
          if (value < min[k]) min[k] = value;
          if (value > max[k]) max[k] = value;
        }
      }
      continue;
    }
    const axis = directionOf(shape.from, shape.to);
    const up = shape.type === 'box' ? cross(axis, shape.across) : axis;
    for (let k = 0; k < 3; k++) {
      const reachM =
        shape.type === 'cylinder'
          ? shape.radiusM * Math.sqrt(Math.max(0, 1 - axis[k] ** 2))
          : (Math.abs(shape.across[k]) * shape.widthM + Math.abs(up[k]) * shape.heightM) / 2;
      min[k] = Math.min(min[k], shape.from[k] - reachM, shape.to[k] - reachM);
      max[k] = Math.max(max[k], shape.from[k] + reachM, shape.to[k] + reachM);
    }
  }
  return { min, max };
}

/** Inside out for none. */
export function boundsOfPoints(points: Iterable<Vec3>): Bounds {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const point of points) {
    for (let k = 0; k < 3; k++) {
      min[k] = Math.min(min[k], point[k]);
      max[k] = Math.max(max[k], point[k]);
    }
  }
  return { min, max };
}

export function centreOf({ min, max }: Bounds): Vec3 {
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2];
}

/** How far apart the boxes are along one axis; 0 where they overlap along it. */
export const gapAlong = (a: Bounds, b: Bounds, axis: number): number =>
  Math.max(0, a.min[axis] - b.max[axis], b.min[axis] - a.max[axis]);

export function boundsGap(a: Bounds, b: Bounds, inPlan = false): number {
  return Math.sqrt(gapAlong(a, b, 0) ** 2 + gapAlong(a, b, 1) ** 2 + (inPlan ? 0 : gapAlong(a, b, 2) ** 2));
}

export function holdsPoint({ min, max }: Bounds, point: Vec3, marginM = 0): boolean {
  return point.every((value, k) => value >= min[k] - marginM && value <= max[k] + marginM);
}

/** As the six numbers that a BVH takes. */
export function paddedBox({ min, max }: Bounds, planM = 0, heightM = planM): number[] {
  return [min[0] - planM, min[1] - planM, min[2] - heightM, max[0] + planM, max[1] + planM, max[2] + heightM];
}
