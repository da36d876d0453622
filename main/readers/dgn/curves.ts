import { WELD_M } from '../../../shared/geometry/tolerances.ts';
import { addScaled, directionOf, distance, length, lerp, type Vec3 } from '../../../shared/geometry/vector.ts';
import { type Arc, arcPoints, splinePoints } from '../cad/curves.ts';
import { type DgnRecord, type Tracer, TYPE } from './drawing.ts';
import { splineCurvePoints } from './splines.ts';

/** A hundred times round the earth: any coordinate beyond it is damage. */
const FARTHEST_M = 4e9;

export const isSound = (point: Vec3): boolean =>
  Math.abs(point[0]) + Math.abs(point[1]) + Math.abs(point[2]) < FARTHEST_M;

/** The curve as a polyline, which repeats its first point if it is closed. Null where it is no curve, or a damaged one. */
export function trace(record: DgnRecord, tracer: Tracer): Vec3[] | null {
  const points = pointsOf(record, tracer);
  if (!points?.every(isSound)) return null;
  tracer.spend(points.length);
  return points;
}

function pointsOf(record: DgnRecord, tracer: Tracer): Vec3[] | null {
  const { fields } = tracer;
  switch (record.type) {
    case TYPE.line:
    case TYPE.lineString:
      return fields.points(record);
    case TYPE.shape:
      return closed(fields.points(record));
    case TYPE.arc:
    case TYPE.ellipse:
      return pointsOnArc(fields.arc(record));
    case TYPE.curve:
      return curveThrough(fields.points(record), tracer);
    case TYPE.splineCurve:
      return splineCurvePoints(record, tracer);
    case TYPE.complexChain:
    case TYPE.complexShape: {
      const links = record.children.filter(({ type }) => type !== TYPE.tag).map((child) => trace(child, tracer));
      if (!links.every((link) => link !== null)) return null;
      return record.type === TYPE.complexShape ? closed(joinEnds(links)) : joinEnds(links);
    }
    default:
      return null;
  }
}

export function pointsOnArc(arc: Arc): Vec3[] | null {
  const isSized = length(arc.u) + length(arc.v) < FARTHEST_M;
  // Rounding can leave a full turn a little over or under.
  const isWhole = Math.abs(arc.sweepRad) > 2 * Math.PI - 1e-9;
  return isSized ? arcPoints(isWhole ? { ...arc, sweepRad: Math.sign(arc.sweepRad) * 2 * Math.PI } : arc) : null;
}

export const isClosed = (points: readonly Vec3[]): boolean =>
  points.length > 3 && distance(points[0], points[points.length - 1]) <= WELD_M;

const closed = (points: Vec3[]): Vec3[] => (points.length === 0 || isClosed(points) ? points : [...points, points[0]]);

/** A link may be stored back to front. MicroStation bridges a gap between two links with a straight line. */
export function joinEnds(allLinks: readonly (readonly Vec3[])[]): Vec3[] {
  const links = allLinks.filter((link) => link.length > 0);
  const gapTo = (link: readonly Vec3[], point: Vec3) =>
    [link[0], link[link.length - 1]].map((end) => distance(end, point));
  const points = [...(links[0] ?? [])];
  if (links.length > 1) {
    const [fromStart, fromEnd] = [points[0], points[points.length - 1]].map((end) => Math.min(...gapTo(links[1], end)));
    if (fromStart + WELD_M < fromEnd) points.reverse();
  }
  for (const link of links.slice(1)) {
    const [toStart, toEnd] = gapTo(link, points[points.length - 1]);
    const onward = toEnd + WELD_M < toStart ? link.toReversed() : link;
    for (let i = Math.min(toStart, toEnd) <= WELD_M ? 1 : 0; i < onward.length; i++) points.push(onward[i]);
  }
  return points;
}

/** An Akima curve. The two points at each end only steer it. */
function curveThrough(points: readonly Vec3[], tracer: Tracer): Vec3[] | null {
  if (points.length < 6) return null;
  const slopes = points.slice(1).map((point, i) => directionOf(points[i], point));
  const tangentAt = (i: number): Vec3 => {
    const along = (k: number) => {
      const [before, after] = [
        Math.abs(slopes[i - 1][k] - slopes[i - 2][k]),
        Math.abs(slopes[i + 1][k] - slopes[i][k]),
      ];
      const share = before + after > 1e-12 ? before / (before + after) : 0.5;
      return slopes[i - 1][k] + share * (slopes[i][k] - slopes[i - 1][k]);
    };
    return [along(0), along(1), along(2)];
  };
  const curve = [points[2]];
  for (let i = 2; i < points.length - 3; i++) {
    const [from, to] = [points[i], points[i + 1]];
    const reach = distance(from, to) / 3;
    const poles = [from, addScaled(from, tangentAt(i), reach), addScaled(to, tangentAt(i + 1), -reach), to];
    const span = splinePoints({ degree: 3, poles, knots: [0, 0, 0, 0, 1, 1, 1, 1] }) ?? [];
    tracer.spend(span.length);
    curve.push(...span.slice(1));
  }
  return curve;
}

/** The same polyline in `count` points, evenly spread over its own. */
export function resample(points: readonly Vec3[], count: number): readonly Vec3[] {
  if (points.length === count) return points;
  const last = points.length - 1;
  return Array.from({ length: count }, (_, i) => {
    const place = (i * last) / (count - 1);
    const before = Math.floor(place);
    return lerp(points[before], points[Math.min(last, before + 1)], place - before);
  });
}
