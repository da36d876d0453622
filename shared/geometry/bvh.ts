import type { Vec3 } from './vector.ts';

/** A box is six numbers: the least x, y and z, then the greatest. */
export const BOX_STRIDE = 6;

const LEAF_ITEMS = 4;
/** The tree is balanced, and its items are numbered in 32 bits. */
export const MAX_BVH_DEPTH = 32;

/** A bounding volume hierarchy in flat arrays. Node 0 is the root, and an inner node's first child follows it. */
export interface Bvh {
  /** The items' own boxes. */
  readonly boxes: Float64Array;
  /** The items' numbers, leaf by leaf. */
  readonly items: Uint32Array;
  readonly nodeBoxes: Float64Array;
  /** For a leaf, where its items start; for an inner node, its second child. */
  readonly nodeLinks: Uint32Array;
  /** For a leaf, how many items it has; for an inner node, 0. */
  readonly nodeCounts: Uint8Array;
}

const sharedCentres = new Float64Array(3 * 4096);

/** Halving leaves two sizes at most on each level, which differ by one. */
function nodeCountFor(items: number): number {
  let branches = 1;
  while (items > branches * (LEAF_ITEMS + 1)) branches *= 2;
  return 2 * (branches + Math.max(0, items - branches * LEAF_ITEMS)) - 1;
}

/** Splits at the median along the widest spread of centres, so that even coincident boxes give a balanced tree. */
export function buildBvh(boxes: Float64Array): Bvh {
  const count = boxes.length / BOX_STRIDE;
  const nodeCount = nodeCountFor(count);
  // Most trees are small, and finding memory for an array takes longer than filling it.
  const memory = new ArrayBuffer((8 * BOX_STRIDE + 5) * nodeCount + 4 * count);
  const nodeBoxes = new Float64Array(memory, 0, BOX_STRIDE * nodeCount);
  const nodeLinks = new Uint32Array(memory, nodeBoxes.byteLength, nodeCount);
  const items = new Uint32Array(memory, nodeLinks.byteOffset + nodeLinks.byteLength, count);
  const nodeCounts = new Uint8Array(memory, items.byteOffset + items.byteLength, nodeCount);
  const centres = 3 * count <= sharedCentres.length ? sharedCentres : new Float64Array(3 * count);
  listItems(boxes, items, centres);
  const bvh = { boxes, items, nodeBoxes, nodeLinks, nodeCounts };
  split(bvh, centres, 0, 0, count);
  // Children follow their parent, so going backwards meets them first.
  for (let node = nodeCount - 1; node >= 0; node--) fitNode(bvh, node);
  return bvh;
}

/** Each centre is doubled, which changes no order. */
function listItems(boxes: Float64Array, items: Uint32Array, centres: Float64Array): void {
  for (let item = 0; item < items.length; item++) {
    items[item] = item;
    for (let k = 0; k < 3; k++) centres[3 * item + k] = boxes[6 * item + k] + boxes[6 * item + k + 3];
  }
}

/** Makes `node` of the items from `start` to `end`. Returns the number that follows those of all its branches. */
function split(bvh: Bvh, centres: Float64Array, node: number, start: number, end: number): number {
  const { items, nodeLinks } = bvh;
  if (end - start <= LEAF_ITEMS) {
    nodeLinks[node] = start;
    bvh.nodeCounts[node] = end - start;
    return node + 1;
  }
  const middle = (start + end) >>> 1;
  selectNth(items, centres, widestAxis(items, centres, start, end), start, end - 1, middle);
  const second = split(bvh, centres, node + 1, start, middle);
  nodeLinks[node] = second;
  return split(bvh, centres, second, middle, end);
}

function fitNode({ boxes, items, nodeBoxes, nodeLinks, nodeCounts }: Bvh, node: number): void {
  const link = nodeLinks[node];
  const count = nodeCounts[node];
  clearBox(nodeBoxes, node);
  if (count === 0 && link > 0) {
    growBox(nodeBoxes, node, nodeBoxes, node + 1);
    growBox(nodeBoxes, node, nodeBoxes, link);
  }
  for (let i = link; i < link + count; i++) growBox(nodeBoxes, node, boxes, items[i]);
}

/** The gap along one axis, from how far one thing lies above another and how far below. It has no branch to mispredict. */
export const apartBy = (aboveM: number, belowM: number): number =>
  (aboveM + Math.abs(aboveM) + (belowM + Math.abs(belowM))) / 2;

export function clearBox(boxes: Float64Array, box: number): void {
  for (let k = 0; k < 3; k++) {
    boxes[6 * box + k] = Infinity;
    boxes[6 * box + k + 3] = -Infinity;
  }
}

export function growBox(boxes: Float64Array, box: number, others: Float64Array, other: number): void {
  for (let k = 0; k < 3; k++) {
    if (others[6 * other + k] < boxes[6 * box + k]) boxes[6 * box + k] = others[6 * other + k];
    if (others[6 * other + k + 3] > boxes[6 * box + k + 3]) boxes[6 * box + k + 3] = others[6 * other + k + 3];
  }
}

