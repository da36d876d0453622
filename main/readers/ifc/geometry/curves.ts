import { CHORD_SAG_M } from '../../../../shared/geometry/tolerances.ts';
import { vertexAt } from '../../../../shared/geometry/triangles.ts';
import {
  add,
  addScaled,
  cross,
  dot,
  FULL_TURN_RAD,
  length,
  lerp,
  normalize,
  scale,
  subtract,
  type Vec3,
} from '../../../../shared/geometry/vector.ts';
import { MAX_CURVE_POINTS } from '../../../limits.ts';
import { arcPoints, splinePoints, withoutRepeats } from '../../cad/curves.ts';
import { brokenRecord, deeper, Unreadable } from '../unreadable.ts';
import { alignmentPoints } from './alignment.ts';
import {
  anglesRad,
  axisPlacement,
  columnOf,
  direction,
  EAST,
  type Geometry,
  point,
  pointList,
  sizeM,
} from './primitives.ts';

/** Where a curve is cut: at a point, or at a value of its parameter. */
type Trim = Vec3 | number;

/** A bounded curve as a polyline, which repeats its first point if it is closed. Null for a kind that is not read here. */
export function curvePoints(geometry: Geometry, id: number, depth = 0): Vec3[] | null {
  const { file } = geometry;
  switch (file.type(id)) {
    case '':
      throw brokenRecord(id);
    case 'IFCPOLYLINE':
      return file.refs(id, 0).map((ref) => point(geometry, ref));
    case 'IFCINDEXEDPOLYCURVE':
      return indexedCurve(geometry, id);
    case 'IFCCIRCLE':
    case 'IFCELLIPSE':
      return trimmed(geometry, id, 0, 0, true);
    case 'IFCTRIMMEDCURVE':
      return trimmed(geometry, file.ref(id, 0), trimOf(geometry, id, 1), trimOf(geometry, id, 2), !file.isFalse(id, 3));
    case 'IFCCOMPOSITECURVE':
    case 'IFC2DCOMPOSITECURVE':
      return compositeCurve(geometry, id, deeper(depth));
    case 'IFCBSPLINECURVEWITHKNOTS':
    case 'IFCRATIONALBSPLINECURVEWITHKNOTS':
      return spline(geometry, id);
    case 'IFCGRADIENTCURVE':
    case 'IFCSEGMENTEDREFERENCECURVE':
    case 'IFCOFFSETCURVEBYDISTANCES':
      return alignmentPoints(geometry, id, Number.NaN, Number.NaN);
    default:
      return null;
  }
}

/** The path of a sweep, whose attributes 3 and 4 may cut it short. */
export function directrixPoints(geometry: Geometry, sweep: number, curve: number): Vec3[] | null {
  const { file, unitM } = geometry;
  const [start, end] = [file.number(sweep, 3), file.number(sweep, 4)];
  const type = file.type(curve);
  if (isAlignment(geometry, curve)) return withoutRepeats(alignmentPoints(geometry, curve, start * unitM, end * unitM));
  const isCut = /^IFC(LINE|CIRCLE|ELLIPSE)$/.test(type) && Number.isFinite(start + end);
  const points = isCut ? trimmed(geometry, curve, start, end, true) : curvePoints(geometry, curve);
  if (!points) return null;
  // A polyline's parameter counts its legs, but many exporters write 0 to 1, or its length, for the whole of it.
  const isWhole = !(start >= 0 && start < end && end <= points.length - 1) || (start === 0 && end === 1);
  if (type !== 'IFCPOLYLINE' || isWhole || Math.abs(lengthOf(points) / unitM - end) < 1e-3 * end)
    return withoutRepeats(points);
  const at = (value: number) => lerp(points[Math.floor(value)], points[Math.ceil(value)], value % 1);
  return withoutRepeats([at(start), ...points.slice(Math.ceil(start), Math.floor(end) + 1), at(end)]);
}

/** The polyline with each corner rounded, by less where its legs are too short. */
export function filleted(path: readonly Vec3[], radiusM: number): Vec3[] {
  const rounded = path.flatMap((corner, i) => {
    if (i === 0 || i === path.length - 1) return [corner];
    const [back, on] = [subtract(path[i - 1], corner), subtract(path[i + 1], corner)];
    const inwards = add(normalize(back), normalize(on));
    const halfRad = Math.acos(Math.min(1, length(inwards) / 2));
    const roomM = Math.min(length(back) / (i > 1 ? 2 : 1), length(on) / (i < path.length - 2 ? 2 : 1));
    const reachM = Math.min(radiusM / Math.tan(halfRad), roomM);
    const middle = addScaled(corner, normalize(inwards), reachM * Math.tan(Math.PI / 4 - halfRad / 2));
    return arcThrough(addScaled(corner, normalize(back), reachM), middle, addScaled(corner, normalize(on), reachM));
  });
  return withoutRepeats(rounded);
}

const lengthOf = (points: readonly Vec3[]): number =>
  points.reduce((sum, to, i) => (i === 0 ? 0 : sum + length(subtract(to, points[i - 1]))), 0);

function isAlignment({ file }: Geometry, curve: number): boolean {
  const type = file.type(curve);
  if (type === 'IFCCOMPOSITECURVE') return file.type(file.refs(curve, 0)[0] ?? 0) === 'IFCCURVESEGMENT';
  return /^IFC(GRADIENTCURVE|SEGMENTEDREFERENCECURVE|OFFSETCURVEBYDISTANCES)$/.test(type);
}

