import { cylinderOf, type Straight } from './shape.ts';
import { clamp, directionOf, distance, lerp, type Vec3 } from './vector.ts';

export interface Segment {
  readonly from: Vec3;
  readonly to: Vec3;
}

export const axisOf = ({ from, to }: Segment): Vec3 => directionOf(from, to);
export const lengthOf = ({ from, to }: Segment): number => distance(from, to);
export const pointOn = ({ from, to }: Segment, fraction: number): Vec3 => lerp(from, to, fraction);

/** How far the surface stands from the centre line at most. */
export const outerRadiusOf = (shape: Straight): number =>
  shape.type === 'cylinder' ? shape.radiusM : Math.hypot(shape.widthM, shape.heightM) / 2;

/** And at least. */
export const innerRadiusOf = (shape: Straight): number =>
  shape.type === 'cylinder' ? shape.radiusM : Math.min(shape.widthM, shape.heightM) / 2;

/** Where the foot of a point lies on the segment's line: 0 at `from`, 1 at `to`. */
export function fractionAlong({ from, to }: Segment, point: Vec3): number {
  const x = to[0] - from[0];
  const y = to[1] - from[1];
  const z = to[2] - from[2];
  return (
    ((point[0] - from[0]) * x + (point[1] - from[1]) * y + (point[2] - from[2]) * z) / (x * x + y * y + z * z || 1)
  );
}

export const nearestOn = (segment: Segment, point: Vec3): Vec3 =>
  pointOn(segment, clamp(fractionAlong(segment, point), 0, 1));

export function distanceFromLine(segment: Segment, point: Vec3): number {
  const { from, to } = segment;
  const fraction = fractionAlong(segment, point);
  const x = point[0] - from[0] - (to[0] - from[0]) * fraction;
  const y = point[1] - from[1] - (to[1] - from[1]) * fraction;
  const z = point[2] - from[2] - (to[2] - from[2]) * fraction;
  return Math.sqrt(x * x + y * y + z * z);
}

/** Each field is named: a spread gives copies layouts of their own, and code that meets many layouts runs slowly. */
export function withEnds<T extends Segment>(shape: T, from: Vec3, to: Vec3): T;
export function withEnds(shape: Straight | (Segment & { type?: undefined }), from: Vec3, to: Vec3) {
  if (shape.type === 'cylinder') return cylinderOf(from, to, shape.radiusM, shape.boreRadiusM);
  if (shape.type !== 'box') return { ...shape, from, to };
  return { type: 'box', from, to, across: shape.across, widthM: shape.widthM, heightM: shape.heightM };
}

export const stretchOf = <T extends Segment>(shape: T, fromFraction: number, toFraction: number): T =>
  withEnds(shape, pointOn(shape, fromFraction), pointOn(shape, toFraction));

/** The fractions of `a` that `b` lies beside. The first exceeds the second where there are none. */
export function sharedStretch(a: Segment, b: Segment): [number, number] {
  const first = fractionAlong(a, b.from);
  const second = fractionAlong(a, b.to);
  return [Math.max(0, Math.min(first, second)), Math.min(1, Math.max(first, second))];
}

export interface Approach {
  readonly fractionA: number;
  readonly fractionB: number;
  readonly distanceM: number;
}

/** Where two segments come nearest. */
export function approachOf(a: Segment, b: Segment, inPlan = false): Approach {
  const up = inPlan ? 0 : 1;
  const ux = a.to[0] - a.from[0];
  const uy = a.to[1] - a.from[1];
  const uz = (a.to[2] - a.from[2]) * up;
  const vx = b.to[0] - b.from[0];
  const vy = b.to[1] - b.from[1];
  const vz = (b.to[2] - b.from[2]) * up;
  const wx = a.from[0] - b.from[0];
  const wy = a.from[1] - b.from[1];
  const wz = (a.from[2] - b.from[2]) * up;
  const uu = ux * ux + uy * uy + uz * uz;
  const vv = vx * vx + vy * vy + vz * vz;
  const uv = ux * vx + uy * vy + uz * vz;
  const uw = ux * wx + uy * wy + uz * wz;
  const vw = vx * wx + vy * wy + vz * wz;
  // Through the common normal, since uu * vv - uv * uv loses all its digits on long runs that are nearly parallel.
  const nx = uy * vz - uz * vy;
  const ny = uz * vx - ux * vz;
  const nz = ux * vy - uy * vx;
  const nn = nx * nx + ny * ny + nz * nz;
  const onLine = nn > 0 ? (nx * (vy * wz - vz * wy) + ny * (vz * wx - vx * wz) + nz * (vx * wy - vy * wx)) / nn : 0;
  const fractionB = vv > 0 ? clamp((uv * clamp(onLine, 0, 1) + vw) / vv, 0, 1) : 0;
  const fractionA = uu > 0 ? clamp((uv * fractionB - uw) / uu, 0, 1) : 0;
  const x = wx + ux * fractionA - vx * fractionB;
  const y = wy + uy * fractionA - vy * fractionB;
  const z = wz + uz * fractionA - vz * fractionB;
  return { fractionA, fractionB, distanceM: Math.sqrt(x * x + y * y + z * z) };
}
