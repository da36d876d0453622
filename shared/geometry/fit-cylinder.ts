import { type Axes, fitToleranceM, inFrame, isWhole } from './fit-frame.ts';
import { type Cylinder, cylinderOf, type Triangles } from './shape.ts';
import { FIT_SAG_M } from './tolerances.ts';
import { vertexAt } from './triangles.ts';
import { addScaled, cross, directionOf, lerp, levelAcross, type Vec3 } from './vector.ts';

/** The widest angle that one flat side may span, with room for uneven spacing. */
const widestSideRad = (sides: number): number => (1.05 * 2 * Math.PI) / sides;

function axesAbout(axis: Vec3): Axes {
  const across = levelAcross(axis);
  return [across, cross(axis, across), axis];
}

/** The cylinder or tube roughly along `guess` whose wall the triangles cover, or null. */
export function fitCylinder(triangles: Triangles, guess: Vec3, isPipe: boolean): Cylinder | null {
  const { positions } = triangles;
  const origin = vertexAt(positions, 0);
  const axes = axesAbout(guess);
  const { local, min, max } = inFrame(positions, origin, axes);
  const slackM = Math.min((max[2] - min[2]) / 4, (max[0] - min[0]) / 10);
  const [from, to] = [min[2], max[2]].map((end) => {
    const centre = rimCentre(local, positions.length, end, slackM);
    return centre && addScaled(addScaled(addScaled(origin, axes[0], centre[0]), axes[1], centre[1]), guess, end);
  });
  if (!from || !to) return null;
  const middle = lerp(from, to, 0.5);
  // The line between the rims is the surer axis of a long pipe, and a face's normal that of a disc.
  return fitAbout(triangles, middle, directionOf(from, to), isPipe) ?? fitAbout(triangles, middle, guess, isPipe);
}

/** The centre of the circle through three outermost vertices among those at one end. */
function rimCentre(local: Float64Array, count: number, end: number, slackM: number): [number, number] | null {
  const rim: number[] = [];
  for (let i = 0; i < count; i += 3) if (Math.abs(local[i + 2] - end) <= slackM) rim.push(i);
  if (rim.length < 6) return null;
  const farthest = (from: number, normalX?: number, normalY = 0) => {
    let best = from;
    let bestReach = 0;
    for (const i of rim) {
      const x = local[i] - local[from];
      const y = local[i + 1] - local[from + 1];
      const reach = normalX === undefined ? x * x + y * y : Math.abs(x * normalX + y * normalY);
      if (reach > bestReach) {
        best = i;
        bestReach = reach;
      }
    }
    return best;
  };
  const a = farthest(rim[0]);
  const b = farthest(a);
  const [bx, by] = [local[b] - local[a], local[b + 1] - local[a + 1]];
  const c = farthest(a, -by, bx);
  const [cx, cy] = [local[c] - local[a], local[c + 1] - local[a + 1]];
  const twiceCross = 2 * (bx * cy - by * cx);
  if (twiceCross === 0) return null;
  const [bSq, cSq] = [bx * bx + by * by, cx * cx + cy * cy];
  return [local[a] + (cy * bSq - by * cSq) / twiceCross, local[a + 1] + (bx * cSq - cx * bSq) / twiceCross];
}

