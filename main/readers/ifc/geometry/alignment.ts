// The curves of IFC4X3 that are measured by station: a line in plan, a gradient over it, and offsets from both.

import type { Affine } from '../../../../shared/geometry/affine.ts';
import { transformDirection, transformPoint } from '../../../../shared/geometry/affine.ts';
import { CHORD_SAG_M } from '../../../../shared/geometry/tolerances.ts';
import { vertexAt } from '../../../../shared/geometry/triangles.ts';
import {
  addScaled,
  clamp,
  cross,
  directionOf,
  distance,
  lerp,
  levelAcross,
  UP,
  type Vec3,
} from '../../../../shared/geometry/vector.ts';
import { brokenRecord, deeper, Unreadable } from '../unreadable.ts';
import { axisPlacement, direction, frameAt, type Geometry, point, pointList } from './primitives.ts';

interface Route {
  readonly lengthM: number;
  /** Beyond either end, the last piece goes on. */
  at(stationM: number): Vec3;
}

/** Half the chord that gives a tangent: long enough for float64 at map coordinates. */
const TANGENT_STEP_M = 0.01;
/** A curve is tried at least this often, so that no short bend slips between two samples. */
const LONGEST_STEP_M = 20;
const LONGEST_ROUTE_M = 1e6;

const routes = new WeakMap<Geometry, Map<number, Route>>();

function routeOf(geometry: Geometry, id: number, depth = 0): Route {
  const known = routes.get(geometry) ?? new Map<number, Route>();
  const route = known.get(id) ?? readRoute(geometry, id, deeper(depth));
  if (!(route.lengthM < LONGEST_ROUTE_M)) throw brokenRecord(id);
  routes.set(geometry, known.set(id, route));
  return route;
}

function readRoute(geometry: Geometry, id: number, depth: number): Route {
  const { file } = geometry;
  const segments = () => file.refs(id, 0).map((segment) => curveSegment(geometry, segment));
  const type = file.type(id);
  if (type === 'IFCPOLYLINE')
    return polyline(
      id,
      file.refs(id, 0).map((ref) => point(geometry, ref)),
    );
  if (type === 'IFCINDEXEDPOLYCURVE' && file.items(id, 1).length === 0) {
    const positions = pointList(geometry, file.ref(id, 0));
    return polyline(
      id,
      Array.from({ length: positions.length / 3 }, (_, i) => vertexAt(positions, i)),
    );
  }
  if (type === 'IFCCOMPOSITECURVE') return chain(id, segments());
  // It adds only the cant.
  if (type === 'IFCSEGMENTEDREFERENCECURVE') return routeOf(geometry, file.ref(id, 2), depth);
  if (type !== 'IFCGRADIENTCURVE') throw unknownCurve(geometry, id);

  const plan = routeOf(geometry, file.ref(id, 2), depth);
  const grades = segments().filter(({ lengthM }) => lengthM > 0);
  if (grades.length === 0) throw brokenRecord(id);
  const startsM = grades.map((grade) => grade.at(0)[0]);
  return {
    lengthM: plan.lengthM,
    at(stationM) {
      const grade =
        grades[
          Math.max(
            0,
            startsM.findLastIndex((startM) => startM <= stationM),
          )
        ];
      // A grade is measured along its slope, and slopes are slight: each round gains several digits.
      let alongM = 0;
      for (let round = 0; round < 5; round++) alongM += stationM - grade.at(alongM)[0];
      const [x, y] = plan.at(stationM);
      return [x, y, grade.at(alongM)[1]];
    },
  };
}

function unknownCurve({ file }: Geometry, id: number): Unreadable {
  if (!file.type(id)) return brokenRecord(id);
  return new Unreadable({
    en: `it follows an alignment with a kind of curve that is not read (${file.type(id)})`,
    zh: `它所沿的线路含有无法读取的曲线类型（${file.type(id)}）`,
  });
}

