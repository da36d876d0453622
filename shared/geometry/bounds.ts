import type { Bounds, Mesh, Shape, Straight } from './shape.ts';
import { cross, directionOf, type Vec3 } from './vector.ts';

/** The tightest axis-aligned box about the shapes; inside out (min above max) for none. */
export function boundsOf(shapes: readonly Shape[]): Bounds {
  if (shapes.length === 1) return boundsOfShape(shapes[0]);
  const bounds = emptyBounds();
  for (let i = 0; i < shapes.length; i++) {
    const { min, max } = boundsOfShape(shapes[i]);
    growBounds(bounds, min, max);
  }
  return bounds;
}

type Corner = [number, number, number];

/**
 * Made before the loop that fills it. V8 may compile a long loop while it runs, and where the code after it has never
 * run, every later call leaves the compiled loop by a slow way.
 */
const emptyBounds = (): { min: Corner; max: Corner } => ({
  min: [Infinity, Infinity, Infinity],
  max: [-Infinity, -Infinity, -Infinity],
});

function growBounds({ min, max }: ReturnType<typeof emptyBounds>, low: Vec3, high: Vec3): void {
  for (let k = 0; k < 3; k++) {
    min[k] = Math.min(min[k], low[k]);
    max[k] = Math.max(max[k], high[k]);
  }
}

export const boundsOfShape = (shape: Shape): Bounds =>
  shape.type === 'mesh' ? boundsOfMesh(shape) : boundsOfStraight(shape);

function boundsOfStraight(shape: Straight): Bounds {
  const { from, to } = shape;
  const bounds = emptyBounds();
  const axis = directionOf(from, to);
  const up = shape.type === 'box' ? cross(axis, shape.across) : axis;
  for (let k = 0; k < 3; k++) {
    const reachM =
      shape.type === 'cylinder'
        ? shape.radiusM * Math.sqrt(Math.max(0, 1 - axis[k] * axis[k]))
        : (Math.abs(shape.across[k]) * shape.widthM + Math.abs(up[k]) * shape.heightM) / 2;
    bounds.min[k] = Math.min(from[k], to[k]) - reachM;
    bounds.max[k] = Math.max(from[k], to[k]) + reachM;
  }
  return bounds;
}

const meshBounds = new WeakMap<Mesh, Bounds>();

function boundsOfMesh(mesh: Mesh): Bounds {
  const known = meshBounds.get(mesh);
  if (known) return known;
  const bounds = emptyBounds();
  meshBounds.set(mesh, bounds);
  const { min, max } = bounds;
  const { positions } = mesh.triangles;
  const m = mesh.placement;
  for (let i = 0; i < positions.length; i += 3) {
    for (let k = 0; k < 3; k++) {
      const value = m[k] * positions[i] + m[k + 3] * positions[i + 1] + m[k + 6] * positions[i + 2] + m[k + 9];
      if (value < min[k]) min[k] = value;
      if (value > max[k]) max[k] = value;
    }
  }
  return bounds;
}

/** Inside out for none. */
export function boundsOfPoints(points: Iterable<Vec3>): Bounds {
  const bounds = emptyBounds();
  for (const point of points) growBounds(bounds, point, point);
  return bounds;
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
