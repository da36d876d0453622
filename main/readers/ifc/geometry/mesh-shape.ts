import { type Affine, compose, IDENTITY } from '../../../../shared/geometry/affine.ts';
import { recogniseSolid } from '../../../../shared/geometry/fit-solid.ts';
import type { Shape, Triangles } from '../../../../shared/geometry/shape.ts';
import { transformShape } from '../../../../shared/geometry/transform-shape.ts';

/**
 * The exact solid that the triangles stand for, or else a mesh. The triangles are taken over, and moved to start at
 * their first vertex: files put map coordinates in vertices, and a viewer holds them as float32.
 */
export function shapeOfTriangles(triangles: Triangles, isPipe: boolean, placement: Affine = IDENTITY): Shape {
  const solid = recogniseSolid(triangles, isPipe);
  if (solid) return transformShape(solid, placement);
  const { positions } = triangles;
  const origin = [positions[0], positions[1], positions[2]];
  for (let i = 0; i < positions.length; i++) positions[i] -= origin[i % 3];
  return { type: 'mesh', triangles, placement: compose(placement, [...IDENTITY.slice(0, 9), ...origin]) };
}
