import type { Affine } from '../geometry/affine.ts';
import type { Shape, Triangles } from '../geometry/shape.ts';
import { tessellate } from '../geometry/tessellate.ts';
import { transformShape } from '../geometry/transform-shape.ts';
import { clamp } from '../geometry/vector.ts';

/** In cells. Vertices are rounded to this, so that a ray's side of an edge is the same for both its triangles. */
export const VERTEX_STEP = 2 ** -14;
/** In cells: how far a circle's polygon may stand from it. */
const CIRCLE_SAG = 0.01;

export function surfaceInGrid(shape: Shape, toGrid: Affine): Triangles {
  const placed = transformShape(shape, toGrid);
  const sides = placed.type === 'cylinder' ? Math.PI * Math.sqrt(placed.radiusM / (2 * CIRCLE_SAG)) : 0;
  const surface = tessellate(placed, 4 * clamp(Math.ceil(sides / 4), 6, 64));
  const { positions } = surface;
  for (let i = 0; i < positions.length; i++) positions[i] = Math.round(positions[i] / VERTEX_STEP) * VERTEX_STEP;
  return surface;
}

export function join(surfaces: readonly Triangles[]): Triangles {
  const positions = new Float64Array(surfaces.reduce((sum, surface) => sum + surface.positions.length, 0));
  const indices = new Uint32Array(surfaces.reduce((sum, surface) => sum + surface.indices.length, 0));
  let [positionsAt, indicesAt] = [0, 0];
  for (const surface of surfaces) {
    positions.set(surface.positions, positionsAt);
    for (const vertex of surface.indices) indices[indicesAt++] = vertex + positionsAt / 3;
    positionsAt += surface.positions.length;
  }
  return { positions, indices };
}
