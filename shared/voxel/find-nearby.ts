import type { Nearby } from './nearby.ts';
import { keyOf, MAX_DEPTH, type Octree, ROOT_KEY, slotOf } from './octree.ts';

export const EVERY_TRIANGLE = 2 ** 30 - 1;
const LAST_SEARCH = 2 ** 30 - 1;
/** Nodes still to visit: key, x, y, z. */
const pending = new Int32Array(4 * 8 * (MAX_DEPTH + 1));
/** From the ball's centre to a node's low and high halves, along each axis. */
const gapsSq = new Float64Array(6);

/**
 * The first phase of contact: lists the triangles that may lie within `ball` (x, y, z, radius), from the leaves that it
 * reaches. It starts at the ball's own nodes, found by arithmetic, and not at the root. Allocates nothing.
 * Gives up, and returns false, on finding more than `most`.
 */
export function findNearby(nearby: Nearby, ball: Float64Array, most: number): boolean {
  const { octree, tried } = nearby;
  const { table, hashShift, listed, balls } = octree;
  const x = ball[0];
  const y = ball[1];
  const z = ball[2];
  const radiusM = ball[3];
  if (nearby.search === LAST_SEARCH) tried.fill(0);
  const search = (nearby.search % LAST_SEARCH) + 1;
  nearby.search = search;
  nearby.count = 0;

  for (let top = startAt(octree, ball); top > 0; ) {
    top -= 4;
    const key = pending[top];
    const slot = slotOf(table, hashShift, key);
    const start = table[slot + 1];
    const end = start + table[slot + 2];
    if (end === start) top = descend(octree, ball, top, start);
    for (let at = start; at < end; at++) {
      const bx = balls[4 * at] - x;
      const by = balls[4 * at + 1] - y;
      const bz = balls[4 * at + 2] - z;
      const reachM = balls[4 * at + 3] + radiusM;
      if (bx * bx + by * by + bz * bz > reachM * reachM) continue;
      const triangle = listed[at];
      if (tried[triangle] === search) continue;
      tried[triangle] = search;
      nearby.add(triangle, ball);
    }
    if (nearby.count > most) return false;
  }
  return true;
}

/** Puts on `pending` the smallest nodes of which two along each axis cover the ball, and returns its new top. */
function startAt({ table, hashShift, sideM, depth: deepest }: Octree, ball: Float64Array): number {
  let depth = deepest;
  while (depth > 0 && sideM < 2 * ball[3] * (1 << depth)) depth--;
  const across = 1 << depth;
  let top = 0;
  for (let neighbour = 0; neighbour < 8; neighbour++) {
    let isReached = true;
    for (let k = 0; k < 3; k++) {
      const first = Math.min(across, Math.max(0, ((ball[k] - ball[3]) / sideM) * across));
      const place = (first | 0) + ((neighbour >> k) & 1);
      pending[top + 1 + k] = place;
      isReached &&= place < across && place * sideM <= (ball[k] + ball[3]) * across;
    }
    if (!isReached) continue;
    // An absent node is either empty, or part of a larger leaf.
    const ownKey = keyOf(depth, pending[top + 1], pending[top + 2], pending[top + 3]);
    let key = ownKey;
    while (key > ROOT_KEY && table[slotOf(table, hashShift, key)] === 0) key >>= 3;
    let isNew = key === ownKey || table[slotOf(table, hashShift, key) + 2] > 0;
    for (let at = 0; at < top; at += 4) isNew &&= pending[at] !== key;
    pending[top] = key;
    if (isNew) top += 4;
  }
  return top;
}

/** Replaces the node at `top` with those of its `children`, one bit each, that the ball reaches. Returns the new top. */
function descend({ sideM }: Octree, ball: Float64Array, top: number, children: number): number {
  const key = pending[top];
  const x = 2 * pending[top + 1];
  const y = 2 * pending[top + 2];
  const z = 2 * pending[top + 3];
  const childM = sideM / (2 << ((31 - Math.clz32(key)) / 3));
  for (let k = 0; k < 3; k++) {
    const fromMiddleM = ball[k] - (2 * pending[top + 1 + k] + 1) * childM;
    gapsSq[2 * k] = Math.max(0, fromMiddleM, -fromMiddleM - childM) ** 2;
    gapsSq[2 * k + 1] = Math.max(0, -fromMiddleM, fromMiddleM - childM) ** 2;
  }
  let next = top;
  for (let rest = children; rest !== 0; rest &= rest - 1) {
    const child = 31 - Math.clz32(rest & -rest);
    if (gapsSq[child & 1] + gapsSq[2 + ((child >> 1) & 1)] + gapsSq[4 + (child >> 2)] > ball[3] * ball[3]) continue;
    pending[next++] = (key << 3) | child;
    pending[next++] = x + (child & 1);
    pending[next++] = y + ((child >> 1) & 1);
    pending[next++] = z + (child >> 2);
  }
  return next;
}

/** Enough to show that most balls which touch something do. */
const FIRST_FEW = 32;

/** Both phases: whether any triangle lies within `ball`. */
export function touchesAny(nearby: Nearby, ball: Float64Array): boolean {
  for (let most = FIRST_FEW; ; most = EVERY_TRIANGLE) {
    const isComplete = findNearby(nearby, ball, most);
    for (let i = 0; i < nearby.count; i++) {
      nearby.measure(i, ball);
      if (nearby.offsets[4 * i + 3] <= ball[3]) return true;
    }
    if (isComplete) return false;
  }
}
