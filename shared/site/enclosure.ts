import { leastBy } from '../collections.ts';
import { affineOf, invert, transformPoint, transformPositions } from '../geometry/affine.ts';
import { BOX_STRIDE, buildBvh, searchBvh } from '../geometry/bvh.ts';
import type { Shape } from '../geometry/shape.ts';
import { tessellate } from '../geometry/tessellate.ts';
import { cornersOf } from '../geometry/triangles.ts';
import {
  cross,
  levelAcross,
  normalize,
  planDirection,
  planDistance,
  subtract,
  UP,
  type Vec3,
} from '../geometry/vector.ts';

/** A ray is this wide each way, so that it does not slip between two walls that nearly meet. */
const RAY_HALF_WIDTH_M = 0.05;

/** Makes a test of whether a point has walls on all four sides, looking along and across the longest wall. */
export function enclosureOf(walls: readonly Shape[]): (point: Vec3) => boolean {
  // Seen from above, an upright triangle is its longest side.
  const sides = walls
    .map((wall) => tessellate(wall))
    .flatMap((triangles) =>
      Array.from({ length: triangles.indices.length / 3 }, (_, triangle) => cornersOf(triangles, triangle))
        .filter(([a, b, c]) => Math.abs(normalize(cross(subtract(b, a), subtract(c, a)))[2]) < 0.5)
        .map(([a, b, c]) =>
          leastBy(
            [
              [a, b],
              [b, c],
              [c, a],
            ],
            ([from, to]) => -planDistance(from, to),
          ),
        ),
    );
  if (sides.length === 0) return () => false;
  const [origin, end] = leastBy(sides, ([from, to]) => -planDistance(from, to));
  const along = planDirection(subtract(end, origin));
  const toFrame = invert(affineOf(along, levelAcross(along), UP, origin));
  const ends = transformPositions(toFrame, Float64Array.from(sides.flat(2)));
  const boxes = ends.map((_, at) => {
    const first = at - (at % BOX_STRIDE) + (at % 3);
    return (at % BOX_STRIDE < 3 ? Math.min : Math.max)(ends[first], ends[first + 3]);
  });
  const bvh = buildBvh(boxes);

  const meetsWall = (point: Vec3, axis: number, sign: number): boolean => {
    const aside = 1 - axis;
    const ray = [0, 0, -Infinity, 0, 0, Infinity];
    [ray[axis], ray[axis + 3]] = sign > 0 ? [point[axis], Infinity] : [-Infinity, point[axis]];
    [ray[aside], ray[aside + 3]] = [point[aside] - RAY_HALF_WIDTH_M, point[aside] + RAY_HALF_WIDTH_M];
    return searchBvh(bvh, ray, (side) => {
      const at = BOX_STRIDE * side;
      const fraction = (point[aside] - ends[at + aside]) / (ends[at + aside + 3] - ends[at + aside]) || 0;
      const hit = ends[at + axis] + (ends[at + axis + 3] - ends[at + axis]) * Math.min(1, Math.max(0, fraction));
      return (hit - point[axis]) * sign >= 0;
    });
  };
  return (point) => {
    const local = transformPoint(toFrame, point);
    return [0, 1].every((axis) => meetsWall(local, axis, 1) && meetsWall(local, axis, -1));
  };
}
