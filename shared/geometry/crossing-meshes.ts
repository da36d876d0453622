// A mesh does not say where its ends are. But near an end, all the rest of it lies to one side.

import { leastBy } from '../collections.ts';
import { boundsOf } from './bounds.ts';
import { nextCorner } from './seal.ts';
import type { Shape, Triangles } from './shape.ts';
import { tessellate } from './tessellate.ts';
import { vertexAt } from './triangles.ts';
import { addScaled, cross, distance, dot, length, subtract, type Vec3 } from './vector.ts';

/** In the two widths summed. Seen from its end, a tube fills well under a right angle at this distance. */
const REACH_WIDTHS = 2;
/** The cosine of the least angle between two ways out, about 105°. */
const OPPOSITE_COSINE = -0.25;

/** Whether two slender bodies that meet at a point both go on beyond it, to either side. */
export function passThroughEachOther(a: readonly Shape[], b: readonly Shape[], at: Vec3): boolean {
  const reachM = REACH_WIDTHS * (tubeWidthOf(a) + tubeWidthOf(b));
  // Most joints are between fittings, which are too stout to reach so far.
  return Math.min(extentOf(a), extentOf(b)) > reachM && leavesBothWays(a, at, reachM) && leavesBothWays(b, at, reachM);
}

const widths = new WeakMap<readonly Shape[], number>();

/** Of the straight tube with the same area and extent. A bore or a bend makes it wider, which errs towards a joint. */
export function tubeWidthOf(shapes: readonly Shape[]): number {
  let widthM = widths.get(shapes);
  if (widthM === undefined) {
    widthM = shapes.reduce((sum, shape) => sum + areaOf(tessellate(shape)), 0) / (Math.PI * extentOf(shapes));
    widths.set(shapes, widthM);
  }
  return widthM;
}

function areaOf({ positions: p, indices }: Triangles): number {
  let areaM2 = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const a = vertexAt(p, indices[i]);
    areaM2 += length(cross(subtract(vertexAt(p, indices[i + 1]), a), subtract(vertexAt(p, indices[i + 2]), a))) / 2;
  }
  return areaM2;
}

function extentOf(shapes: readonly Shape[]): number {
  const { min, max } = boundsOf(shapes);
  return distance(min, max);
}

function leavesBothWays(shapes: readonly Shape[], centre: Vec3, radiusM: number): boolean {
  const exits: Vec3[] = [];
  for (const shape of shapes) {
    const { positions, indices } = tessellate(shape);
    for (let side = 0; side < indices.length; side++) {
      const corner = vertexAt(positions, indices[side]);
      const edge = subtract(vertexAt(positions, indices[nextCorner(side)]), corner);
      addCutsOfSphere(subtract(corner, centre), edge, radiusM, exits);
    }
  }
  if (exits.length === 0) return false;
  const farthestFrom = (exit: Vec3) => leastBy(exits, (other) => dot(exit, other));
  const first = farthestFrom(exits[0]);
  return dot(first, farthestFrom(first)) < OPPOSITE_COSINE * radiusM ** 2;
}

/** Where an edge cuts a sphere about the origin. */
function addCutsOfSphere(start: Vec3, edge: Vec3, radiusM: number, cuts: Vec3[]): void {
  const nearest = -dot(start, edge) / dot(edge, edge);
  const half = Math.sqrt(nearest ** 2 - (dot(start, start) - radiusM ** 2) / dot(edge, edge));
  for (let sign = -1; sign <= 1; sign += 2) {
    const fraction = nearest + sign * half;
    if (fraction >= 0 && fraction <= 1) cuts.push(addScaled(start, edge, fraction));
  }
}
