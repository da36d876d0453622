import { type Affine, compose, IDENTITY } from '../../../../shared/geometry/affine.ts';
import { recogniseSolid } from '../../../../shared/geometry/fit-solid.ts';
import type { Shape, Triangles } from '../../../../shared/geometry/shape.ts';
import { transformShape } from '../../../../shared/geometry/transform-shape.ts';
import { splitIntoCylinders } from './split-cylinders.ts';

/**
 * The exact solids that the triangles stand for, or else a mesh. The triangles are taken over, and moved to start at
 * their first vertex: files put map coordinates in vertices, and a viewer holds them as float32.
 */
export function shapesOfTriangles(triangles: Triangles, isPipe: boolean, placement: Affine = IDENTITY): Shape[] {
  const solid = recogniseSolid(triangles, isPipe);
  const solids = solid ? [solid] : isPipe && splitIntoCylinders(triangles);
  if (solids) return solids.map((piece) => transformShape(piece, placement));
  const { positions } = triangles;
  const origin = [positions[0], positions[1], positions[2]];
  for (let i = 0; i < positions.length; i++) positions[i] -= origin[i % 3];
  return [{ type: 'mesh', triangles, placement: compose(placement, [...IDENTITY.slice(0, 9), ...origin]) }];
}
