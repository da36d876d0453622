// Surfaces whose true volume is known, built by three.js and not by the code under test.
import { BoxGeometry, LatheGeometry, Quaternion, SphereGeometry, TorusGeometry, Vector2 } from 'three';
import { IDENTITY } from '../../shared/geometry/affine.ts';

/** Numbers from 0 to 1, the same for the same seed. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (state >>> 0) / 2 ** 32;
  };
}

export const randomTurn = (random) => new Quaternion(...[0, 0, 0, 0].map(() => random() - 0.5)).normalize();

export function meshOf(geometry, placement = IDENTITY) {
  const positions = Float64Array.from(geometry.attributes.position.array);
  const indices = Uint32Array.from(geometry.index?.array ?? Array(positions.length / 3).keys());
  return { type: 'mesh', triangles: { positions, indices }, placement };
}

export const sphere = (radius = 1, sides = 160) => new SphereGeometry(radius, sides, sides / 2);
export const torus = (sides = 160) => new TorusGeometry(1, 0.3, sides / 2, sides);
export const box = (x, y, z, cuts = 1) => new BoxGeometry(x, y, z, cuts, cuts, cuts);

export function hollowPipe(outer, inner, length) {
  const profile = [inner, 0, outer, 0, outer, length, inner, length, inner, 0];
  const points = [0, 2, 4, 6, 8].map((at) => new Vector2(profile[at], profile[at + 1]));
  return new LatheGeometry(points, 160);
}

/** The same mesh without the triangles whose centre passes the test. */
export function withoutTriangles(mesh, isDropped) {
  const { positions, indices } = mesh.triangles;
  const kept = [];
  for (let i = 0; i < indices.length; i += 3) {
    const corners = [...indices.subarray(i, i + 3)];
    const centre = [0, 1, 2].map((k) => corners.reduce((sum, vertex) => sum + positions[3 * vertex + k] / 3, 0));
    if (!isDropped(centre)) kept.push(...corners);
  }
  return { ...mesh, triangles: { positions, indices: Uint32Array.from(kept) } };
}
