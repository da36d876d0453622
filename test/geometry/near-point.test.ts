import fc from 'fast-check';
import { expect, it } from 'vitest';
import { transformPoint, turnAndShift } from '../../shared/geometry/affine.ts';
import { isNearSurface, nearestOnShapes } from '../../shared/geometry/near-point.ts';
import { overlapBetween } from '../../shared/geometry/overlap.ts';
import { surfaceOf } from '../../shared/geometry/surface.ts';
import { transformShape } from '../../shared/geometry/transform-shape.ts';
import { distance } from '../../shared/geometry/vector.ts';
import { block, cylinder, meshOf } from '../support/layout.ts';
import { anyStraight, metres, pointDistance } from './brute-force.ts';

it('a point is near the surface of some boxes at just the distance that brute force finds', () => {
  const anyBox = anyStraight(1.5, 3).filter(({ type }) => type === 'box');
  const anyPoint = fc.tuple(metres(-4, 4), metres(-4, 4), metres(-4, 4));
  const property = fc.property(fc.array(anyBox, { minLength: 1, maxLength: 4 }), anyPoint, (boxes, point) => {
    const gapM = Math.min(...boxes.map((box) => pointDistance(box, point)));
    fc.pre(gapM > 0.001);
    const surface = surfaceOf(meshOf(...boxes));
    expect([gapM - 1e-6, gapM + 1e-6].map((withinM) => isNearSurface(surface, point, withinM))).toEqual([false, true]);
  });
  fc.assert(property, { seed: 20261230, numRuns: 200 });
});

it('the nearest point of some meshes and straights lies on one, at the distance that brute force finds', () => {
  const anyPoint = fc.tuple(metres(-4, 4), metres(-4, 4), metres(-4, 4));
  const property = fc.property(
    fc.array(anyStraight(1.5, 3), { minLength: 1, maxLength: 12 }),
    anyPoint,
    (solids, point) => {
      const gapFrom = (place) => Math.min(...solids.map((solid) => pointDistance(solid, place)));
      fc.pre(gapFrom(point) > 0.001);
      const nearest = nearestOnShapes(
        solids.map((solid) => (solid.type === 'box' ? meshOf(solid) : solid)),
        point,
      );
      expect(Math.hypot(...nearest.map((value, k) => value - point[k]))).toBeCloseTo(gapFrom(point), 5);
      expect(gapFrom(nearest)).toBeLessThan(1e-5);
    },
  );
  fc.assert(property, { seed: 20261230, numRuns: 200 });
});

it('a pipe that lies evenly deep in a wall is shown at its middle, wherever the site is', () => {
  const wall = meshOf(block([0, 0, 0], [10, 0.3, 3]), block([0, 0.3, 0], [0.3, 5, 3]));
  for (const turnRad of [0, 0.3, 1.1, 2.9]) {
    const placement = turnAndShift(turnRad, [500_000, 3_000_000, 0]);
    const [a, b] = [cylinder([2, 0.1, 1], [8, 0.1, 1], 0.04), wall].map((shape) => [transformShape(shape, placement)]);
    const { depthM, point } = overlapBetween(a, b);
    expect(depthM).toBeCloseTo(0.12, 6);
    expect(distance(point, transformPoint(placement, [5, 0.1, 1]))).toBeLessThan(1e-6);
  }
});

it('a surface is let go once many others have been made, and is then made alike', () => {
  const mesh = meshOf(block([0, 0, 0], [1, 2, 3]));
  const first = surfaceOf(mesh);
  expect(surfaceOf(mesh)).toBe(first);
  for (let i = 0; i < 20_000; i++) surfaceOf({ ...mesh });
  const again = surfaceOf(mesh);
  expect(again).not.toBe(first);
  expect(again).toEqual(first);
});
