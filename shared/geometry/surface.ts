import { RecentCache } from '../recent-cache.ts';
import { BOX_STRIDE, type Bvh, buildBvh } from './bvh.ts';
import type { Shape, Triangles } from './shape.ts';
import { tessellate } from './tessellate.ts';
import { boxTriangle } from './triangles.ts';

/** A shape's triangles in site coordinates, with their index. */
export interface Surface extends Triangles {
  readonly bvh: Bvh;
}

/** About 10 MB of surfaces. */
const RECENT_TRIANGLES = 75_000;
/** What a surface's arrays cost when empty, in triangles. */
const OVERHEAD_TRIANGLES = 10;
const LARGE_TRIANGLES = 10_000;
/** One that has been needed again so often, as a tile of the terrain is, will be needed yet again. */
const MOST_MAKINGS = 6;

const recent = new RecentCache<Shape, Surface>(
  RECENT_TRIANGLES,
  ({ indices }) => indices.length / 3 + OVERHEAD_TRIANGLES,
);
const lasting = new WeakMap<Shape, Surface>();
const makings = new WeakMap<Shape, number>();

/** Made when asked for, so a mesh that no pipe comes near costs nothing; and let go once the work has moved on. */
export function surfaceOf(shape: Shape): Surface {
  const known = recent.get(shape) ?? lasting.get(shape);
  if (known) return known;
  const triangles = tessellate(shape);
  const count = triangles.indices.length / 3;
  const boxes = new Float64Array(BOX_STRIDE * count);
  for (let triangle = 0; triangle < count; triangle++) boxTriangle(triangles, triangle, boxes, triangle);
  const surface = { positions: triangles.positions, indices: triangles.indices, bvh: buildBvh(boxes) };

  const made = (makings.get(shape) ?? 0) + 1;
  makings.set(shape, made);
  if (count < LARGE_TRIANGLES && made < MOST_MAKINGS) return recent.keep(shape, surface);
  lasting.set(shape, surface);
  return surface;
}