function polyline(id: number, points: readonly Vec3[]): Route {
  const legs = points.slice(1).map((to, i): Route => {
    const lengthM = distance(points[i], to);
    return { lengthM, at: (stationM) => lerp(points[i], to, stationM / lengthM) };
  });
  return chain(id, legs);
}

function chain(id: number, all: readonly Route[]): Route {
  const pieces = all.filter(({ lengthM }) => lengthM > 0);
  if (pieces.length === 0) throw brokenRecord(id);
  let lengthM = 0;
  const startsM = pieces.map((piece) => {
    lengthM += piece.lengthM;
    return lengthM - piece.lengthM;
  });
  return {
    lengthM,
    at(stationM) {
      const piece = Math.max(
        0,
        startsM.findLastIndex((startM) => startM <= stationM),
      );
      return pieces[piece].at(stationM - startsM[piece]);
    },
  };
}

/** A stretch of a parent curve, moved so that it leaves its placement's origin along the x axis. */
function curveSegment(geometry: Geometry, id: number): Route {
  const { file, unitM, angleRad } = geometry;
  if (file.type(id) !== 'IFCCURVESEGMENT') throw unknownCurve(geometry, id);
  const frame = axisPlacement(geometry, file.ref(id, 1));
  const parent = file.ref(id, 4);
  const type = file.type(parent);
  const termM = file.number(parent, 1) * unitM;
  const measureM = (attribute: number) => {
    const isAngle = type === 'IFCCIRCLE' && file.valueType(id, attribute) === 'IFCPARAMETERVALUE';
    return file.number(id, attribute) * (isAngle ? angleRad * termM : unitM);
  };
  const [startM, signedM] = [measureM(2), measureM(3)];
  if (!Number.isFinite(startM + signedM)) throw brokenRecord(id);
  const sense = signedM < 0 ? -1 : 1;
  const placed = (local: (alongM: number) => Vec3): Route => ({
    lengthM: Math.abs(signedM),
    at: (alongM) => transformPoint(frame, local(alongM)),
  });

  if (type === 'IFCLINE') return placed((alongM) => [alongM, 0, 0]);
  if (type === 'IFCCIRCLE') {
    return placed((alongM) => [termM * Math.sin(alongM / termM), sense * termM * (1 - Math.cos(alongM / termM)), 0]);
  }
  if (type === 'IFCCLOTHOID') {
    const headingRad = (alongM: number) =>
      ((startM + sense * alongM) ** 2 - startM ** 2) / (2 * termM * Math.abs(termM));
    return placed((alongM) => integrate(headingRad, alongM));
  }
  if (type !== 'IFCPOLYNOMIALCURVE') throw unknownCurve(geometry, parent);
  // Exporters measure a vertical parabola, and a cubic transition, along x.
  const terms = file.numbers(parent, 2);
  const height = (xM: number) => terms.reduceRight((sum, term) => (sum * xM) / unitM + term, 0) * unitM;
  const slope = (height(startM + TANGENT_STEP_M) - height(startM - TANGENT_STEP_M)) / (2 * TANGENT_STEP_M);
  const [cos, sin] = [1 / Math.hypot(1, slope), slope / Math.hypot(1, slope)];
  return placed((alongM) => {
    const rise = height(startM + alongM) - height(startM);
    return [alongM * cos + rise * sin, rise * cos - alongM * sin, 0];
  });
}

/** Where a walk of `lengthM` ends, by Simpson's rule. */
function integrate(headingRad: (alongM: number) => number, lengthM: number): Vec3 {
  const steps = 32;
  let [x, y] = [0, 0];
  for (let step = 0; step <= steps; step++) {
    const weight = step === 0 || step === steps ? 1 : 2 + 2 * (step % 2);
    const angleRad = headingRad((lengthM * step) / steps);
    x += weight * Math.cos(angleRad);
    y += weight * Math.sin(angleRad);
  }
  return [(x * lengthM) / (3 * steps), (y * lengthM) / (3 * steps), 0];
}

