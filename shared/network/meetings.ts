// Where two bodies meet as the parts of a line do. Whether that makes a joint is decided in joints.ts.

import { transformPoint } from '../geometry/affine.ts';
import {
  approachOf,
  axisOf,
  distanceFromLine,
  fractionAlong,
  lengthOf,
  outerRadiusOf,
  pointOn,
  sharedStretch,
  stretchOf,
} from '../geometry/axis.ts';
import { boundsGap, centreOf, holdsPoint } from '../geometry/bounds.ts';
import { Convex } from '../geometry/convex.ts';
import { convexDistance } from '../geometry/convex-distance.ts';
import { passThroughEachOther } from '../geometry/crossing-meshes.ts';
import { contactBetween, speckAt } from '../geometry/gap.ts';
import { isInsideAny, isWithinStraight } from '../geometry/rays.ts';
import type { Shape, Straight } from '../geometry/shape.ts';
import { tessellate } from '../geometry/tessellate.ts';
import { JOINT_M, LOOSE_ANGLE_RAD, POINT_M } from '../geometry/tolerances.ts';
import { joinTriangles, vertexAt } from '../geometry/triangles.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { distance, lineAngleRad } from '../geometry/vector.ts';
import { FITTING_REACH_M, IN_LINE_WIDTHS } from '../model/thresholds.ts';
import { RecentCache } from '../recent-cache.ts';
import type { Body, JointEvidence } from './body.ts';

const MOST_VERTICES_TRIED = 1000;

export interface Meeting {
  readonly at: Vec3;
  readonly evidence: JointEvidence;
}

export function meetingOf(a: Body, b: Body): Meeting | null {
  if (a.straight && b.straight) return meetingOfRuns(a, a.straight, b, b.straight);
  const [pipe, other] = a.straight ? [a, b] : [b, a];
  if (pipe.straight) {
    const at = endOnSolid(pipe, pipe.straight, other);
    return at && { at, evidence: isInLine(other, pipe) ? 'ends' : 'side' };
  }
  const at = touchOf(a, b);
  return at && { at, evidence: 'touch' };
}

/** A bend, valve or manhole, as against equipment that the line only leads to. */
export const isInLine = (solid: Body, pipe: Body): boolean =>
  solid.form === 'manhole' ||
  (solid.kind === 'fitting' &&
    (solid.form === 'bend' || solid.extentM <= Math.max(IN_LINE_WIDTHS * pipe.widthM, FITTING_REACH_M)));

function meetingOfRuns(a: Body, ofA: Straight, b: Body, ofB: Straight): Meeting | null {
  const reachM = Math.max(outerRadiusOf(ofA), outerRadiusOf(ofB)) + JOINT_M;
  if (approachOf(ofA, ofB).distanceM > reachM || runSideBySide(ofA, ofB)) return null;
  const at = endOnRun(a, ofA, ofB) ?? endOnRun(b, ofB, ofA);
  if (!at) return null;
  const endsHere = ({ from, to }: Straight) => Math.min(distance(from, at), distance(to, at)) <= 2 * reachM;
  return { at, evidence: endsHere(ofA) && endsHere(ofB) ? 'ends' : 'side' };
}

function touchOf(a: Body, b: Body): Vec3 | null {
  if (boundsGap(a.bounds, b.bounds) > JOINT_M) return null;
  const contact = contactBetween(a.shapes, b.shapes, JOINT_M);
  if (contact) return passThroughEachOther(a.shapes, b.shapes, contact.onA) ? null : contact.onA;
  const heldCentre = (inner: Body, outer: Body) =>
    isInsideAny(outer.shapes, centreOf(inner.bounds)) ? centreOf(inner.bounds) : null;
  return heldCentre(a, b) ?? heldCentre(b, a);
}

/** Parallel, and beside or inside each other for more than a diameter. */
export function runSideBySide(a: Straight, b: Straight): boolean {
  const [start, end] = sharedStretch(a, b);
  const diameterM = 2 * Math.max(outerRadiusOf(a), outerRadiusOf(b));
  return (end - start) * lengthOf(a) > diameterM && lineAngleRad(axisOf(a), axisOf(b)) <= LOOSE_ANGLE_RAD;
}

function endOnRun(body: Body, run: Straight, other: Straight): Vec3 | null {
  const end = [run.from, run.to].find((point) => isWithinStraight(other, point, JOINT_M + POINT_M));
  if (end || body.cuts.length === 0) return end ?? null;
  // Where a line is cut and goes straight on, the cut is a joint only if the centre lines meet there, as in a cross.
  // Otherwise a clash would come and go with the place where an exporter cut the pipe.
  const next = body.cutsBefore(approachOf(run, other).fractionA);
  const cuts = body.cuts.slice(Math.max(0, next - 1), next + 1).map((fraction) => pointOn(run, fraction));
  return (
    cuts.find((point) => distanceFromLine(other, point) <= JOINT_M && isWithinStraight(other, point, JOINT_M)) ?? null
  );
}

function endOnSolid(body: Body, run: Straight, other: Body): Vec3 | null {
  const lengthM = lengthOf(run);
  const middle = fractionAlong(run, centreOf(other.bounds));
  const reach = (distance(other.bounds.min, other.bounds.max) / 2 + JOINT_M) / lengthM;
  const cuts = body.cuts.slice(body.cutsBefore(middle - reach), body.cutsBefore(middle + reach));
  // A pipe ends in the hollow of a manhole or a cabinet, not in its wall.
  const endsInHollow = other.form === 'manhole' || other.form === 'cabinet';
  for (const fraction of [0, 1, ...cuts]) {
    const centre = pointOn(run, fraction);
    if (!holdsPoint(other.bounds, centre, outerRadiusOf(run) + JOINT_M)) continue;
    // A cut counts only where the line runs into the solid, not where it brushes past.
    const isEnd = fraction === 0 || fraction === 1;
    const face = isEnd ? stretchOf(run, fraction, fraction + (10 * POINT_M) / lengthM) : speckAt(centre);
    const touches = hasVertexAt(other.shapes, face) || contactBetween([face], other.shapes, JOINT_M);
    if (touches || isInsideAny(other.shapes, centre) || (endsInHollow && isInHull(other, centre))) return centre;
  }
  return null;
}

/** A fitting nearly always has one on the end of its pipe, which spares indexing its triangles. */
function hasVertexAt([shape]: readonly Shape[], face: Straight): boolean {
  if (shape.type !== 'mesh') return false;
  const { positions } = shape.triangles;
  const reachM = outerRadiusOf(face) + JOINT_M;
  for (let vertex = 0; vertex < Math.min(positions.length / 3, MOST_VERTICES_TRIED); vertex++) {
    const point = transformPoint(shape.placement, vertexAt(positions, vertex));
    if (distance(point, face.from) <= reachM && isWithinStraight(face, point, JOINT_M / 2)) return true;
  }
  return false;
}

const RECENT_HULL_POINTS = 100_000;
const hulls = new RecentCache<readonly Shape[], Convex>(RECENT_HULL_POINTS, ({ points }) => points.length / 3);

const verticesOf = (shapes: readonly Shape[]) => joinTriangles(shapes.map((shape) => tessellate(shape))).positions;

/** Within a body, or within what it encloses. */
export function isInHull(body: Body, point: Vec3): boolean {
  if (!holdsPoint(body.bounds, point, JOINT_M)) return false;
  const hull = hulls.get(body.shapes) ?? hulls.keep(body.shapes, Convex.ofPoints(verticesOf(body.shapes)));
  return convexDistance(hull, Convex.ofPoints(Float64Array.from(point)), JOINT_M) <= JOINT_M;
}
