import { BOX_STRIDE, type Bvh, buildBvh } from './bvh.ts';
import type { Shape, Triangles } from './shape.ts';
import { tessellate } from './tessellate.ts';
import { boxTriangle } from './triangles.ts';

/** A shape's triangles in site coordinates, with their index. */
export interface Surface extends Triangles {
  readonly bvh: Bvh;
}

const surfaces = new WeakMap<Shape, Surface>();

/** Made when first asked for, so a mesh that no pipe comes near costs nothing. */
export function surfaceOf(shape: Shape): Surface {
  let surface = surfaces.get(shape);
  if (!surface) {
    const triangles = tessellate(shape);
    const count = triangles.indices.length / 3;
    const boxes = new Float64Array(BOX_STRIDE * count);
    for (let triangle = 0; triangle < count; triangle++) boxTriangle(triangles, triangle, boxes, triangle);
    surface = { positions: triangles.positions, indices: triangles.indices, bvh: buildBvh(boxes) };
    surfaces.set(shape, surface);
  }
  return surface;
}
