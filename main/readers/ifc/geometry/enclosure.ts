// Whether one piece of a pipe lies within another, give or take the error of a fit.

import type { Cylinder, Shape, Straight } from '../../../../shared/geometry/shape.ts';
import { tessellate } from '../../../../shared/geometry/tessellate.ts';
import { FIT_MAX_M } from '../../../../shared/geometry/tolerances.ts';
import { vertexAt } from '../../../../shared/geometry/triangles.ts';
import { cross, directionOf, distance, dot, length, subtract, type Vec3 } from '../../../../shared/geometry/vector.ts';

export function holds(solid: Straight, point: Vec3): boolean {
  const axis = directionOf(solid.from, solid.to);
  const offset = subtract(point, solid.from);
  const alongM = dot(offset, axis);
  if (alongM < -FIT_MAX_M || alongM > distance(solid.from, solid.to) + FIT_MAX_M) return false;
  if (solid.type === 'cylinder') return length(cross(axis, offset)) <= solid.radiusM + FIT_MAX_M;
  return (
    Math.abs(dot(offset, solid.across)) <= solid.widthM / 2 + FIT_MAX_M &&
    Math.abs(dot(offset, cross(axis, solid.across))) <= solid.heightM / 2 + FIT_MAX_M
  );
}

function holdsAll(solid: Straight, positions: Float64Array): boolean {
  for (let i = 0; i < positions.length / 3; i++) if (!holds(solid, vertexAt(positions, i))) return false;
  return true;
}

function encloses(outer: Shape, inner: Shape): boolean {
  if (outer.type === 'mesh' || (inner.type !== 'mesh' && !(holds(outer, inner.from) && holds(outer, inner.to))))
    return false;
  return holdsAll(outer, tessellate(inner).positions);
}

/** Of shapes that are alike, the first stays. A bore, or the water drawn in it, may pass through several cylinders. */
export function withoutEnclosed<Piece extends Shape>(shapes: readonly Piece[]): Piece[] {
  const cylinders = shapes.flatMap((shape: Shape) => (shape.type === 'cylinder' ? [shape] : []));
  return shapes.filter((shape, i) => {
    if (shapes.some((other, k) => k !== i && encloses(other, shape) && (k < i || !encloses(shape, other))))
      return false;
    const wider = cylinders.filter(({ radiusM }) => shape.type !== 'cylinder' || radiusM > shape.radiusM + FIT_MAX_M);
    return wider.length < 2 || !isWithinStack(wider, tessellate(shape).positions);
  });
}

/** Whether the points' hull lies within one of the cylinders, or within several that follow each other on one axis. */
export function isWithinStack(cylinders: readonly Cylinder[], positions: Float64Array): boolean {
  return cylinders.some((first) => {
    const axis = directionOf(first.from, first.to);
    const stationM = (point: Vec3) => dot(subtract(point, first.from), axis);
    const isOnAxis = (point: Vec3) => length(cross(axis, subtract(point, first.from))) <= FIT_MAX_M;
    const ends = cylinders
      .filter(({ from, to, radiusM }) => radiusM >= first.radiusM - FIT_MAX_M && isOnAxis(from) && isOnAxis(to))
      .map(({ from, to }) => (stationM(from) < stationM(to) ? [from, to] : [to, from]))
      .sort((a, b) => stationM(a[0]) - stationM(b[0]));
    let [from, to] = ends[0] ?? [first.from, first.to];
    for (const [start, end] of ends) {
      if (stationM(start) > stationM(to) + FIT_MAX_M) from = start;
      if (stationM(end) > stationM(to)) to = end;
      if (holdsAll({ ...first, from, to }, positions)) return true;
    }
    return false;
  });
}
