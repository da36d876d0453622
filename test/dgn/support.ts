import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { readDgn } from '../../main/readers/dgn/read-dgn.ts';
import { writeDgn } from '../../samples/dgn/write-dgn.ts';
import { tessellate } from '../../shared/geometry/tessellate.ts';
import { clamp, cross, distance, dot, lerp, subtract } from '../../shared/geometry/vector.ts';

export const readBytes = (bytes, request = {}) => readDgn({ path: 'test.dgn', bytes, jobs: 1, ...request });

export const elementsOf = (graphics, definitions = [], model = {}) =>
  readBytes(writeDgn([{ graphics, ...model }], definitions)).elements;

export function saveDgn(folder, name, ...models) {
  const path = join(folder, name);
  writeFileSync(path, writeDgn(models));
  return path;
}

/** Compares nested lists of numbers. */
export function expectNear(actual, expected, tolerance = 1e-9) {
  const [got, wanted] = [actual, expected].map((values) => [values].flat(Infinity));
  const apart = got.flatMap((value, at) =>
    Math.abs(value - wanted[at]) <= tolerance ? [] : [{ at, value, wanted: wanted[at] }],
  );
  expect([got.length, apart.slice(0, 6)]).toEqual([wanted.length, []]);
}

/** By the divergence theorem, so it is right only for a closed surface that is wound one way throughout. */
export function volumeOf(shape) {
  const { positions, indices } = tessellate(shape, 2048);
  const origin = [...positions.subarray(0, 3)];
  const vertex = (i) => subtract([...positions.subarray(3 * indices[i], 3 * indices[i] + 3)], origin);
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) sum += dot(vertex(i), cross(vertex(i + 1), vertex(i + 2)));
  return Math.abs(sum / 6);
}

export function distanceToLine(point, line) {
  const toSegment = (a, b) => {
    const along = subtract(b, a);
    return distance(point, lerp(a, b, clamp(dot(subtract(point, a), along) / dot(along, along) || 0, 0, 1)));
  };
  return Math.min(...line.slice(1).map((end, i) => toSegment(line[i], end)));
}

/** Each run of coordinates in a WKT text, as 3D points. */
export const ringsOfWkt = (wkt) =>
  [...wkt.matchAll(/\(([^()]+)\)/g)].map(([, ring]) =>
    ring.split(',').map((point) => [...point.trim().split(' ').map(Number), 0].slice(0, 3)),
  );
