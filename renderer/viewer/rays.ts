import type { Ray } from 'three';
import { BOX_STRIDE } from '../../shared/geometry/bvh.ts';
import type { Straight } from '../../shared/geometry/shape.ts';
import { cross, directionOf, distance, dot, levelAcross, subtract } from '../../shared/geometry/vector.ts';

/** Where a ray enters and leaves, in metres along it. */
export type Span = [number, number];

/** Narrows the span to where `start + t * rate` lies between `low` and `high`. */
function clip(span: Span, start: number, rate: number, low: number, high: number): void {
  if (rate === 0) {
    if (start < low || start > high) span[0] = Infinity;
    return;
  }
  const toLow = (low - start) / rate;
  const toHigh = (high - start) / rate;
  span[0] = Math.max(span[0], Math.min(toLow, toHigh));
  span[1] = Math.min(span[1], Math.max(toLow, toHigh));
}

export function rayThroughBox(ray: Ray, boxes: ArrayLike<number>, box: number, padM = 0): Span | null {
  const span: Span = [-Infinity, Number.MAX_VALUE];
  const at = BOX_STRIDE * box;
  clip(span, ray.origin.x, ray.direction.x, boxes[at] - padM, boxes[at + 3] + padM);
  clip(span, ray.origin.y, ray.direction.y, boxes[at + 1] - padM, boxes[at + 4] + padM);
  clip(span, ray.origin.z, ray.direction.z, boxes[at + 2] - padM, boxes[at + 5] + padM);
  return span[0] <= span[1] ? span : null;
}

/** How far along the ray, from `nearM` on, it is first inside the solid; Infinity if never. */
export function rayThroughStraight(
  ray: Ray,
  shape: Straight,
  nearM: number,
  padding: (distanceM: number) => number,
): number {
  const axis = directionOf(shape.from, shape.to);
  const across = shape.type === 'box' ? shape.across : levelAcross(axis);
  const offset = subtract(ray.origin.toArray(), shape.from);
  const frame = [across, cross(axis, across), axis];
  const [x, y, z] = frame.map((unit) => dot(offset, unit));
  const [dx, dy, dz] = frame.map((unit) => dot(ray.direction.toArray(), unit));
  const span: Span = [nearM, Number.MAX_VALUE];
  clip(span, z, dz, 0, distance(shape.from, shape.to));
  if (shape.type === 'box') {
    clip(span, x, dx, -shape.widthM / 2, shape.widthM / 2);
    clip(span, y, dy, -shape.heightM / 2, shape.heightM / 2);
  } else {
    const rateSq = dx * dx + dy * dy;
    const nearestM = rateSq > 0 ? -(x * dx + y * dy) / rateSq : 0;
    const radiusM = Math.max(shape.radiusM, padding(Math.min(Math.max(nearestM, span[0]), span[1])));
    const chordSq = radiusM ** 2 - (x + nearestM * dx) ** 2 - (y + nearestM * dy) ** 2;
    if (chordSq < 0) return Infinity;
    const halfM = rateSq > 0 ? Math.sqrt(chordSq / rateSq) : Infinity;
    clip(span, -nearestM, 1, -halfM, halfM);
  }
  return span[0] <= span[1] ? span[0] : Infinity;
}
