import { keyOf, MAX_DEPTH, type Octree, slotOf } from './octree.ts';
import { offsetFromTriangle } from './offset-from-triangle.ts';

/** The triangles that a ball reaches. Made once for an octree, and filled again by each search. */
export interface Nearby {
  count: number;
  readonly triangles: Uint32Array;
  /** Four numbers for each, as `offsetFromTriangle` writes them. */
  readonly offsets: Float64Array;
  /** The last search that tried each of the octree's triangles, which may be listed in many leaves. */
  readonly tried: Int32Array;
  search: number;
}

export function nearbyFor({ corners }: Octree): Nearby {
  const most = corners.length / 9 + 1;
  return {
    count: 0,
    triangles: new Uint32Array(most),
    offsets: new Float64Array(4 * most),
    tried: new Int32Array(most),
    search: 0,
  };
}

const LAST_SEARCH = 2 ** 30 - 1;
/** Nodes still to visit: depth, x, y, z. */
const pending = new Int32Array(4 * 8 * (MAX_DEPTH + 1));

/**
 * Finds the triangles within `ball` (x, y, z, radius), in two phases: the leaves that it reaches, then each of their
 * triangles exactly. It starts at the ball's own nodes, found by arithmetic, and not at the root. Allocates nothing.
 * Gives up, and returns false, on finding more than `most`.
 */
export function findNearby(octree: Octree, ball: Float64Array, nearby: Nearby, most: number): boolean {
  const { table, hashShift, listed, corners, balls, sideM } = octree;
  const { tried, offsets } = nearby;
  const radiusM = ball[3];
  if (nearby.search === LAST_SEARCH) tried.fill(0);
  const search = (nearby.search % LAST_SEARCH) + 1;
  nearby.search = search;
  nearby.count = 0;

  // The smallest nodes of which two along each axis cover the ball.
  let startDepth = octree.depth;
  while (startDepth > 0 && sideM < 2 * radiusM * (1 << startDepth)) startDepth--;
  let top = 0;
  for (let neighbour = 0; neighbour < 8; neighbour++, top += 4) {
    pending[top] = startDepth;
    for (let k = 0; k < 3; k++) {
      const first = Math.min(1 << startDepth, Math.max(0, ((ball[k] - radiusM) / sideM) * (1 << startDepth)));
      pending[top + 1 + k] = (first | 0) + ((neighbour >> k) & 1);
    }
  }

  while (top > 0) {
    top -= 4;
    const depth = pending[top];
    const x = pending[top + 1];
    const y = pending[top + 2];
    const z = pending[top + 3];
    if ((x | y | z) >> depth !== 0) continue;
    const nodeM = sideM / (1 << depth);
    const dx = Math.max(0, x * nodeM - ball[0], ball[0] - (x + 1) * nodeM);
    const dy = Math.max(0, y * nodeM - ball[1], ball[1] - (y + 1) * nodeM);
    const dz = Math.max(0, z * nodeM - ball[2], ball[2] - (z + 1) * nodeM);
    if (dx * dx + dy * dy + dz * dz > radiusM * radiusM) continue;

    // An absent node is either empty, or part of a larger leaf.
    const ownKey = keyOf(depth, x, y, z);
    let key = ownKey;
    let slot = slotOf(table, hashShift, key);
    while (table[slot] === 0 && key > 1) {
      key >>= 3;
      slot = slotOf(table, hashShift, key);
    }
    const start = table[slot + 1];
    const count = table[slot + 2];
    if (count === 0 && key === ownKey) {
      for (let child = 0; child < 8; child++) {
        if ((start & (1 << child)) === 0) continue;
        pending[top++] = depth + 1;
        pending[top++] = 2 * x + (child & 1);
        pending[top++] = 2 * y + ((child >> 1) & 1);
        pending[top++] = 2 * z + (child >> 2);
      }
    }
    for (let at = start; at < start + count; at++) {
      const bx = balls[4 * at] - ball[0];
      const by = balls[4 * at + 1] - ball[1];
      const bz = balls[4 * at + 2] - ball[2];
      const reachM = balls[4 * at + 3] + radiusM;
      if (bx * bx + by * by + bz * bz > reachM * reachM) continue;
      const triangle = listed[at];
      if (tried[triangle] === search) continue;
      tried[triangle] = search;
      offsetFromTriangle(corners, 9 * triangle, ball, offsets, 4 * nearby.count);
      if (offsets[4 * nearby.count + 3] <= radiusM) nearby.triangles[nearby.count++] = triangle;
    }
    if (nearby.count > most) return false;
  }
  return true;
}
