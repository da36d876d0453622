import { affineOf, invert, transformDirection } from './affine.ts';
import type { Triangles } from './shape.ts';
import { cornersOf } from './triangles.ts';
import { addScaled, cross, dot, length, normalize, subtract, type Vec3 } from './vector.ts';

/** At a sharp edge an exact offset would grow a spike. */
const LONGEST_SHIFT_FACTOR = 3;
/** Keeps a vertex from sliding along faces that barely differ, and costs a ten-thousandth of the offset. */
const DAMPING = 1e-4;
const SAME_NORMAL_COSINE = 0.99999;
/** The tip of a cone has more, and needs no more. */
const MOST_NORMALS = 64;

export function normalOf(triangles: Triangles, triangle: number): Vec3 {
  const [a, b, c] = cornersOf(triangles, triangle);
  return normalize(cross(subtract(b, a), subtract(c, a)));
}

/** Moves each face of a stitched surface along its normal by `byM`, other than the triangles in `fixed`. */
export function offsetSurface(triangles: Triangles, byM: number, fixed?: ReadonlySet<number>): Triangles {
  const { positions, indices } = triangles;
  const facesAt = Array.from({ length: positions.length / 3 }, (): { normal: Vec3; share: number }[] => []);
  for (let triangle = 0; triangle < indices.length / 3; triangle++) {
    const face = { normal: normalOf(triangles, triangle), share: fixed?.has(triangle) ? 0 : 1 };
    for (let corner = 0; corner < 3; corner++) {
      const faces = facesAt[indices[3 * triangle + corner]];
      // A face counts once, however many triangles it was cut into.
      const isKnown = faces.some(({ normal }) => dot(normal, face.normal) > SAME_NORMAL_COSINE);
      if (!isKnown && faces.length < MOST_NORMALS) faces.push(face);
    }
  }
  const moved = positions.slice();
  facesAt.forEach((faces, vertex) => {
    // The shift that best puts the vertex on all of its moved faces, by least squares.
    let x: Vec3 = [DAMPING, 0, 0];
    let y: Vec3 = [0, DAMPING, 0];
    let z: Vec3 = [0, 0, DAMPING];
    let pull: Vec3 = [0, 0, 0];
    for (const { normal, share } of faces) {
      x = addScaled(x, normal, normal[0]);
      y = addScaled(y, normal, normal[1]);
      z = addScaled(z, normal, normal[2]);
      pull = addScaled(pull, normal, share);
    }
    const shift = transformDirection(invert(affineOf(x, y, z, [0, 0, 0])), pull);
    const factorM = byM * Math.min(1, LONGEST_SHIFT_FACTOR / length(shift));
    for (let k = 0; k < 3; k++) moved[3 * vertex + k] += shift[k] * factorM;
  });
  return { positions: moved, indices };
}
