import { MAX_DEPTH, type Octree, ROOT_KEY, SLOT_STRIDE, slotOf } from './octree.ts';

const LEAF_TRIANGLES = 24;
/** Triangles that reach right across a node, as a pipe's do, are only copied by a split: so a leaf may hold more. */
const LEAF_LONG_TRIANGLES = 128;
/** Boxes are widened by this, so that rounding loses no triangle that lies on a border. */
const BORDER_M = 1e-7;
/** The children on the low and on the high side of each axis. */
const LOW_CHILDREN = [0x55, 0x33, 0x0f];

/** `resolution`, rounded up to a power of two, is the most leaves along a side. Triangles outside the cube are left out. */
export function buildOctree(corners: Float64Array, sideM: number, resolution: number): Octree {
  const depth = Math.min(MAX_DEPTH, Math.ceil(Math.log2(resolution)));
  const nodes: number[] = [];
  const listed: number[] = [];
  const centre = new Float64Array(3);

  const build = (triangles: Uint32Array, key: number, level: number, x: number, y: number, z: number): void => {
    const halfM = sideM / 2 ** (level + 1);
    if (level === depth || isSmallEnough(corners, triangles, 2 * halfM)) {
      nodes.push(key, listed.length, triangles.length);
      for (const triangle of triangles) listed.push(triangle);
      return;
    }
    centre.set([(2 * x + 1) * halfM, (2 * y + 1) * halfM, (2 * z + 1) * halfM]);
    const masks = new Uint8Array(triangles.length);
    const counts = [0, 0, 0, 0, 0, 0, 0, 0];
    let children = 0;
    for (let i = 0; i < triangles.length; i++) {
      masks[i] = childrenTouched(corners, 9 * triangles[i], centre, halfM);
      children |= masks[i];
      for (let mask = masks[i]; mask !== 0; mask &= mask - 1) counts[31 - Math.clz32(mask & -mask)]++;
    }
    nodes.push(key, children, 0);
    for (let child = 0; child < 8; child++) {
      if (counts[child] === 0) continue;
      const own = new Uint32Array(counts[child]);
      for (let i = 0, at = 0; at < own.length; i++) if (masks[i] & (1 << child)) own[at++] = triangles[i];
      build(own, (key << 3) | child, level + 1, 2 * x + (child & 1), 2 * y + ((child >> 1) & 1), 2 * z + (child >> 2));
    }
  };
  const all = new Uint32Array(corners.length / 9).map((_, triangle) => triangle);
  if (all.length > 0) build(all, ROOT_KEY, 0, 0, 0, 0);

  // At most half full, so that a search for an absent key ends soon.
  const slotBits = Math.ceil(Math.log2((2 * nodes.length) / SLOT_STRIDE + 2));
  const table = new Int32Array(SLOT_STRIDE << slotBits);
  const hashShift = 32 - slotBits;
  for (let at = 0; at < nodes.length; at += SLOT_STRIDE) {
    const slot = slotOf(table, hashShift, nodes[at]);
    for (let field = 0; field < SLOT_STRIDE; field++) table[slot + field] = nodes[at + field];
  }
  // Copied leaf by leaf, so that a search reads them in order: the caches are cold after each tick's sleep.
  const own = ballsAbout(corners);
  const balls = new Float32Array(4 * listed.length);
  for (let at = 0; at < balls.length; at++) balls[at] = own[4 * listed[at >> 2] + (at & 3)];
  return { corners, balls, sideM, depth, table, hashShift, listed: Uint32Array.from(listed) };
}

