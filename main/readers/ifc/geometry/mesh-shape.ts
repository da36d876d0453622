import { type Affine, compose, IDENTITY, shiftBy } from '../../../../shared/geometry/affine.ts';
import { axisOf, distanceFromLine } from '../../../../shared/geometry/axis.ts';
import { recogniseSolid } from '../../../../shared/geometry/fit-solid.ts';
import { normalOf } from '../../../../shared/geometry/offset-surface.ts';
import type { Shape, Triangles } from '../../../../shared/geometry/shape.ts';
import { FIT_MAX_M, WELD_M } from '../../../../shared/geometry/tolerances.ts';
import { transformShape } from '../../../../shared/geometry/transform-shape.ts';
import { cornersOf, vertexAt } from '../../../../shared/geometry/triangles.ts';
import { dot, subtract, type Vec3 } from '../../../../shared/geometry/vector.ts';
import type { Geometry } from './primitives.ts';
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
  const origin = vertexAt(positions, 0);
  for (let i = 0; i < positions.length; i++) positions[i] -= origin[i % 3];
  return [{ type: 'mesh', triangles, placement: compose(placement, shiftBy(origin)) }];
}

/** A polygon that stands further inside its circle than this is worth a word. */
const TOLD_SAG_M = 0.002;

/** Tells where the triangles draw one of the cylinders that they were taken for with markedly flat sides. */
export function tellOfRounding(geometry: Geometry, id: number, triangles: Triangles, shapes: readonly Shape[]): void {
  const { positions, indices } = triangles;
  for (const shape of shapes) {
    if (shape.type !== 'cylinder' || shape.radiusM < 5 * TOLD_SAG_M) continue;
    const [axis, count] = [axisOf(shape), indices.length / 3];
    const rise = (corner: number, k: number) =>
      axis[k] * (positions[3 * indices[corner + 1] + k] - positions[3 * indices[corner] + k]);
    const isLevel = (corner: number) => Math.abs(rise(corner, 0) + rise(corner, 1) + rise(corner, 2)) < WELD_M;
    const isOffWall = (corner: Vec3) => Math.abs(distanceFromLine(shape, corner) - shape.radiusM) > 2 * FIT_MAX_M;
    for (let triangle = 0; triangle < count; triangle++) {
      // The triangles of its ends often come first.
      if (isLevel(3 * triangle) && isLevel(3 * triangle + 1)) continue;
      const corners = cornersOf(triangles, triangle);
      if (corners.some(isOffWall)) continue;
      const normal = normalOf(triangles, triangle);
      if (!(Math.abs(dot(normal, axis)) < 0.5 && dot(normal, normal) > 0)) continue;
      if (shape.radiusM - Math.abs(dot(normal, subtract(corners[0], shape.from))) > TOLD_SAG_M)
        geometry.onGuess?.('polygons', id);
      break;
    }
  }
}
