import { approachOf, axisOf, pointOn, type Segment, stretchOf } from '../geometry/axis.ts';
import { boundsOf, boundsOfShape, centreOf, paddedBox } from '../geometry/bounds.ts';
import { clustersOf } from '../geometry/clusters.ts';
import { dice } from '../geometry/dice.ts';
import { planGapBetween } from '../geometry/gap.ts';
import { planDirectionAt } from '../geometry/plan-direction.ts';
import { isStraight, type Shape, type Straight } from '../geometry/shape.ts';
import { shapesNear } from '../geometry/shape-pairs.ts';
import { JOINT_M, LOOSE_ANGLE_RAD, POINT_M } from '../geometry/tolerances.ts';
import {
  add,
  addScaled,
  atHeight,
  cross,
  planDirection,
  planDistance,
  scale,
  subtract,
  type Vec3,
} from '../geometry/vector.ts';
import { OTHER_PLACE_M, PLACE_CELL_M } from '../model/thresholds.ts';
import type { Body, Stretch } from '../network/body.ts';
import { isRiser } from '../site/directions.ts';
import { type Levels, levelsOfRun, passagesOf } from '../site/levels.ts';

const SHORT_LENGTH_M = 5;
/** A line that stays over a solid for more than this many of its widths may lie along it. */
const ALONG_WIDTHS = 2;

/** One of two things that cross, at that place. */
export interface Passer {
  readonly stretch: Stretch;
  readonly levels: Levels;
  /** Half way between its top and its bottom. */
  readonly at: Vec3;
  /** As much of it as the gap is measured from. */
  readonly shapes: readonly Shape[];
  /** Set where it is a straight run. */
  readonly run?: Straight;
}

/** Where a centre line crosses another, or passes over or under a solid. Several may make one crossing. */
export interface Meeting {
  readonly a: Passer;
  readonly b: Passer;
  /** Of the angle between them in plan. */
  readonly sine: number;
  /** Both are centre lines, so the point is exact. */
  readonly isAxial: boolean;
}

/** A length of centre line: a run's own, a way through a fitting, or one laid through a mesh. */
interface Axis extends Segment {
  readonly run?: Straight;
  readonly cells?: readonly Shape[];
}

export function meetingsOf(a: Stretch, b: Stretch): Meeting[] {
  const [ofA, ofB] = [axesOf(a), axesOf(b)];
  if (ofA && ofB) return ofA.flatMap((one) => ofB.flatMap((other) => axial(a, one, b, other) ?? []));
  if (ofB) return ofB.flatMap((axis) => overSolid(b, axis, a)).map((met) => ({ ...met, a: met.b, b: met.a }));
  return (ofA ?? axesThroughMesh(a, b)).flatMap((axis) => overSolid(a, axis, b));
}

/** Null for what has no centre line. */
function axesOf({ body, shapes }: Stretch): Axis[] | null {
  const isLevel = (axis: Axis) => planDistance(axis.from, axis.to) > POINT_M && !isRiser(axisOf(axis));
  if (body.kind === 'pipe' && shapes.every(isStraight))
    return shapes.map((run) => ({ from: run.from, to: run.to, run })).filter(isLevel);
  const isManhole = body.form === 'manhole';
  if (!isManhole && (body.kind !== 'fitting' || body.isContainer)) return null;
  const ends = body.joints.map(({ at }) => at);
  const hub = isManhole ? centreOf(body.bounds) : scale(ends.reduce(add, [0, 0, 0]), 1 / ends.length);
  return ends.map((to) => ({ from: atHeight(hub, to[2]), to })).filter(isLevel);
}

/** A short centre line at each place where a mesh lies over or under another. */
function axesThroughMesh(own: Stretch, other: Stretch): Axis[] {
  if (!planGapBetween(own.shapes, other.shapes, POINT_M)) return [];
  const over = dice(
    own.shapes,
    PLACE_CELL_M,
    (cell) => shapesNear(other.shapes, cell, POINT_M, true).length > 0,
  ).filter((cell) => planGapBetween([cell], other.shapes, POINT_M));
  return clustersOf(over, (cell) => paddedBox(boundsOfShape(cell), PLACE_CELL_M, OTHER_PLACE_M)).flatMap((cells) => {
    const bounds = boundsOf(cells);
    const [centre, reachM] = [centreOf(bounds), planDistance(bounds.min, bounds.max) / 2];
    const way = wayThrough(own.body) ?? planDirectionAt(own.shapes, centre) ?? [1, 0, 0];
    return { from: addScaled(centre, way, -reachM), to: addScaled(centre, way, reachM), cells };
  });
}

