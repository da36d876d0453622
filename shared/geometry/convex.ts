import { axisOf, lengthOf } from './axis.ts';
import type { Straight, Triangles } from './shape.ts';
import { clamp, cross, lerp, levelAcross, type Vec3 } from './vector.ts';

const NO_POINTS = new Float64Array(0);
const ORIGIN: Vec3 = [0, 0, 0];
const furthest = new Float64Array(3);
const asked = new Float64Array(3);

/** A convex solid, known by its furthest point in each direction: a cylinder, a box, or the hull of some points. */
export class Convex {
  /** From 0, the whole solid, to 1, its core: a straight is worn down evenly, and a hull shrinks to its centre. */
  wear = 0;
  shift = ORIGIN;
  /** Of a triangle, once it has been asked for. */
  private longestSide = -1;

  private constructor(
    readonly type: 'cylinder' | 'box' | 'hull',
    readonly centre: Vec3,
    /** A straight's axis, then the two directions across it. */
    readonly axes: readonly Vec3[],
    readonly halvesM: Vec3,
    readonly points: Float64Array,
  ) {}

  static ofStraight(shape: Straight): Convex {
    const axis = axisOf(shape);
    const across = shape.type === 'box' ? shape.across : levelAcross(axis);
    const halfM = lengthOf(shape) / 2;
    const halvesM: Vec3 =
      shape.type === 'box' ? [halfM, shape.widthM / 2, shape.heightM / 2] : [halfM, shape.radiusM, shape.radiusM];
    return new Convex(
      shape.type,
      lerp(shape.from, shape.to, 0.5),
      [axis, across, cross(axis, across)],
      halvesM,
      NO_POINTS,
    );
  }

  static ofPoints(points: Float64Array): Convex {
    const sum: [number, number, number] = [0, 0, 0];
    for (let i = 0; i < points.length; i++) sum[i % 3] += (3 * points[i]) / points.length;
    return new Convex('hull', sum, [], ORIGIN, points);
  }

  /** For `setTriangle` to fill again and again. It has no centre, so it cannot be worn. */
  static triangle(): Convex {
    return new Convex('hull', ORIGIN, [], ORIGIN, new Float64Array(9));
  }

  setTriangle({ positions, indices }: Triangles, triangle: number): void {
    this.longestSide = -1;
    for (let corner = 0; corner < 3; corner++) {
      const at = 3 * indices[3 * triangle + corner];
      this.points[3 * corner] = positions[at];
      this.points[3 * corner + 1] = positions[at + 1];
      this.points[3 * corner + 2] = positions[at + 2];
    }
  }

  /** The radius of the largest ball in a straight. */
  get coreDepthM(): number {
    return Math.min(this.halvesM[0], this.halvesM[1], this.halvesM[2]);
  }

  /** Writes the point that lies furthest along a direction, or with a sign of -1 against it, to `out`, at `at`. */
  support(direction: Float64Array, sign: number, out: Float64Array, at: number): void {
    if (this.type === 'hull') this.supportOfHull(direction, sign, out, at);
    else this.supportOfStraight(direction, sign, out, at);
    if (this.shift === ORIGIN) return;
    for (let k = 0; k < 3; k++) out[at + k] += this.shift[k];
  }

  private supportOfHull(direction: Float64Array, sign: number, out: Float64Array, at: number): void {
    const { centre, points, wear } = this;
    const dx = sign * direction[0];
    const dy = sign * direction[1];
    const dz = sign * direction[2];
    let best = 0;
    let bestReach = 0;
    for (let i = 3; i < points.length; i += 3) {
      const reach = (points[i] - points[0]) * dx + (points[i + 1] - points[1]) * dy + (points[i + 2] - points[2]) * dz;
      if (reach > bestReach) {
        best = i;
        bestReach = reach;
      }
    }
    out[at] = points[best];
    out[at + 1] = points[best + 1];
    out[at + 2] = points[best + 2];
    if (wear !== 0) for (let k = 0; k < 3; k++) out[at + k] += (centre[k] - points[best + k]) * wear;
  }

