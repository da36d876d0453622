import { leastBy } from '../collections.ts';
import { affineOf, invert, transformPoint, transformPositions } from '../geometry/affine.ts';
import { boundsOfShape } from '../geometry/bounds.ts';
import { BOX_STRIDE, buildBvh, searchBvh } from '../geometry/bvh.ts';
import type { Bounds, Shape } from '../geometry/shape.ts';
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
import { RAY_HALF_WIDTH_M } from '../model/thresholds.ts';

/** Whether a point has walls on all four sides: at a height or, with none given, at any. */
export type Enclosure = (point: Vec3, atZ: number | null) => boolean;

/** It looks along and across the longest wall. */
export function enclosureOf(walls: readonly Shape[]): Enclosure {
  // Seen from above, an upright triangle is its longest side.
  const sides: Vec3[][] = [];
  const heights: Bounds[] = [];
  for (const wall of walls) {
    const triangles = tessellate(wall);
    for (let triangle = 0; 3 * triangle < triangles.indices.length; triangle++) {
      const [a, b, c] = cornersOf(triangles, triangle);
      if (Math.abs(normalize(cross(subtract(b, a), subtract(c, a)))[2]) >= 0.5) continue;
      sides.push(
        leastBy(
          [
            [a, b],
            [b, c],
            [c, a],
          ],
          ([from, to]) => -planDistance(from, to),
        ),
      );
      // The whole wall's, so that a door or a window lets nothing out.
      heights.push(boundsOfShape(wall));
    }
  }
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

  const meetsWall = (point: Vec3, atZ: number | null, axis: number, sign: number): boolean => {
    const aside = 1 - axis;
    const ray = [0, 0, -Infinity, 0, 0, Infinity];
    [ray[axis], ray[axis + 3]] = sign > 0 ? [point[axis], Infinity] : [-Infinity, point[axis]];
    [ray[aside], ray[aside + 3]] = [point[aside] - RAY_HALF_WIDTH_M, point[aside] + RAY_HALF_WIDTH_M];
    return searchBvh(bvh, ray, (side) => {
      if (atZ !== null && (atZ < heights[side].min[2] || atZ > heights[side].max[2])) return false;
      const at = BOX_STRIDE * side;
      const fraction = (point[aside] - ends[at + aside]) / (ends[at + aside + 3] - ends[at + aside]) || 0;
      const hit = ends[at + axis] + (ends[at + axis + 3] - ends[at + axis]) * Math.min(1, Math.max(0, fraction));
      return (hit - point[axis]) * sign >= 0;
    });
  };
  return (point, atZ) => {
    const local = transformPoint(toFrame, point);
    return [0, 1].every((axis) => meetsWall(local, atZ, axis, 1) && meetsWall(local, atZ, axis, -1));
  };
}
