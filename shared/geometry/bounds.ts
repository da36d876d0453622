import type { Bounds, Mesh, Shape, Straight } from './shape.ts';
import { cross, directionOf, type Vec3 } from './vector.ts';

/** The tightest axis-aligned box about the shapes; inside out (min above max) for none. */
export function boundsOf(shapes: readonly Shape[]): Bounds {
  if (shapes.length === 1) return boundsOfShape(shapes[0]);
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const shape of shapes) {
    const own = boundsOfShape(shape);
    for (let k = 0; k < 3; k++) {
      if (own.min[k] < min[k]) min[k] = own.min[k];
      if (own.max[k] > max[k]) max[k] = own.max[k];
    }
  }
  return { min, max };
}

export const boundsOfShape = (shape: Shape): Bounds =>
  shape.type === 'mesh' ? boundsOfMesh(shape) : boundsOfStraight(shape);

function boundsOfStraight(shape: Straight): Bounds {
  const { from, to } = shape;
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  const axis = directionOf(from, to);
  const up = shape.type === 'box' ? cross(axis, shape.across) : axis;
  for (let k = 0; k < 3; k++) {
    const reachM =
      shape.type === 'cylinder'
        ? shape.radiusM * Math.sqrt(Math.max(0, 1 - axis[k] * axis[k]))
        : (Math.abs(shape.across[k]) * shape.widthM + Math.abs(up[k]) * shape.heightM) / 2;
    min[k] = Math.min(from[k], to[k]) - reachM;
    max[k] = Math.max(from[k], to[k]) + reachM;
  }
  return { min, max };
}

const meshBounds = new WeakMap<Mesh, Bounds>();

function boundsOfMesh(mesh: Mesh): Bounds {
  const known = meshBounds.get(mesh);
  if (known) return known;
  const { positions } = mesh.triangles;
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (let k = 0; k < 3; k++) {
    const x = mesh.placement[k];
    const y = mesh.placement[k + 3];
    const z = mesh.placement[k + 6];
    const origin = mesh.placement[k + 9];
    let low = Infinity;
    let high = -Infinity;
    for (let i = 0; i < positions.length; i += 3) {
      const value = x * positions[i] + y * positions[i + 1] + z * positions[i + 2] + origin;
      if (value < low) low = value;
      if (value > high) high = value;
    }
    min[k] = low;
    max[k] = high;
  }
  const bounds = { min, max };
  meshBounds.set(mesh, bounds);
  return bounds;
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
  let squared = 0;
  for (let k = 0; k < (inPlan ? 2 : 3); k++) {
    const apartM = gapAlong(a, b, k);
    squared += apartM * apartM;
  }
  return Math.sqrt(squared);
}

export function holdsPoint({ min, max }: Bounds, point: Vec3, marginM = 0): boolean {
  for (let k = 0; k < 3; k++) if (!(point[k] >= min[k] - marginM && point[k] <= max[k] + marginM)) return false;
  return true;
}

/** As the six numbers that a BVH takes. */
export function paddedBox({ min, max }: Bounds, planM = 0, heightM = planM): number[] {
  return [min[0] - planM, min[1] - planM, min[2] - heightM, max[0] + planM, max[1] + planM, max[2] + heightM];
}