function ballsAbout(corners: Float64Array): Float32Array {
  const balls = new Float32Array((4 * corners.length) / 9);
  for (let at = 0, ball = 0; at < corners.length; at += 9, ball += 4) {
    for (let k = 0; k < 3; k++) balls[ball + k] = (corners[at + k] + corners[at + 3 + k] + corners[at + 6 + k]) / 3;
    let radiusSq = 0;
    for (let corner = at; corner < at + 9; corner += 3) {
      let distanceSq = 0;
      for (let k = 0; k < 3; k++) distanceSq += (corners[corner + k] - balls[ball + k]) ** 2;
      if (distanceSq > radiusSq) radiusSq = distanceSq;
    }
    // Rounded outwards.
    balls[ball + 3] = Math.sqrt(radiusSq) * (1 + 1e-6) + BORDER_M;
  }
  return balls;
}

function isSmallEnough(corners: Float64Array, triangles: Uint32Array, nodeSideM: number): boolean {
  if (triangles.length <= LEAF_TRIANGLES) return true;
  if (triangles.length > LEAF_LONG_TRIANGLES) return false;
  let short = 0;
  for (const triangle of triangles) {
    let extentM = 0;
    for (let at = 9 * triangle; at < 9 * triangle + 3; at++) {
      extentM = Math.max(extentM, Math.abs(corners[at + 3] - corners[at]), Math.abs(corners[at + 6] - corners[at]));
    }
    if (extentM < nodeSideM) short++;
  }
  return short <= LEAF_TRIANGLES;
}

/** The triangle, from the centre of the node that is being split. */
const local = new Float64Array(9);

/**
 * One bit a child, by the separating axes of a triangle and a box, each tried on all eight children at once.
 * For a triangle much smaller than a child, or one that can reach only two, its box is as good.
 */
function childrenTouched(corners: Float64Array, at: number, centre: Float64Array, halfM: number): number {
  let mask = 0xff;
  let isSmall = true;
  for (let k = 0; k < 3; k++) {
    const a = corners[at + k] - centre[k];
    const b = corners[at + k + 3] - centre[k];
    const c = corners[at + k + 6] - centre[k];
    const low = Math.min(a, b, c);
    const high = Math.max(a, b, c);
    if (low > BORDER_M || high < -halfM - BORDER_M) mask &= ~LOW_CHILDREN[k];
    if (high < -BORDER_M || low > halfM + BORDER_M) mask &= LOW_CHILDREN[k];
    isSmall &&= high - low < halfM / 2;
    local[k] = a;
    local[k + 3] = b;
    local[k + 6] = c;
  }
  const withoutLowest = mask & (mask - 1);
  if (isSmall || (withoutLowest & (withoutLowest - 1)) === 0) return mask;

  for (let from = 6, to = 0; to < 9; from = to, to += 3) {
    const x = local[to] - local[from];
    const y = local[to + 1] - local[from + 1];
    const z = local[to + 2] - local[from + 2];
    mask = notSeparated(notSeparated(notSeparated(mask, 0, -z, y, halfM), z, 0, -x, halfM), -y, x, 0, halfM);
  }
  const [ux, uy, uz] = [local[3] - local[0], local[4] - local[1], local[5] - local[2]];
  const [vx, vy, vz] = [local[6] - local[0], local[7] - local[1], local[8] - local[2]];
  return notSeparated(mask, uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx, halfM);
}

/** The children among `mask` that overlap the triangle when both are projected on the direction x, y, z. */
function notSeparated(mask: number, x: number, y: number, z: number, halfM: number): number {
  const a = x * local[0] + y * local[1] + z * local[2];
  const b = x * local[3] + y * local[4] + z * local[5];
  const c = x * local[6] + y * local[7] + z * local[8];
  const reach = (Math.abs(x) + Math.abs(y) + Math.abs(z)) * (halfM / 2 + BORDER_M);
  const low = Math.min(a, b, c) - reach;
  const high = Math.max(a, b, c) + reach;
  let kept = mask;
  for (let rest = mask; rest !== 0; rest &= rest - 1) {
    const child = 31 - Math.clz32(rest & -rest);
    const middle = (((child & 1 ? x : -x) + (child & 2 ? y : -y) + (child & 4 ? z : -z)) * halfM) / 2;
    if (middle < low || middle > high) kept &= ~(1 << child);
  }
  return kept;
}