function compositeCurve(geometry: Geometry, id: number, depth: number): Vec3[] | null {
  const { file } = geometry;
  if (isAlignment(geometry, id)) return alignmentPoints(geometry, id, Number.NaN, Number.NaN);
  const pieces: Vec3[][] = [];
  let count = 0;
  for (const segment of file.refs(id, 0)) {
    const points = curvePoints(geometry, file.ref(segment, 2), depth);
    if (!points) return null;
    count += points.length;
    if (points.length < 2) throw brokenRecord(segment);
    if (count > MAX_CURVE_POINTS) throw new Unreadable({ en: 'its curve has too many points', zh: '其曲线的点数过多' });
    pieces.push(file.isFalse(segment, 1) ? points.reverse() : points);
  }
  // Exporters get the sense of a piece wrong more often than its ends.
  const gap = (a: Vec3, b: Vec3) => length(subtract(a, b));
  for (let i = 1; i < pieces.length; i++) {
    const [before, piece] = [pieces[i - 1], pieces[i]];
    const gapTo = (end: Vec3) => Math.min(gap(end, piece[0]), gap(end, piece[piece.length - 1]));
    if (i === 1 && gapTo(before[0]) < gapTo(before[before.length - 1]) - CHORD_SAG_M) before.reverse();
    const end = before[before.length - 1];
    if (gapTo(end) < gap(end, piece[0]) - CHORD_SAG_M) piece.reverse();
  }
  return pieces.flat();
}

function indexedCurve(geometry: Geometry, id: number): Vec3[] {
  const positions = pointList(geometry, geometry.file.ref(id, 0));
  const points = Array.from({ length: positions.length / 3 }, (_, i) => vertexAt(positions, i));
  const segments = geometry.file.items(id, 1).filter(({ values }) => values.length > 0);
  if (segments.length === 0) return points;
  return segments.flatMap(({ type, values }) => {
    const through = values.map((number) => points[number - 1]);
    if (through.some((vertex) => !vertex)) throw brokenRecord(id);
    return type === 'IFCARCINDEX' && through.length === 3 ? arcThrough(through[0], through[1], through[2]) : through;
  });
}

function arcThrough(from: Vec3, via: Vec3, to: Vec3): Vec3[] {
  const [a, b] = [subtract(via, from), subtract(to, from)];
  const normal = cross(a, b);
  if (length(normal) <= 1e-9 * length(a) * length(b)) return [from, via, to];
  const towardsCentre = add(scale(cross(normal, a), dot(b, b)), scale(cross(b, normal), dot(a, a)));
  const u = scale(towardsCentre, -0.5 / dot(normal, normal));
  const v = cross(normalize(normal), u);
  const end = add(b, u);
  const sweepRad = (Math.atan2(dot(end, v), dot(end, u)) + FULL_TURN_RAD) % FULL_TURN_RAD;
  return arcPoints({ centre: subtract(from, u), u, v, startRad: 0, sweepRad });
}

function trimOf(geometry: Geometry, curve: number, attribute: number): Trim {
  const { file } = geometry;
  const [at] = file.refs(curve, attribute);
  const [parameter] = file.numbers(curve, attribute);
  // A point has no unit of angle to be mistaken.
  if (at) return point(geometry, at);
  if (!Number.isFinite(parameter)) throw brokenRecord(curve);
  return parameter;
}

function trimmed(geometry: Geometry, basis: number, start: Trim, end: Trim, isForward: boolean): Vec3[] | null {
  const { file, unitM } = geometry;
  const type = file.type(basis);
  if (type === 'IFCLINE') {
    const vector = file.ref(basis, 1);
    const step = scale(direction(geometry, file.ref(vector, 0), EAST), file.number(vector, 1) * unitM);
    const origin = point(geometry, file.ref(basis, 0));
    return [start, end].map((trim) => (typeof trim === 'number' ? addScaled(origin, step, trim) : trim));
  }
  if (type !== 'IFCCIRCLE' && type !== 'IFCELLIPSE') return null;

  const frame = axisPlacement(geometry, file.ref(basis, 0));
  const centre = columnOf(frame, 3);
  const u = scale(columnOf(frame, 0), sizeM(geometry, basis, 1));
  const v = scale(columnOf(frame, 1), sizeM(geometry, basis, type === 'IFCCIRCLE' ? 1 : 2));
  const written = anglesRad(geometry, ...[start, end].map((trim) => (typeof trim === 'number' ? trim : 0)));
  const [startRad, endRad] = [start, end].map((trim, i) => {
    if (typeof trim === 'number') return written[i];
    const offset = subtract(trim, centre);
    return Math.atan2(dot(offset, v) / dot(v, v), dot(offset, u) / dot(u, u));
  });
  const sense = isForward ? 1 : -1;
  const turnRad = (((sense * (endRad - startRad)) % FULL_TURN_RAD) + FULL_TURN_RAD) % FULL_TURN_RAD;
  return arcPoints({ centre, u, v, startRad, sweepRad: sense * (turnRad < 1e-9 ? FULL_TURN_RAD : turnRad) });
}

function spline(geometry: Geometry, id: number): Vec3[] | null {
  const { file } = geometry;
  const poles = file.refs(id, 1).map((ref) => point(geometry, ref));
  const repeats = file.numbers(id, 5);
  const knots = file
    .numbers(id, 6)
    .flatMap((knot, i) => Array.from({ length: Math.min(repeats[i], poles.length + 1) }, () => knot));
  const weights = file.numbers(id, 8);
  return splinePoints({ degree: file.number(id, 0), poles, knots, weights: weights.length > 0 ? weights : undefined });
}
