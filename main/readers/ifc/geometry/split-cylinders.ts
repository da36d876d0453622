import { leastBy } from '../../../../shared/collections.ts';
import { recogniseSolid } from '../../../../shared/geometry/fit-solid.ts';
import { normalOf } from '../../../../shared/geometry/offset-surface.ts';
import { nextSidesOnEdges } from '../../../../shared/geometry/seal.ts';
import { type Cylinder, cylinderOf, type Triangles } from '../../../../shared/geometry/shape.ts';
import { POINT_M } from '../../../../shared/geometry/tolerances.ts';
import { firstAtEachPoint, withUsedVertices } from '../../../../shared/geometry/triangles.ts';
import { directionOf, distance, dot, length } from '../../../../shared/geometry/vector.ts';
import { isWithinStack, withoutEnclosed } from './enclosure.ts';

/** Neighbouring faces that turn by less than 50° belong to one surface, as the sides of an octagon do. */
const SMOOTH_COSINE = Math.cos((50 * Math.PI) / 180);
const MOST_TRIANGLES = 20_000;
const MOST_SURFACES = 256;

/**
 * A pipe's mesh as the cylinders that its round surfaces lie on, in order along it: a barrel with its socket or
 * flanges, or several lengths. Null unless they hold every other surface too.
 */
export function splitIntoCylinders(triangles: Triangles): Cylinder[] | null {
  if (triangles.indices.length > 3 * MOST_TRIANGLES) return null;
  const surfaces = smoothSurfaces(triangles);
  if (surfaces.length > MOST_SURFACES) return null;
  const fits = surfaces.map((surface) => recogniseSolid(surface, true));
  const cylinders = withoutEnclosed(fits.filter((fit) => fit?.type === 'cylinder'));
  const isHeld = (surface: Triangles, i: number) =>
    fits[i]?.type === 'cylinder' || isWithinStack(cylinders, surface.positions);
  if (cylinders.length === 0 || !surfaces.every(isHeld)) return null;

  const longest = leastBy(cylinders, ({ from, to }) => -distance(from, to));
  const axis = directionOf(longest.from, longest.to);
  return cylinders
    .map((piece) =>
      dot(piece.to, axis) < dot(piece.from, axis)
        ? cylinderOf(piece.to, piece.from, piece.radiusM, piece.boreRadiusM)
        : piece,
    )
    .sort((a, b) => dot(a.from, axis) - dot(b.from, axis));
}

function smoothSurfaces({ positions, indices }: Triangles): Triangles[] {
  const firsts = firstAtEachPoint(positions, POINT_M);
  const welded = { positions, indices: indices.map((vertex) => firsts[vertex]) };
  const normals = Array.from({ length: indices.length / 3 }, (_, triangle) => normalOf(welded, triangle));
  const others = nextSidesOnEdges(welded);
  const isLeft = normals.map((normal) => length(normal) > 0);

  const surfaces: Triangles[] = [];
  for (
    let seed = isLeft.indexOf(true);
    seed >= 0 && surfaces.length <= MOST_SURFACES;
    seed = isLeft.indexOf(true, seed)
  ) {
    const members = [seed];
    const corners: number[] = [];
    isLeft[seed] = false;
    for (const triangle of members) {
      for (let side = 3 * triangle; side < 3 * triangle + 3; side++) {
        corners.push(welded.indices[side]);
        for (let other = others[side]; other !== side; other = others[other]) {
          const next = Math.floor(other / 3);
          if (!isLeft[next] || Math.abs(dot(normals[triangle], normals[next])) <= SMOOTH_COSINE) continue;
          isLeft[next] = false;
          members.push(next);
        }
      }
    }
    surfaces.push(withUsedVertices(positions, corners));
  }
  return surfaces;
}
