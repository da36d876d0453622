import { axisOf, distanceFromLine, fractionAlong, lengthOf } from './axis.ts';
import { boundsOfPoints, boundsOfShape, holdsPoint } from './bounds.ts';
import { searchBvhAlong } from './bvh.ts';
import type { Shape, Straight } from './shape.ts';
import { shapesNear } from './shape-pairs.ts';
import { type Surface, surfaceOf } from './surface.ts';
import { POINT_M } from './tolerances.ts';
import { cornersOf } from './triangles.ts';
import { addScaled, cross, dot, length, normalize, subtract, type Vec3 } from './vector.ts';

const HAIR: Vec3 = [POINT_M, POINT_M, POINT_M];
/** Off every axis and diagonal, so that they miss the edges of drawn things. */
const SKEW_RAYS = (
  [
    [0.8121, 0.3357, 0.4773],
    [-0.3917, 0.8539, 0.3427],
    [-0.2861, -0.4211, 0.8607],
  ] as const
).map(normalize);

/** Calls `visit` where the segment passes through a triangle, in no order. On an edge it may count twice. */
export function forEachCrossing(
  surface: Surface,
  from: Vec3,
  to: Vec3,
  visit: (fraction: number, triangle: number) => void,
): void {
  const { positions, indices } = surface;
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  const dz = to[2] - from[2];
  searchBvhAlong(surface.bvh, from, to, HAIR, (triangle) => {
    const a = 3 * indices[3 * triangle];
    const b = 3 * indices[3 * triangle + 1];
    const c = 3 * indices[3 * triangle + 2];
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const px = dy * vz - dz * vy;
    const py = dz * vx - dx * vz;
    const pz = dx * vy - dy * vx;
    const determinant = ux * px + uy * py + uz * pz;
    const wx = from[0] - positions[a];
    const wy = from[1] - positions[a + 1];
    const wz = from[2] - positions[a + 2];
    const s = (wx * px + wy * py + wz * pz) / determinant;
    if (!(s >= -1e-9 && s <= 1 + 1e-9)) return;
    const qx = wy * uz - wz * uy;
    const qy = wz * ux - wx * uz;
    const qz = wx * uy - wy * ux;
    const t = (dx * qx + dy * qy + dz * qz) / determinant;
    const fraction = (vx * qx + vy * qy + vz * qz) / determinant;
    if (t >= -1e-9 && s + t <= 1 + 1e-9 && fraction >= 0 && fraction <= 1) visit(fraction, triangle);
  });
}

export interface Crossing {
  readonly fraction: number;
  /** A unit vector, to either side. */
  readonly normal: Vec3;
}

/** Where a segment passes through the surfaces of the shapes, in order. */
export function crossingsOf(shapes: readonly Shape[], from: Vec3, to: Vec3): Crossing[] {
  const crossings: Crossing[] = [];
  for (const shape of shapesNear(shapes, boundsOfPoints([from, to]), POINT_M)) {
    const surface = surfaceOf(shape);
    forEachCrossing(surface, from, to, (fraction, triangle) => {
      const [a, b, c] = cornersOf(surface, triangle);
      crossings.push({ fraction, normal: normalize(cross(subtract(b, a), subtract(c, a))) });
    });
  }
  return crossings.sort((a, b) => a.fraction - b.fraction);
}

/** A pipe's bore counts as inside it. */
export function isInside(shape: Shape, point: Vec3): boolean {
  if (shape.type !== 'mesh') return isWithinStraight(shape, point, 0);
  return holdsPoint(boundsOfShape(shape), point) && isInsideSurface(surfaceOf(shape), point);
}

/** For a point within its box. Exported meshes have holes and stray sheets, so two of three lines must agree. */
export function isInsideSurface(surface: Surface, point: Vec3): boolean {
  const box = surface.bvh.nodeBoxes;
  const reachM = length([box[3] - box[0], box[4] - box[1], box[5] - box[2]]);
  let crossings = 0;
  const count = () => void crossings++;
  let votes = 0;
  for (let line = 0; line < 2 || (line === 2 && votes === 1); line++) {
    // A line says inside if it leaves by an odd count both ways.
    crossings = 0;
    forEachCrossing(surface, point, addScaled(point, SKEW_RAYS[line], reachM), count);
    if (crossings % 2 === 0) continue;
    forEachCrossing(surface, point, addScaled(point, SKEW_RAYS[line], -reachM), count);
    if (crossings % 2 === 0) votes++;
  }
  return votes === 2;
}

export function isInsideAny(shapes: readonly Shape[], point: Vec3): boolean {
  return shapesNear(shapes, { min: point, max: point }, 0).some((shape) => isInside(shape, point));
}

/** Inside the solid, or no further than `marginM` from it. */
export function isWithinStraight(shape: Straight, point: Vec3, marginM: number): boolean {
  const beyondM = (halfM: number, offsetM: number) => Math.max(0, Math.abs(offsetM) - halfM);
  const pastEndM = beyondM(0.5, fractionAlong(shape, point) - 0.5) * lengthOf(shape);
  if (pastEndM > marginM) return false;
  if (shape.type === 'cylinder')
    return Math.hypot(pastEndM, beyondM(shape.radiusM, distanceFromLine(shape, point))) <= marginM;
  const offset = subtract(point, shape.from);
  const asideM = beyondM(shape.widthM / 2, dot(offset, shape.across));
  const aboveM = beyondM(shape.heightM / 2, dot(offset, cross(axisOf(shape), shape.across)));
  return Math.hypot(pastEndM, asideM, aboveM) <= marginM;
}
