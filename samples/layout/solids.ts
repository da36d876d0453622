import type { Box, Cylinder } from '../../shared/geometry/shape.ts';
import { directionOf, levelAcross, type Vec3 } from '../../shared/geometry/vector.ts';
import type { Outline, Prism } from './item.ts';

export type Span = readonly [number, number];

export const cylinder = (from: Vec3, to: Vec3, radiusM: number): Cylinder => ({ type: 'cylinder', from, to, radiusM });

export const post = ([x, y]: Span | Vec3, [bottom, top]: Span, radiusM: number): Cylinder =>
  cylinder([x, y, bottom], [x, y, top], radiusM);

/** A box whose width is level. */
export function bar(from: Vec3, to: Vec3, widthM: number, heightM: number): Box {
  return { type: 'box', from, to, across: levelAcross(directionOf(from, to)), widthM, heightM };
}

/** A box square to the grid. */
export function block([west, east]: Span, [south, north]: Span, [bottom, top]: Span): Box {
  const [y, z] = [(south + north) / 2, (bottom + top) / 2];
  return bar([west, y, z], [east, y, z], north - south, top - bottom);
}

/** A prism whose outline's x is level. An upright one has the grid's x and y. */
export function prism(from: Vec3, to: Vec3, outline: Outline, holes: readonly Outline[] = []): Prism {
  return { type: 'prism', from, to, across: levelAcross(directionOf(from, to)), outline, holes };
}

export const rectangle = ([left, right]: Span, [bottom, top]: Span): Outline => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

export const around = (middle: number, reach: number): Span => [middle - reach, middle + reach];

/** From `first` to `last`, `step` apart. */
export const stations = (first: number, last: number, step: number): number[] =>
  Array.from({ length: Math.floor((last - first) / step + 1e-9) + 1 }, (_, i) => first + i * step);