function fitAbout({ positions, indices }: Triangles, middle: Vec3, axis: Vec3, isPipe: boolean): Cylinder | null {
  const { local: polar, min, max } = inFrame(positions, middle, axesAbout(axis));
  const [start, end] = [min[2], max[2]];
  let outerM = 0;
  for (let i = 0; i < positions.length; i += 3) {
    const radiusM = Math.sqrt(polar[i] ** 2 + polar[i + 1] ** 2);
    polar[i + 1] = Math.atan2(polar[i + 1], polar[i]);
    polar[i] = radiusM;
    if (radiusM > outerM) outerM = radiusM;
  }
  const toleranceM = Math.min(fitToleranceM(outerM), (end - start) / 4);
  if (!(toleranceM > 0)) return null;

  const fewestSides = isPipe ? 6 : outerM * (1 - Math.cos(Math.PI / 8)) < FIT_SAG_M ? 8 : 11;
  const outer = new Wall(polar, outerM, toleranceM, widestSideRad(fewestSides));
  let bore: Wall | undefined;
  let isCapped = false;
  for (let i = 0; i < indices.length; i += 3) {
    const a = indices[i] * 3;
    const b = indices[i + 1] * 3;
    const c = indices[i + 2] * 3;
    const low = Math.min(polar[a + 2], polar[b + 2], polar[c + 2]);
    const high = Math.max(polar[a + 2], polar[b + 2], polar[c + 2]);
    if (high - start <= toleranceM || end - low <= toleranceM) {
      isCapped ||= coversAxis(polar, a, b, c, toleranceM);
    } else if (!outer.take(a, b, c)) {
      bore ??= new Wall(polar, polar[a], toleranceM, widestSideRad(6));
      if (!bore.take(a, b, c) && !isPipe) return null;
    }
  }
  if (!outer.isComplete(end - start)) return null;
  const hasBore = bore?.isComplete(end - start) ?? false;
  if (bore && !hasBore && !isPipe) return null;
  const boreRadiusM = bore && hasBore && !isCapped ? bore.radiusM : 0;
  return cylinderOf(addScaled(middle, axis, start), addScaled(middle, axis, end), outer.radiusM, boreRadiusM);
}

/** The turn from one angle to another, the short way round. */
function turnRad(from: number, to: number): number {
  const turn = to - from;
  return turn > Math.PI ? turn - 2 * Math.PI : turn < -Math.PI ? turn + 2 * Math.PI : turn;
}

function coversAxis(polar: Float64Array, a: number, b: number, c: number, toleranceM: number): boolean {
  if (Math.min(polar[a], polar[b], polar[c]) <= toleranceM) return true;
  const ab = turnRad(polar[a + 1], polar[b + 1]);
  const bc = turnRad(polar[b + 1], polar[c + 1]);
  const ca = turnRad(polar[c + 1], polar[a + 1]);
  return Math.abs(ab + bc + ca) > Math.PI || Math.max(Math.abs(ab), Math.abs(bc), Math.abs(ca)) > 0.99 * Math.PI;
}

/** Gathers the triangles at one radius, unrolled. `polar` holds radius, angle and height of each vertex. */
class Wall {
  private areaRadM = 0;
  private radiusSumM = 0;
  private count = 0;
  /** One bit for each sixth of the circle that holds a triangle. */
  private sectors = 0;

  constructor(
    private readonly polar: Float64Array,
    private readonly nearM: number,
    private readonly toleranceM: number,
    private readonly widestRad: number,
  ) {}

  get radiusM(): number {
    return this.radiusSumM / this.count;
  }

  take(a: number, b: number, c: number): boolean {
    const { polar, nearM } = this;
    const offM = Math.max(Math.abs(polar[a] - nearM), Math.abs(polar[b] - nearM), Math.abs(polar[c] - nearM));
    const ab = turnRad(polar[a + 1], polar[b + 1]);
    const ac = turnRad(polar[a + 1], polar[c + 1]);
    if (offM > this.toleranceM || Math.max(0, ab, ac) - Math.min(0, ab, ac) > this.widestRad) return false;
    this.areaRadM += Math.abs(ab * (polar[c + 2] - polar[a + 2]) - ac * (polar[b + 2] - polar[a + 2])) / 2;
    this.radiusSumM += polar[a] + polar[b] + polar[c];
    this.count += 3;
    this.sectors |= 1 << (Math.floor((polar[a + 1] + (ab + ac) / 3) * (3 / Math.PI) + 6) % 6);
    return true;
  }

  /** A mitre, a notch or a gap shortens the wall's mean length. */
  isComplete(lengthM: number): boolean {
    return this.sectors === 0b111111 && isWhole(this.areaRadM / (2 * Math.PI), lengthM, this.toleranceM);
  }
}