/** A short length of trench may be as wide as it is long, but the next length tells which way it runs. */
function wayThrough(body: Body): Vec3 | null {
  const next = body.joints.find(({ to }) => to.form === body.form && to.extentM < SHORT_LENGTH_M)?.to;
  if (!next || body.extentM > SHORT_LENGTH_M) return null;
  const [from, to] = [centreOf(body.bounds), centreOf(next.bounds)];
  return planDistance(from, to) > JOINT_M ? planDirection(subtract(to, from)) : null;
}

const sineBetween = (a: Vec3, b: Vec3): number => Math.abs(cross(planDirection(a), planDirection(b))[2]);

const passerOf = (stretch: Stretch, [east, north]: Vec3, levels: Levels, shapes: readonly Shape[]): Passer => ({
  stretch,
  levels,
  at: [east, north, (levels.top + levels.bottom) / 2],
  shapes,
});

function passerOn(stretch: Stretch, axis: Axis, point: Vec3): Passer {
  const { run, cells = stretch.shapes } = axis;
  if (run) return { ...passerOf(stretch, point, levelsOfRun(run, stretch.body.partNearest(point), point), [run]), run };
  const { min, max } = boundsOf(cells);
  const [levels = { top: max[2], bottom: min[2], invert: null }] = passagesOf({ from: point, to: point }, cells);
  return passerOf(stretch, point, levels, cells);
}

/** A run has its levels at any point along it. */
export const movedTo = (passer: Passer, point: Vec3): Passer =>
  passer.run ? passerOn(passer.stretch, { ...passer.run, run: passer.run }, point) : passer;

function axial(a: Stretch, ofA: Axis, b: Stretch, ofB: Axis): Meeting | null {
  const { fractionA, fractionB, distanceM } = approachOf(ofA, ofB, true);
  const sine = sineBetween(axisOf(ofA), axisOf(ofB));
  const isThrough = [fractionA, fractionB].every((fraction) => fraction > 0 && fraction < 1);
  // Lengths that are joined may leave a crack between them, and a line may pass just there.
  if (distanceM > JOINT_M / 2 || sine < (isThrough ? POINT_M ** 0.5 : Math.sin(LOOSE_ANGLE_RAD))) return null;
  const [onA, onB] = [pointOn(ofA, fractionA), pointOn(ofB, fractionB)];
  return { a: passerOn(a, ofA, onA), b: passerOn(b, ofB, onB), sine, isAxial: true };
}

function overSolid(line: Stretch, axis: Axis, solid: Stretch): Meeting[] {
  const lengthM = planDistance(axis.from, axis.to);
  const margin = (OTHER_PLACE_M + line.body.widthM) / lengthM;
  return passagesOf(axis, solid.shapes).flatMap(({ start, end, ...levels }) => {
    const point = pointOn(axis, (start + end) / 2);
    const known = wayThrough(solid.body);
    const way = known ?? planDirectionAt(solid.shapes, point, 0.5);
    const seen = way ? sineBetween(axisOf(axis), way) : 1;
    const seemsAlong = seen < Math.sin(LOOSE_ANGLE_RAD);
    // At a mesh's end its edges lie across it, so a short passage is a crossing whatever they say.
    if (seemsAlong && (known || (end - start) * lengthM > ALONG_WIDTHS * solid.body.widthM)) return [];
    const sine = seemsAlong ? 1 : seen;
    const whole = passerOn(line, axis, point);
    // A curved solid may come nearer to the run elsewhere.
    const near = axis.run && stretchOf(axis.run, Math.max(0, start - margin), Math.min(1, end + margin));
    const a = near ? { ...whole, shapes: [near] } : whole;
    return { a, b: passerOf(solid, point, levels, solid.shapes), sine, isAxial: false };
  });
}
