// Depth where a solid is not convex. The move that frees a pipe from a floor plate may be the width of the building,
// so the depth is instead the most that one point lies inside the two solids together. Where they graze, the two agree.
import { lengthOf, stretchOf } from './axis.ts';
import { boundsOfShape, holdsPoint, paddedBox } from './bounds.ts';
import { searchBvh } from './bvh.ts';
import { Convex } from './convex.ts';
import { convexToSurface } from './gap.ts';
import { isNearSurface, nearestOnSurface } from './near-point.ts';
import type { Overlap } from './overlap.ts';
import { forEachCrossing, isInsideSurface } from './rays.ts';
import type { Bounds, Mesh, Straight } from './shape.ts';
import { type Surface, surfaceOf } from './surface.ts';
import { POINT_M, SAME_SURFACE_M } from './tolerances.ts';
import { cornersOf } from './triangles.ts';
import { add, distance, lerp, scale, subtract, type Vec3 } from './vector.ts';

const DEPTH_PRECISION_M = SAME_SURFACE_M / 20;
/** Once a clash is beyond doubt, this many triangles tell its depth well enough. */
const SAMPLED_TRIANGLES = 32;
const CERTAIN_DEPTH_M = 5 * SAME_SURFACE_M;

/** A mesh that is asked how deep points lie in it. */
class Probed {
  readonly surface: Surface;
  readonly bounds: Bounds;

  constructor(mesh: Mesh) {
    this.surface = surfaceOf(mesh);
    this.bounds = boundsOfShape(mesh);
  }

  holds(point: Vec3): boolean {
    return holdsPoint(this.bounds, point) && isInsideSurface(this.surface, point);
  }

  depthOf(point: Vec3): number {
    return distance(point, nearestOnSurface(this.surface, point) ?? point);
  }

  /** False for most points, at a small part of the cost of casting rays and measuring. A tie is no deeper. */
  mayBeDeeper(point: Vec3, depthM: number): boolean {
    return holdsPoint(this.bounds, point, POINT_M) && !isNearSurface(this.surface, point, depthM + POINT_M);
  }

  /**
   * Adds the middles and ends of a segment's stretches inside to `points`, less some that are no deeper than `beatenM`.
   * Adds the points where it crosses to `seam`.
   */
  addPointsInside(from: Vec3, to: Vec3, beatenM: number, points: Vec3[], seam: Vec3[]): void {
    const cuts = [0, 1];
    forEachCrossing(this.surface, from, to, (fraction) => {
      cuts.push(fraction);
      seam.push(lerp(from, to, fraction));
    });
    if (cuts.length > 2) cuts.sort((p, q) => p - q);
    for (let i = 1; i < cuts.length; i++) {
      const middle = lerp(from, to, (cuts[i - 1] + cuts[i]) / 2);
      const isFirst = i === 1;
      const isLast = i === cuts.length - 1;
      const isWanted =
        this.mayBeDeeper(middle, beatenM) ||
        (isFirst && this.mayBeDeeper(from, beatenM)) ||
        (isLast && this.mayBeDeeper(to, beatenM));
      if (!isWanted || !this.holds(middle)) continue;
      points.push(middle);
      if (isFirst) points.push(from);
      if (isLast) points.push(to);
    }
  }
}

export function straightMeshOverlap(straight: Straight, mesh: Mesh): Overlap | null {
  const convex = Convex.ofStraight(straight);
  const { coreDepthM } = convex;
  const probed = new Probed(mesh);
  const contactWornBy = (wornM: number): Vec3 | null => {
    convex.wear = wornM / coreDepthM;
    return convexToSurface(convex, probed.surface, POINT_M)?.onB ?? null;
  };

  const endFraction = coreDepthM / lengthOf(straight);
  const core = stretchOf(straight, endFraction, 1 - endFraction);
  let deepest: Overlap | null = null;
  const inside: Vec3[] = [];
  probed.addPointsInside(core.from, core.to, -Infinity, inside, []);
  for (const point of inside) {
    const depthM = coreDepthM + probed.depthOf(point);
    if (depthM > (deepest?.depthM ?? 0) + POINT_M) deepest = { depthM, point, direction: null };
  }
  if (deepest) return deepest;

  let touchingM = Math.min(SAME_SURFACE_M + 2 * POINT_M, coreDepthM);
  let point = contactWornBy(touchingM);
  if (!point) return null;
  for (let apartM = coreDepthM; apartM - touchingM > DEPTH_PRECISION_M; ) {
    const wornM = (touchingM + apartM) / 2;
    const contact = contactWornBy(wornM);
    if (contact) [touchingM, point] = [wornM, contact];
    else apartM = wornM;
  }
  return { depthM: touchingM, point, direction: null };
}

export function meshOverlap(first: Mesh, second: Mesh): Overlap | null {
  const a = new Probed(first);
  const b = new Probed(second);
  const seam: Vec3[] = [];
  let deepest = deepestCorner(b, a, deepestCorner(a, b, null, seam), seam);

  // A thin plate or a sheet has next to no inside, but the line where it cuts the other solid runs around some.
  if (seam.length > 0) {
    const centre = add(seam[0], scale(seam.map((point) => subtract(point, seam[0])).reduce(add), 1 / seam.length));
    const [inA, inB] = [a, b].map((mesh) => mesh.depthOf(centre) * (mesh.holds(centre) ? 1 : -1));
    if (Math.min(inA, inB) > -SAME_SURFACE_M / 10 && inA + inB > depthToBeat(deepest) + POINT_M)
      deepest = { depthM: inA + inB, point: centre, direction: null };
  }
  return deepest;
}

/** A shallower overlap is mere touching. */
const depthToBeat = (deepest: Overlap | null): number => deepest?.depthM ?? SAME_SURFACE_M;

/** The point of one mesh's triangles that lies deepest in the other, or `known` if none beats that. */
function deepestCorner({ surface }: Probed, probed: Probed, known: Overlap | null, seam: Vec3[]): Overlap | null {
  let deepest = known;
  const near: number[] = [];
  searchBvh(surface.bvh, paddedBox(probed.bounds), (triangle) => void near.push(triangle));
  const ordered = new Uint32Array(near).sort();
  const stride = Math.ceil(near.length / SAMPLED_TRIANGLES);
  for (let start = 0; start < stride && (start === 0 || depthToBeat(deepest) <= CERTAIN_DEPTH_M); start++) {
    for (let i = start; i < ordered.length; i += stride) {
      const [p, q, r] = cornersOf(surface, ordered[i]);
      const beatenM = depthToBeat(deepest);
      const points: Vec3[] = [];
      probed.addPointsInside(p, q, beatenM, points, seam);
      probed.addPointsInside(q, r, beatenM, points, seam);
      probed.addPointsInside(r, p, beatenM, points, seam);
      // Where two solids overlap along one axis, only the middle of an end face lies inside.
      const middle = lerp(lerp(p, q, 0.5), r, 1 / 3);
      if (probed.mayBeDeeper(middle, beatenM) && probed.holds(middle)) points.push(middle);
      for (const point of points) {
        if (probed.mayBeDeeper(point, depthToBeat(deepest)))
          deepest = { depthM: probed.depthOf(point), point, direction: null };
      }
    }
  }
  return deepest;
}
