import { fitBox } from './fit-box.ts';
import { fitCylinder } from './fit-cylinder.ts';
import type { Straight, Triangles } from './shape.ts';
import { cross, normalize, type Vec3 } from './vector.ts';

/**
 * The exact cylinder, tube or box that a mesh stands for, in the mesh's own coordinates, or null.
 * Bends, cones, reducers, mitred ends and solids with holes or parts missing give null. Winding does not matter.
 * A box's centre line runs along its longest side.
 *
 * `isPipe` is for a mesh known to be a pipe or duct, whose inside is of no account: a hollow or open-ended box
 * then counts as a box, and six sides are enough for a circle.
 */
export function recogniseSolid(triangles: Triangles, isPipe = false): Straight | null {
  if (triangles.indices.length < 8 * 3) return null;
  const areas = areaVectors(triangles);
  // Each face of either solid is square to its axis or along it, so two faces that differ give three candidates.
  const first = largestFace(areas, [0, 0, 0]);
  const second = first && largestFace(areas, first);
  if (!first || !second) return null;
  const third = normalize(cross(first, second));
  const about = (axis: Vec3) => (isPipe || isPrismAlong(areas, axis) ? fitCylinder(triangles, axis, isPipe) : null);
  return (
    fitBox(triangles, areas, [first, cross(third, first), third], isPipe) ??
    about(third) ??
    about(first) ??
    about(second)
  );
}

/** Each triangle's normal, as long as its area. */
function areaVectors({ positions: p, indices }: Triangles): Float64Array {
  const areas = new Float64Array(indices.length);
  for (let i = 0; i < indices.length; i += 3) {
    const a = indices[i] * 3;
    const b = indices[i + 1] * 3;
    const c = indices[i + 2] * 3;
    const ux = p[b] - p[a];
    const uy = p[b + 1] - p[a + 1];
    const uz = p[b + 2] - p[a + 2];
    const vx = p[c] - p[a];
    const vy = p[c + 1] - p[a + 1];
    const vz = p[c + 2] - p[a + 2];
    areas[i] = (uy * vz - uz * vy) / 2;
    areas[i + 1] = (uz * vx - ux * vz) / 2;
    areas[i + 2] = (ux * vy - uy * vx) / 2;
  }
  return areas;
}

/** Whether nearly all the area lies along the axis or square to it: a cheap way to turn down bends and valves. */
function isPrismAlong(areas: Float64Array, [x, y, z]: Vec3): boolean {
  let allSq = 0;
  let aslantSq = 0;
  for (let i = 0; i < areas.length; i += 3) {
    const areaSq = areas[i] ** 2 + areas[i + 1] ** 2 + areas[i + 2] ** 2;
    const alongSq = (areas[i] * x + areas[i + 1] * y + areas[i + 2] * z) ** 2;
    allSq += areaSq;
    if (alongSq > 0.1 * areaSq && alongSq < 0.9 * areaSq) aslantSq += areaSq;
  }
  return aslantSq <= 0.01 * allSq;
}

/** The normal of the largest triangle among those that stand at over 30° to `unlike`. */
function largestFace(areas: Float64Array, unlike: Vec3): Vec3 | null {
  let largest = -1;
  let largestSq = 0;
  for (let i = 0; i < areas.length; i += 3) {
    const areaSq = areas[i] ** 2 + areas[i + 1] ** 2 + areas[i + 2] ** 2;
    const along = areas[i] * unlike[0] + areas[i + 1] * unlike[1] + areas[i + 2] * unlike[2];
    if (along * along < 0.75 * areaSq && areaSq - along * along > largestSq) {
      largest = i;
      largestSq = areaSq - along * along;
    }
  }
  return largest < 0 ? null : normalize([areas[largest], areas[largest + 1], areas[largest + 2]]);
}