  private supportOfStraight(direction: Float64Array, sign: number, out: Float64Array, at: number): void {
    const { centre, axes, halvesM, wear } = this;
    const dx = sign * direction[0];
    const dy = sign * direction[1];
    const dz = sign * direction[2];
    const wornM = wear === 0 ? 0 : wear * this.coreDepthM;
    const u = axes[0];
    const v = axes[1];
    const w = axes[2];
    const alongU = (u[0] * dx + u[1] * dy + u[2] * dz < 0 ? -1 : 1) * (halvesM[0] - wornM);
    let alongV = v[0] * dx + v[1] * dy + v[2] * dz;
    let alongW = w[0] * dx + w[1] * dy + w[2] * dz;
    if (this.type === 'box') {
      alongV = (alongV < 0 ? -1 : 1) * (halvesM[1] - wornM);
      alongW = (alongW < 0 ? -1 : 1) * (halvesM[2] - wornM);
    } else {
      const toRim = (halvesM[1] - wornM) / (Math.sqrt(alongV * alongV + alongW * alongW) || 1);
      alongV *= toRim;
      alongW *= toRim;
    }
    out[at] = centre[0] + (u[0] * alongU + v[0] * alongV + w[0] * alongW);
    out[at + 1] = centre[1] + (u[1] * alongU + v[1] * alongV + w[1] * alongW);
    out[at + 2] = centre[2] + (u[2] * alongU + v[2] * alongV + w[2] * alongW);
  }

  /** How far the solid reaches past `origin` along the unit vector. */
  reachFrom(origin: Vec3, direction: Vec3): number {
    for (let k = 0; k < 3; k++) asked[k] = direction[k];
    this.support(asked, 1, furthest, 0);
    return (
      (furthest[0] - origin[0]) * asked[0] + (furthest[1] - origin[1]) * asked[1] + (furthest[2] - origin[2]) * asked[2]
    );
  }

  /** Writes a direction from a straight or a triangle towards a point. Any direction gives a true bound; a good one gives a tight one. */
  aimAt(point: Float64Array, inPlan: boolean, out: Float64Array): void {
    if (this.type === 'hull') {
      this.aimFromLongestSide(point, inPlan ? 0 : 1, out);
      return;
    }
    out[0] = point[0] - this.centre[0];
    out[1] = point[1] - this.centre[1];
    out[2] = inPlan ? 0 : point[2] - this.centre[2];
    for (let k = 0; k < (this.type === 'box' ? 3 : 1); k++) {
      const axis = this.axes[k];
      const up = inPlan ? 0 : axis[2];
      const squared = axis[0] * axis[0] + axis[1] * axis[1] + up * up;
      if (squared < 1e-6) continue;
      const along = clamp(
        (out[0] * axis[0] + out[1] * axis[1] + out[2] * up) / squared,
        -this.halvesM[k],
        this.halvesM[k],
      );
      out[0] -= axis[0] * along;
      out[1] -= axis[1] * along;
      out[2] -= up * along;
    }
  }

  private aimFromLongestSide(point: Float64Array, up: number, out: Float64Array): void {
    const corners = this.points;
    if (this.longestSide < 0) this.longestSide = longestSideOf(corners, up);
    const from = this.longestSide;
    const to = from === 6 ? 0 : from + 3;
    const x = corners[to] - corners[from];
    const y = corners[to + 1] - corners[from + 1];
    const z = (corners[to + 2] - corners[from + 2]) * up;
    const px = point[0] - corners[from];
    const py = point[1] - corners[from + 1];
    const pz = (point[2] - corners[from + 2]) * up;
    const along = clamp((px * x + py * y + pz * z) / (x * x + y * y + z * z || 1), 0, 1);
    out[0] = px - x * along;
    out[1] = py - y * along;
    out[2] = pz - z * along;
  }
}

/** The place in `corners` at which it starts. */
function longestSideOf(corners: Float64Array, up: number): number {
  let longest = 0;
  let longestSquared = -1;
  for (let from = 0; from < 9; from += 3) {
    const to = from === 6 ? 0 : from + 3;
    const x = corners[to] - corners[from];
    const y = corners[to + 1] - corners[from + 1];
    const z = (corners[to + 2] - corners[from + 2]) * up;
    if (x * x + y * y + z * z <= longestSquared) continue;
    longestSquared = x * x + y * y + z * z;
    longest = from;
  }
  return longest;
}
