import { approachOf, axisOf, outerRadiusOf, pointOn } from './axis.ts';
import { boundsGap, boundsOfShape } from './bounds.ts';
import { Convex } from './convex.ts';
import { convexDistance, lastNearestPoints } from './convex-distance.ts';
import type { Cylinder, Shape, Straight } from './shape.ts';
import { forNearPairs } from './shape-pairs.ts';
import { type Surface, surfaceOf } from './surface.ts';
import { searchSurface, searchSurfaces } from './surface-search.ts';
import { CONVERGED_M, POINT_M } from './tolerances.ts';
import { addScaled, directionOf, dot, type Vec3 } from './vector.ts';

export interface Gap {
  readonly distanceM: number;
  /** In plan these keep their own heights. */
  readonly onA: Vec3;
  readonly onB: Vec3;
}

/** The nearest pair of points so far. */
export class GapSearch {
  gap: Gap | null = null;

  constructor(
    /** Shrinks as nearer points are found, and is negative once the search is over. */
    public withinM: number,
    readonly inPlan: boolean,
    /** A gap this small ends the search. */
    private readonly enoughM: number,
  ) {}

  measure(a: Convex, b: Convex, isSwapped = false): void {
    const distanceM = convexDistance(a, b, this.withinM, this.inPlan);
    if (distanceM === Infinity) return;
    const [first, second] = lastNearestPoints();
    this.take({ distanceM, onA: isSwapped ? second : first, onB: isSwapped ? first : second });
  }

  take(gap: Gap): void {
    if (gap.distanceM > this.withinM) return;
    this.gap = gap;
    // Less a little, so that the many triangles which tie beside a parallel pipe are passed over.
    this.withinM = gap.distanceM <= this.enoughM ? -1 : gap.distanceM - POINT_M;
  }
}

/**
 * The exact shortest distance between two sets of shapes, or null if it exceeds `withinM`.
 * A straight is solid; a mesh is its surface, so what lies wholly inside one still has a gap to it.
 */
export function gapBetween(a: readonly Shape[], b: readonly Shape[], withinM = Infinity): Gap | null {
  return search(a, b, new GapSearch(withinM, false, POINT_M));
}

/** The same between their footprints. */
export function planGapBetween(a: readonly Shape[], b: readonly Shape[], withinM = Infinity): Gap | null {
  return search(a, b, new GapSearch(withinM, true, POINT_M));
}

/** Any pair of points within the distance, which is quicker to find than the nearest. */
export function contactBetween(a: readonly Shape[], b: readonly Shape[], withinM: number, inPlan = false): Gap | null {
  return search(a, b, new GapSearch(withinM, inPlan, withinM));
}

export function convexToSurface(convex: Convex, surface: Surface, withinM: number): Gap | null {
  const state = new GapSearch(withinM, false, POINT_M);
  searchSurface(convex, surface, state, false);
  return state.gap;
}

/** A point, as a shape to measure from. */
export const speckAt = (point: Vec3): Cylinder => ({
  type: 'cylinder',
  from: point,
  to: [point[0], point[1], point[2] + POINT_M],
  radiusM: 0,
});

function search(a: readonly Shape[], b: readonly Shape[], state: GapSearch): Gap | null {
  const withinM = () => state.withinM;
  forNearPairs(a, b, withinM, state.inPlan, (ofA, ofB) => {
    if (state.withinM < 0) return;
    const hasMesh = ofA.type === 'mesh' || ofB.type === 'mesh';
    // A surface is costly to make, and its box is not.
    if (hasMesh && boundsGap(boundsOfShape(ofA), boundsOfShape(ofB), state.inPlan) > state.withinM + CONVERGED_M)
      return;
    if (ofA.type === 'mesh') {
      if (ofB.type === 'mesh') searchSurfaces(surfaceOf(ofA), surfaceOf(ofB), state);
      else searchSurface(Convex.ofStraight(ofB), surfaceOf(ofA), state, true);
    } else if (ofB.type === 'mesh') searchSurface(Convex.ofStraight(ofA), surfaceOf(ofB), state, false);
    else measureStraights(ofA, ofB, state);
  });
  return state.gap;
}

function measureStraights(a: Straight, b: Straight, state: GapSearch): void {
  const { fractionA, fractionB, distanceM: apartM } = approachOf(a, b, state.inPlan);
  const [radiusA, radiusB] = [outerRadiusOf(a), outerRadiusOf(b)];
  const distanceM = apartM - radiusA - radiusB;
  if (distanceM > state.withinM) return;
  const onA = pointOn(a, fractionA);
  const onB = pointOn(b, fractionB);
  if (apartM < POINT_M) {
    state.take({ distanceM: 0, onA, onB });
    return;
  }
  if (a.type === 'cylinder' && b.type === 'cylinder' && distanceM > 0) {
    // A link that is square to both centre lines ends on both curved walls.
    const towards = directionOf(onA, state.inPlan ? [onB[0], onB[1], onA[2]] : onB);
    if (Math.abs(dot(towards, axisOf(a))) < POINT_M && Math.abs(dot(towards, axisOf(b))) < POINT_M) {
      state.take({ distanceM, onA: addScaled(onA, towards, radiusA), onB: addScaled(onB, towards, -radiusB) });
      return;
    }
  }
  state.measure(Convex.ofStraight(a), Convex.ofStraight(b));
}
