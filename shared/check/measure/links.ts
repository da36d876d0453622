import { axisOf, fractionAlong, lengthOf, stretchOf } from '../../geometry/axis.ts';
import { boundsOfShape } from '../../geometry/bounds.ts';
import { Convex } from '../../geometry/convex.ts';
import { type Gap, gapBetween, planGapBetween } from '../../geometry/gap.ts';
import type { Shape, Straight } from '../../geometry/shape.ts';
import { surfaceOf } from '../../geometry/surface.ts';
import { LOOSE_ANGLE_RAD, POINT_M, SAME_SURFACE_M } from '../../geometry/tolerances.ts';
import { vertexAt } from '../../geometry/triangles.ts';
import { addScaled, lineAngleRad, scale, type Vec3 } from '../../geometry/vector.ts';

/** A link this little longer than the gap is as good as the shortest. */
const TIE_M = SAME_SURFACE_M / 20;

/** Where a run keeps its distance all along, the link goes in the middle of the stretch that the two share. */
export function centred(gap: Gap, a: readonly Shape[], b: readonly Shape[], inPlan: boolean): Gap {
  const measure = inPlan ? planGapBetween : gapBetween;
  const fromMiddleOf = (shapes: readonly Shape[], others: readonly Shape[]): Gap | null => {
    const [run] = shapes;
    if (shapes.length > 1 || others.length > 1 || run.type === 'mesh') return null;
    // Two round pipes keep their distance only if they are parallel.
    const [other] = others;
    if (
      run.type === 'cylinder' &&
      other.type === 'cylinder' &&
      lineAngleRad(axisOf(run), axisOf(other)) > LOOSE_ANGLE_RAD &&
      !inPlan
    )
      return null;
    const middle = middleBeside(run, other);
    return middle === null
      ? null
      : measure([stretchOf(run, middle, middle + (10 * POINT_M) / lengthOf(run))], others, gap.distanceM + TIE_M);
  };
  const ofA = fromMiddleOf(a, b);
  if (ofA) return { ...ofA, distanceM: gap.distanceM };
  const ofB = fromMiddleOf(b, a);
  return ofB ? { distanceM: gap.distanceM, onA: ofB.onB, onB: ofB.onA } : gap;
}

function middleBeside(run: Straight, other: Shape): number | null {
  let [first, last] = [Infinity, -Infinity];
  const take = (point: Vec3) => {
    const fraction = fractionAlong(run, point);
    [first, last] = [Math.min(first, fraction), Math.max(last, fraction)];
  };
  if (other.type === 'cylinder') {
    take(other.from);
    take(other.to);
  } else if (other.type === 'box') {
    const [convex, axis] = [Convex.ofStraight(other), axisOf(run)];
    for (const way of [axis, scale(axis, -1)])
      take(addScaled(convex.centre, way, convex.reachFrom(convex.centre, way)));
  } else {
    const { positions } = surfaceOf(other);
    // Enough of a large mesh's vertices to find its extent.
    const step = Math.ceil(positions.length / 3000);
    for (let vertex = 0; vertex < positions.length / 3; vertex += step) take(vertexAt(positions, vertex));
  }
  const [start, end] = [Math.max(0, first), Math.min(1, last)];
  return start < end ? (start + end) / 2 : null;
}

/** A link in plan, at the height of whichever side has the less doubtful one. */
export function levelLink({ onA, onB }: Gap, a: readonly Shape[], b: readonly Shape[]): [Vec3, Vec3] {
  const heightOf = (shape: Shape) => boundsOfShape(shape).max[2] - boundsOfShape(shape).min[2];
  const isAUpright = a[0].type !== 'mesh' && Math.abs(a[0].to[2] - a[0].from[2]) > 0.7 * lengthOf(a[0]);
  const z = isAUpright && heightOf(b[0]) < heightOf(a[0]) ? onB[2] : onA[2];
  return [
    [onA[0], onA[1], z],
    [onB[0], onB[1], z],
  ];
}
