import { IDENTITY } from './affine.ts';
import type { Shape, Triangles } from './shape.ts';
import { tessellate } from './tessellate.ts';
import { cornersOf, weld } from './triangles.ts';
import { add, cross, dot, normalize, scale, subtract, type Vec3 } from './vector.ts';

/** At a sharp edge an exact offset would grow a spike. */
const MAX_MITRE = 2;

/** Thickens a shape as insulation does: a cylinder or box keeps its length. */
export function inflate(shape: Shape, byM: number): Shape {
  if (shape.type === 'cylinder') return { ...shape, radiusM: shape.radiusM + byM };
  if (shape.type === 'box') return { ...shape, widthM: shape.widthM + 2 * byM, heightM: shape.heightM + 2 * byM };
  return { type: 'mesh', triangles: offsetSurface(weld(tessellate(shape)), byM), placement: IDENTITY };
}

function offsetSurface(triangles: Triangles, byM: number): Triangles {
  const { positions, indices } = triangles;
  const origin: Vec3 = [positions[0], positions[1], positions[2]];
  const normalsAt = Array.from({ length: positions.length / 3 }, (): Vec3[] => []);
  let volume = 0;
  for (let triangle = 0; triangle < indices.length / 3; triangle++) {
    const [a, b, c] = cornersOf(triangles, triangle);
    const area = cross(subtract(b, a), subtract(c, a));
    volume += dot(area, subtract(a, origin));
    const normal = normalize(area);
    for (let corner = 0; corner < 3; corner++) {
      const normals = normalsAt[indices[3 * triangle + corner]];
      // A face counts once, however many triangles it was cut into.
      if (dot(normal, normal) > 0 && !normals.some((other) => dot(other, normal) > 0.9999)) normals.push(normal);
    }
  }
  const moved = positions.slice();
  normalsAt.forEach((normals, vertex) => {
    const mean = normalize(normals.reduce(add, [0, 0, 0]));
    const mitre = 1 / Math.max(1 / MAX_MITRE, Math.min(1, ...normals.map((normal) => dot(normal, mean))));
    const shift = scale(mean, byM * mitre * (volume < 0 ? -1 : 1));
    for (let k = 0; k < 3; k++) moved[3 * vertex + k] += shift[k];
  });
  return { positions: moved, indices };
}