/** Calls `visit` with each item whose box meets `box`, until it returns true. Returns whether it did. */
export function searchBvh(bvh: Bvh, box: ArrayLike<number>, visit: (item: number) => unknown, node = 0): boolean {
  if (bvh.items.length === 0 || !meets(bvh.nodeBoxes, node, box)) return false;
  const link = bvh.nodeLinks[node];
  const count = bvh.nodeCounts[node];
  if (count === 0) return searchBvh(bvh, box, visit, node + 1) || searchBvh(bvh, box, visit, link);
  for (let i = link; i < link + count; i++) {
    if (meets(bvh.boxes, bvh.items[i], box) && visit(bvh.items[i]) === true) return true;
  }
  return false;
}

function meets(boxes: Float64Array, index: number, box: ArrayLike<number>): boolean {
  const at = BOX_STRIDE * index;
  return (
    boxes[at] <= box[3] &&
    boxes[at + 3] >= box[0] &&
    boxes[at + 1] <= box[4] &&
    boxes[at + 4] >= box[1] &&
    boxes[at + 2] <= box[5] &&
    boxes[at + 5] >= box[2]
  );
}

function widestAxis(items: Uint32Array, centres: Float64Array, start: number, end: number): number {
  // A sample is enough: a poor choice costs only time.
  const step = 1 + ((end - start) >>> 5);
  let widest = 0;
  let widestSpread = -1;
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = start; i < end; i += step) {
      const centre = centres[3 * items[i] + axis];
      if (centre < low) low = centre;
      if (centre > high) high = centre;
    }
    if (high - low > widestSpread) {
      widest = axis;
      widestSpread = high - low;
    }
  }
  return widest;
}

/** Hoare's selection: afterwards no item before `nth` lies beyond it along `axis`, and none after it short of it. */
function selectNth(items: Uint32Array, centres: Float64Array, axis: number, first: number, last: number, nth: number) {
  let low = first;
  let high = last;
  while (low < high) {
    const pivot = centres[3 * items[nth] + axis];
    let i = low;
    let j = high;
    while (i <= j) {
      while (centres[3 * items[i] + axis] < pivot) i++;
      while (centres[3 * items[j] + axis] > pivot) j--;
      if (i > j) break;
      const swapped = items[i];
      items[i++] = items[j];
      items[j--] = swapped;
    }
    if (j < nth) low = i;
    if (nth < i) high = j;
  }
}

/**
 * Calls `visit` with each item whose box, grown by `reach` along each axis, the segment passes through.
 * A long diagonal visits only what lies near it, where its own box would take in half the site.
 */
export function searchBvhAlong(bvh: Bvh, from: Vec3, to: Vec3, reach: Vec3, visit: (item: number) => void): void {
  if (bvh.items.length === 0) return;
  const { boxes, items, nodeBoxes, nodeLinks, nodeCounts } = bvh;
  // Along each axis: the side of a box that is met first, and one over the step. Adding 0 turns a step of -0 into 0.
  const nearX = to[0] < from[0] ? 3 : 0;
  const nearY = to[1] < from[1] ? 3 : 0;
  const nearZ = to[2] < from[2] ? 3 : 0;
  const reachX = nearX === 0 ? reach[0] : -reach[0];
  const reachY = nearY === 0 ? reach[1] : -reach[1];
  const reachZ = nearZ === 0 ? reach[2] : -reach[2];
  const x = from[0];
  const y = from[1];
  const z = from[2];
  const perX = 1 / (to[0] - x + 0);
  const perY = 1 / (to[1] - y + 0);
  const perZ = 1 / (to[2] - z + 0);
  // An item waits as the complement of its number.
  const waiting = [0];
  for (let count = 1; count > 0; ) {
    const next = waiting[--count];
    const own = next < 0 ? boxes : nodeBoxes;
    const at = BOX_STRIDE * (next < 0 ? ~next : next);
    const enterX = (own[at + nearX] - x - reachX) * perX;
    const leaveX = (own[at + 3 - nearX] - x + reachX) * perX;
    if (enterX > 1 || leaveX < 0) continue;
    const enterY = (own[at + 1 + nearY] - y - reachY) * perY;
    const leaveY = (own[at + 4 - nearY] - y + reachY) * perY;
    if (enterY > 1 || leaveY < 0 || enterY > leaveX || enterX > leaveY) continue;
    const enterZ = (own[at + 2 + nearZ] - z - reachZ) * perZ;
    const leaveZ = (own[at + 5 - nearZ] - z + reachZ) * perZ;
    if (enterZ > 1 || leaveZ < 0 || enterZ > leaveX || enterZ > leaveY || enterX > leaveZ || enterY > leaveZ) continue;
    if (next < 0) visit(~next);
    else if (nodeCounts[next] === 0) {
      waiting[count++] = nodeLinks[next];
      waiting[count++] = next + 1;
    } else for (let i = nodeCounts[next] - 1; i >= 0; i--) waiting[count++] = ~items[nodeLinks[next] + i];
  }
}