/** Along the route, to its left, and up. */
function frameOn(route: Route, stationM: number): Affine {
  const along = directionOf(route.at(stationM - TANGENT_STEP_M), route.at(stationM + TANGENT_STEP_M));
  return frameAt(route.at(stationM), cross(along, levelAcross(along)), along);
}

/** An IfcPointByDistanceExpression. Its offset is along, to the left and up. */
function stationPoint({ file, unitM }: Geometry, id: number): { stationM: number; offset: Vec3 } {
  const stationM = file.number(id, 0) * unitM;
  if (!Number.isFinite(stationM)) throw brokenRecord(id);
  const [left, up, along] = [1, 2, 3].map((attribute) => file.number(id, attribute) * unitM || 0);
  return { stationM, offset: [along, left, up] };
}

/** An IfcAxis2PlacementLinear. Its axes are given in the frame of the route. */
export function linearPlacement(geometry: Geometry, id: number): Affine {
  const { file } = geometry;
  const location = file.ref(id, 0);
  const { stationM, offset } = stationPoint(geometry, location);
  const frame = frameOn(routeOf(geometry, file.ref(location, 4)), stationM);
  const axis = (attribute: number, unset: Vec3) =>
    transformDirection(frame, direction(geometry, file.ref(id, attribute), unset));
  return frameAt(transformPoint(frame, offset), axis(1, UP), axis(2, [1, 0, 0]));
}

/** An alignment, or an IfcOffsetCurveByDistances from one, as a polyline. A limit that is NaN is the curve's own. */
export function alignmentPoints(geometry: Geometry, id: number, fromM: number, toM: number): Vec3[] {
  const { file } = geometry;
  const isOffset = file.type(id) === 'IFCOFFSETCURVEBYDISTANCES';
  const route = routeOf(geometry, isOffset ? file.ref(id, 0) : id);
  const offsets = isOffset ? file.refs(id, 1).map((ref) => stationPoint(geometry, ref)) : [];
  const at = (stationM: number): Vec3 => {
    if (offsets.length === 0) return route.at(stationM);
    const before = offsets.findLast((offset) => offset.stationM <= stationM) ?? offsets[0];
    const after = offsets.find((offset) => offset.stationM > stationM) ?? before;
    const fraction = after === before ? 0 : (stationM - before.stationM) / (after.stationM - before.stationM);
    const [along, left, up] = lerp(before.offset, after.offset, fraction);
    return addScaled(transformPoint(frameOn(route, stationM), [along, left, 0]), UP, up);
  };

  const stationsM = offsets.map(({ stationM }) => stationM);
  const [firstM, lastM] = stationsM.length > 1 ? [stationsM[0], stationsM[stationsM.length - 1]] : [0, route.lengthM];
  const startM = clamp(Number.isNaN(fromM) ? firstM : fromM, 0, LONGEST_ROUTE_M);
  const endM = clamp(Number.isNaN(toM) ? lastM : toM, 0, LONGEST_ROUTE_M);
  const points = [at(startM)];
  const follow = (lowM: number, highM: number) => {
    const [from, to] = [points[points.length - 1], at(highM)];
    const strays = (fraction: number) =>
      distance(at(lowM + (highM - lowM) * fraction), lerp(from, to, fraction)) > CHORD_SAG_M;
    if (highM - lowM > LONGEST_STEP_M || (highM - lowM > 4 * TANGENT_STEP_M && [0.25, 0.5, 0.75].some(strays))) {
      follow(lowM, (lowM + highM) / 2);
      follow((lowM + highM) / 2, highM);
    } else points.push(to);
  };
  const breaksM = [startM, ...stationsM.filter((stationM) => stationM > startM && stationM < endM), endM];
  for (let i = 1; i < breaksM.length; i++) follow(breaksM[i - 1], breaksM[i]);
  return points;
}
