import { boundsGap, boundsOfShape } from './bounds.ts';
import { apartBy, MAX_BVH_DEPTH } from './bvh.ts';
import { gapBetween, speckAt } from './gap.ts';
import type { Shape } from './shape.ts';
import { shapesNear } from './shape-pairs.ts';
import { type Surface, surfaceOf } from './surface.ts';
import { clamp, distance, type Vec3 } from './vector.ts';

const waitingNodes = new Int32Array(MAX_BVH_DEPTH + 1);
const waitingSquared = new Float64Array(MAX_BVH_DEPTH + 1);
const place = new Float64Array(3);
/** A triangle, as seen from the point. */
const corners = new Float64Array(9);
/** The nearest point so far, as seen from the point, and then the square of the distance to beat. */
const nearest = new Float64Array(4);
const SQUARED = 3;
/** Points are asked for in rows, so the triangle that was nearest to one is tried first for the next. */
let lastTriangle = 0;

/** Whether some triangle lies within a distance of a point. It stops at the first, and is far quicker than a gap. */
export function isNearSurface(surface: Surface, point: Vec3, withinM: number): boolean {
  if (withinM < 0 || surface.indices.length === 0) return false;
  begin(point, withinM);
  return (3 * lastTriangle < surface.indices.length && tryTriangle(surface, lastTriangle)) || search(surface, true);
}

/** The point of a surface that is nearest to another, or null if there is none within the distance. */
export function nearestOnSurface(surface: Surface, point: Vec3, withinM = Infinity): Vec3 | null {
  begin(point, withinM);
  if (surface.indices.length === 0 || !search(surface, false)) return null;
  return [point[0] + nearest[0], point[1] + nearest[1], point[2] + nearest[2]];
}

/** Likewise of some shapes. A straight is solid, and a mesh is its surface. */
export function nearestOnShapes(shapes: readonly Shape[], point: Vec3): Vec3 | null {
  const at = { min: point, max: point };
  let found: Vec3 | null = null;
  let withinM = Infinity;
  const byBox = shapesNear(shapes, at, withinM).map((shape) => ({ shape, boxM: boundsGap(boundsOfShape(shape), at) }));
  for (const { shape, boxM } of byBox.sort((a, b) => a.boxM - b.boxM)) {
    if (boxM > withinM) break;
    const own: Vec3 | null | undefined =
      shape.type === 'mesh'
        ? nearestOnSurface(surfaceOf(shape), point, withinM)
        : gapBetween([speckAt(point)], [shape], withinM)?.onB;
    if (!own) continue;
    found = own;
    withinM = distance(point, own);
  }
  return found;
}

function begin(point: Vec3, withinM: number): void {
  place[0] = point[0];
  place[1] = point[1];
  place[2] = point[2];
  nearest[SQUARED] = withinM * withinM;
}

/** Nearest box first. Whether any triangle was near enough. */
function search(surface: Surface, stopsAtFirst: boolean): boolean {
  const { boxes, items, nodeBoxes, nodeLinks, nodeCounts } = surface.bvh;
  let isFound = false;
  waitingNodes[0] = 0;
  waitingSquared[0] = 0;
  for (let waiting = 1; waiting > 0; ) {
    const node = waitingNodes[--waiting];
    if (waitingSquared[waiting] > nearest[SQUARED]) continue;
    const link = nodeLinks[node];
    if (nodeCounts[node] === 0) {
      const first = squaredToBox(nodeBoxes, node + 1);
      const second = squaredToBox(nodeBoxes, link);
      waitingNodes[waiting] = first <= second ? link : node + 1;
      waitingSquared[waiting++] = Math.max(first, second);
      waitingNodes[waiting] = first <= second ? node + 1 : link;
      waitingSquared[waiting++] = Math.min(first, second);
    }
    for (let i = link; i < link + nodeCounts[node]; i++) {
      if (squaredToBox(boxes, items[i]) > nearest[SQUARED] || !tryTriangle(surface, items[i])) continue;
      lastTriangle = items[i];
      if (stopsAtFirst) return true;
      isFound = true;
    }
  }
  return isFound;
}

function squaredToBox(boxes: Float64Array, box: number): number {
  const at = 6 * box;
  const x = apartBy(boxes[at] - place[0], place[0] - boxes[at + 3]);
  const y = apartBy(boxes[at + 1] - place[1], place[1] - boxes[at + 4]);
  const z = apartBy(boxes[at + 2] - place[2], place[2] - boxes[at + 5]);
  return x * x + y * y + z * z;
}

/** Whether it is as near as any so far. Always to some point of it, so that a sliver's rounding never makes it too near. */
function tryTriangle({ positions, indices }: Surface, triangle: number): boolean {
  const c = corners;
  for (let corner = 0; corner < 3; corner++) {
    const at = 3 * indices[3 * triangle + corner];
    c[3 * corner] = positions[at] - place[0];
    c[3 * corner + 1] = positions[at + 1] - place[1];
    c[3 * corner + 2] = positions[at + 2] - place[2];
  }
  const ux = c[3] - c[0];
  const uy = c[4] - c[1];
  const uz = c[5] - c[2];
  const vx = c[6] - c[0];
  const vy = c[7] - c[1];
  const vz = c[8] - c[2];
  const nx = uy * vz - uz * vy;
  const ny = uz * vx - ux * vz;
  const nz = ux * vy - uy * vx;
  const nn = nx * nx + ny * ny + nz * nz;
  const s = (nx * (vy * c[2] - vz * c[1]) + ny * (vz * c[0] - vx * c[2]) + nz * (vx * c[1] - vy * c[0])) / nn;
  const t = (nx * (c[1] * uz - c[2] * uy) + ny * (c[2] * ux - c[0] * uz) + nz * (c[0] * uy - c[1] * ux)) / nn;
  if (s > 0 && t > 0 && s + t < 1) return offer(c[0] + s * ux + t * vx, c[1] + s * uy + t * vy, c[2] + s * uz + t * vz);
  let isNearer = false;
  for (let from = 0; from < 9; from += 3) {
    const to = from === 6 ? 0 : from + 3;
    const x = c[to] - c[from];
    const y = c[to + 1] - c[from + 1];
    const z = c[to + 2] - c[from + 2];
    const foot = -(c[from] * x + c[from + 1] * y + c[from + 2] * z) / (x * x + y * y + z * z || 1);
    const along = clamp(foot, 0, 1);
    if (offer(c[from] + along * x, c[from + 1] + along * y, c[from + 2] + along * z)) isNearer = true;
  }
  return isNearer;
}

function offer(x: number, y: number, z: number): boolean {
  const squared = x * x + y * y + z * z;
  if (!(squared <= nearest[SQUARED])) return false;
  nearest[0] = x;
  nearest[1] = y;
  nearest[2] = z;
  nearest[SQUARED] = squared;
  return true;
}
