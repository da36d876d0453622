import { transformPoint } from './affine.ts';
import { approachOf, axisOf, lengthOf, outerRadiusOf, pointOn } from './axis.ts';
import { Convex } from './convex.ts';
import { asConvex, type Faceted } from './convex-mesh.ts';
import { convexOverlap } from './convex-overlap.ts';
import { contactBetween } from './gap.ts';
import { meshOverlap, straightMeshOverlap } from './mesh-overlap.ts';
import { isInside } from './rays.ts';
import type { Cylinder, Mesh, Shape } from './shape.ts';
import { forNearPairs } from './shape-pairs.ts';
import { POINT_M, SAME_SURFACE_M } from './tolerances.ts';
import { vertexAt } from './triangles.ts';
import { cross, directionOf, length, lerp, normalize, type Vec3 } from './vector.ts';

export interface Overlap {
  /** For convex solids, the shortest move that parts them. For others, how deep a point lies in the two together. */
  readonly depthM: number;
  /** Inside both. */
  readonly point: Vec3;
  /** The way that b would move, where both are convex. */
  readonly direction: Vec3 | null;
}

/** The deepest overlap of two sets of shapes, or null where they are apart or merely touch. */
export function overlapBetween(a: readonly Shape[], b: readonly Shape[]): Overlap | null {
  let deepest: Overlap | null = null;
  forNearPairs(
    a,
    b,
    () => 0,
    false,
    (ofA, ofB) => {
      const overlap = overlapOfShapes(ofA, ofB);
      if (overlap && overlap.depthM > (deepest?.depthM ?? SAME_SURFACE_M + POINT_M)) deepest = overlap;
    },
  );
  return deepest;
}

function overlapOfShapes(a: Shape, b: Shape): Overlap | null {
  if (a.type !== 'mesh' && b.type !== 'mesh') {
    if (approachOf(a, b).distanceM >= outerRadiusOf(a) + outerRadiusOf(b)) return null;
    const crossing = a.type === 'cylinder' && b.type === 'cylinder' ? crossingOverlap(a, b) : null;
    if (crossing) return crossing;
  } else if (!contactBetween([a], [b], POINT_M) && !holds(a, b) && !holds(b, a)) {
    return null;
  }
  const [convexA, convexB] = [facetedOf(a), facetedOf(b)];
  if (convexA && convexB) return convexOverlap(convexA, convexB);
  if (a.type !== 'mesh') return b.type === 'mesh' ? straightMeshOverlap(a, b) : null;
  return b.type === 'mesh' ? meshOverlap(a, b) : straightMeshOverlap(b, a);
}

/** With no contact between the surfaces, one point tells for the whole. */
function holds(outer: Shape, inner: Shape): boolean {
  return outer.type === 'mesh' && isInside(outer, inner.type === 'mesh' ? firstVertexOf(inner) : pointOn(inner, 0.5));
}

const firstVertexOf = ({ triangles, placement }: Mesh): Vec3 =>
  transformPoint(placement, vertexAt(triangles.positions, triangles.indices[0]));

function facetedOf(shape: Shape): Faceted | null {
  if (shape.type === 'mesh') return asConvex(shape);
  const convex = Convex.ofStraight(shape);
  const directions = shape.type === 'box' ? convex.axes : convex.axes.slice(0, 1);
  return { convex, normals: directions, edges: directions };
}

/** Where the centre lines come nearest well within both pipes, the ends play no part. */
function crossingOverlap(a: Cylinder, b: Cylinder): Overlap | null {
  const { fractionA, fractionB, distanceM } = approachOf(a, b);
  const isWithin = (pipe: Cylinder, fraction: number) =>
    Math.min(fraction, 1 - fraction) * lengthOf(pipe) >= pipe.radiusM;
  const normal = cross(axisOf(a), axisOf(b));
  if (!isWithin(a, fractionA) || !isWithin(b, fractionB) || length(normal) < 1e-3) return null;
  const [onA, onB] = [pointOn(a, fractionA), pointOn(b, fractionB)];
  const bothM = a.radiusM + b.radiusM;
  const direction = distanceM > POINT_M ? directionOf(onA, onB) : normalize(normal);
  return { depthM: bothM - distanceM, point: lerp(onA, onB, a.radiusM / bothM), direction };
}
