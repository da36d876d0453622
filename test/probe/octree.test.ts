import fc from 'fast-check';
import { Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { buildOctree } from '../../shared/voxel/build-octree.ts';
import { findNearby, touchesAny } from '../../shared/voxel/find-nearby.ts';
import { Nearby } from '../../shared/voxel/nearby.ts';
import { keyOf, slotOf } from '../../shared/voxel/octree.ts';
import { seeded } from './meshes.ts';

/** Specks, plates and long slivers in a unit cube, some with their corners on the borders of nodes. */
function soup(random, count) {
  return Array.from({ length: count }, () => {
    const snap = random() < 0.3 ? (value) => Math.round(value * 16) / 16 : (value) => value;
    const first = [random(), random(), random()];
    const near = (size) => first.map((value) => Math.min(1, Math.max(0, value + size * (random() - 0.5))));
    return [first, near(2 * random() ** 3), near(2 * random() ** 3)].map((corner) => corner.map(snap));
  });
}

/** Both phases. Gives the places in `nearby` of the triangles that the ball reaches. */
function contactsOf(nearby, ball) {
  findNearby(nearby, ball, Infinity);
  const listed = Array.from({ length: nearby.count }, (_, i) => i);
  for (const i of listed) nearby.measure(i, ball);
  return listed.filter((i) => nearby.offsets[4 * i + 3] <= ball[3]);
}

test("the octree's contacts are those of brute force with three.js", () => {
  let contacts = 0;
  const cases = [fc.integer(), fc.integer({ min: 0, max: 3000 }), fc.constantFrom(1, 16, 128, 256, 512)];
  const property = fc.property(...cases, (seed, count, resolution) => {
    const random = seeded(seed);
    const triangles = soup(random, count)
      .map((corners) => new Triangle(...corners.map((corner) => new Vector3(...corner))))
      .filter((triangle) => triangle.getArea() > 0);
    const corners = Float64Array.from(triangles.flatMap(({ a, b, c }) => [...a, ...b, ...c]));
    const octree = buildOctree(corners, 1, resolution);
    const nearby = new Nearby(octree);
    for (let query = 0; query < 30; query++) {
      const centre = new Vector3(...[0, 0, 0].map(() => 1.2 * random() - 0.1));
      const radius = 0.6 * random() ** 3;
      const nearest = triangles.map((triangle) => triangle.closestPointToPoint(centre, new Vector3()));
      const ball = Float64Array.of(...centre, radius);
      const touched = contactsOf(nearby, ball);
      const found = touched.map((i) => nearby.triangles[i]);
      const expected = [...nearest.keys()].filter((index) => nearest[index].distanceTo(centre) <= radius);
      expect(found.toSorted((a, b) => a - b)).toEqual(expected);
      const errors = found.map((triangle, i) => {
        const [x, y, z, distance] = nearby.offsets.subarray(4 * touched[i]);
        return centre
          .clone()
          .addScaledVector(new Vector3(x, y, z), -distance)
          .distanceTo(nearest[triangle]);
      });
      expect(Math.max(0, ...errors)).toBeLessThan(1e-7);
      expect(touchesAny(nearby, ball)).toBe(expected.length > 0);
      contacts += found.length;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
  expect(contacts).toBeGreaterThan(5000);
});

test('a triangle without area is a line or a point', () => {
  const octree = buildOctree(Float64Array.of(0, 0, 0, 0.5, 0, 0, 1, 0, 0, ...Array(9).fill(0.5)), 1, 128);
  const nearby = new Nearby(octree);
  contactsOf(nearby, Float64Array.of(0.5, 0.5, 0, 1));
  expect([...nearby.offsets.subarray(0, 8)]).toEqual([0, 1, 0, 0.5, 0, 0, -1, 0.5]);
});

test("a node's key gives its parent's, and only nodes that triangles touch are stored", () => {
  expect(keyOf(9, 511, 0, 300) >> 3).toBe(keyOf(8, 255, 0, 150));
  const specks = Array.from({ length: 200 }, () => [0.3, 0.3, 0.3, 0.3001, 0.3, 0.3, 0.3, 0.3001, 0.3]);
  const { table, hashShift } = buildOctree(Float64Array.from(specks.flat()), 1, 256);
  expect(table.filter((key, at) => at % 3 === 0 && key !== 0)).toHaveLength(9);
  expect(table[slotOf(table, hashShift, keyOf(8, 76, 76, 76)) + 2]).toBe(200);
});
