import { Convex } from './convex.ts';
import type { Mesh, Triangles } from './shape.ts';
import { surfaceOf } from './surface.ts';
import { SAME_SURFACE_M } from './tolerances.ts';
import { cornersOf } from './triangles.ts';
import { add, cross, dot, length, normalize, scale, subtract, type Vec3 } from './vector.ts';

/** The test is quadratic, and convex things in buildings have few faces. */
const MAX_TRIANGLES = 1000;
const FLAT_M = SAME_SURFACE_M / 10;

/** A convex solid with the directions of its flat faces and straight edges. */
export interface Faceted {
  readonly convex: Convex;
  readonly normals: readonly Vec3[];
  readonly edges: readonly Vec3[];
}

const answers = new WeakMap<Mesh, Faceted | null>();

/** The mesh as a convex solid, if it is one. */
export function asConvex(mesh: Mesh): Faceted | null {
  if (!answers.has(mesh))
    answers.set(mesh, mesh.triangles.indices.length <= 3 * MAX_TRIANGLES ? facet(surfaceOf(mesh)) : null);
  return answers.get(mesh) ?? null;
}

function facet(triangles: Triangles): Faceted | null {
  const convex = Convex.ofPoints(triangles.positions);
  const normals: Vec3[] = [];
  const sides: Vec3[] = [];
  let opening: Vec3 = [0, 0, 0];
  let area = 0;
  for (let triangle = 0; triangle < triangles.indices.length / 3; triangle++) {
    const [a, b, c] = cornersOf(triangles, triangle);
    const spanned = cross(subtract(b, a), subtract(c, a));
    if (length(spanned) < FLAT_M ** 2) continue;
    const outwards = scale(spanned, dot(spanned, subtract(a, convex.centre)) < 0 ? -1 : 1);
    const normal = normalize(outwards);
    const isFlat = dot(normal, subtract(a, convex.centre)) < FLAT_M;
    if (isFlat || convex.reachFrom(a, normal) > FLAT_M) return null;
    opening = add(opening, outwards);
    area += length(spanned);
    addDirection(normals, normal);
    sides.push(subtract(b, a), subtract(c, b), subtract(a, c));
  }
  // An open trough has all its faces on its hull too, but is not filled.
  if (area === 0 || length(opening) > 0.01 * area) return null;
  const edges: Vec3[] = [];
  for (const side of sides.sort((a, b) => length(b) - length(a))) {
    if (edges.length < 18) addDirection(edges, normalize(side));
  }
  return { convex, normals, edges };
}

function addDirection(directions: Vec3[], direction: Vec3): void {
  if (!directions.some((known) => Math.abs(dot(known, direction)) > 1 - 1e-12)) directions.push(direction);
}
