import fc from 'fast-check';
import { Box3, Ray, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { buildBvh, searchBvhAlong } from '../../shared/geometry/bvh.ts';
import { openSides } from '../../shared/geometry/seal.ts';
import { firstAtEachPoint } from '../../shared/geometry/triangles.ts';

const RUNS = { seed: 20261230, numRuns: 200 };
const whole = (least, most) => fc.integer({ min: least, max: most });
const anyPoint = fc.tuple(whole(-3, 3), whole(-3, 3), whole(-3, 3));

it('a segment visits just the boxes that three.js finds it to meet, along an axis or of no length too', () => {
  // No side is at a whole number or a simple fraction, so nothing merely grazes.
  const anyBox = fc
    .tuple(anyPoint, whole(1, 3))
    .map(([corner, size]) =>
      [...corner, ...corner.map((value) => value + size)].map((value, k) => value + Math.sin(k + 1) / 5),
    );
  const property = fc.property(
    fc.array(anyBox, { maxLength: 70, size: 'max' }),
    anyPoint,
    anyPoint,
    (boxes, from, to) => {
      const [start, end] = [new Vector3(...from), new Vector3(...to)];
      const ray = new Ray(start, end.clone().sub(start).normalize());
      const isMet = (item) => {
        const box = new Box3(new Vector3(...boxes[item]), new Vector3(...boxes[item].slice(3))).expandByScalar(0.25);
        const entry = start.equals(end) ? null : ray.intersectBox(box, new Vector3());
        return box.containsPoint(start) || (entry !== null && entry.distanceTo(start) <= end.distanceTo(start));
      };
      const visited = [];
      searchBvhAlong(buildBvh(Float64Array.from(boxes.flat())), from, to, [0.25, 0.25, 0.25], (item) =>
        visited.push(item),
      );
      expect(visited.sort((a, b) => a - b)).toEqual([...boxes.keys()].filter(isMet));
    },
  );
  fc.assert(property, RUNS);
});

it('vertices are one where they round alike, at survey coordinates too', () => {
  const property = fc.property(
    fc.array(anyPoint, { maxLength: 200, size: 'max' }),
    fc.constantFrom(0, 4e7),
    (points, eastM) => {
      const positions = Float64Array.from(
        points.flat(),
        (value, i) => value + (i % 3 === 0 ? eastM : 0) + 1e-6 * Math.sin(i),
      );
      const keys = points.map(String);
      expect([...firstAtEachPoint(positions, 1e-5)]).toEqual(keys.map((key) => keys.indexOf(key)));
    },
  );
  fc.assert(property, RUNS);
});

it('the open sides are the first on each edge that an odd number of triangles have', () => {
  const anyTriangle = fc.uniqueArray(whole(0, 5), { minLength: 3, maxLength: 3 });
  const property = fc.property(fc.array(anyTriangle, { maxLength: 30 }), (triangles) => {
    const edges = triangles.flatMap((corners) => corners.map((from, k) => String([from, corners[(k + 1) % 3]].sort())));
    const isOpen = (side) =>
      edges.indexOf(edges[side]) === side && edges.filter((edge) => edge === edges[side]).length % 2 === 1;
    const mesh = { positions: new Float64Array(18), indices: Uint32Array.from(triangles.flat()) };
    expect(openSides(mesh)).toEqual([...edges.keys()].filter(isOpen));
  });
  fc.assert(property, RUNS);
});
