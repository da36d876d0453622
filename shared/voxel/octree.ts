/**
 * A sparse octree of triangles, stored in a hash table. It fills a cube from the origin to `sideM`.
 * A node's key is a 1, which marks its depth, and then its Morton code: so its parent is `key >> 3`.
 */
export interface Octree {
  /** Nine coordinates a triangle. */
  readonly corners: Float64Array;
  readonly sideM: number;
  /** The depth of the smallest leaves. The root's is 0. */
  readonly depth: number;
  /** Three numbers a slot: a key, or 0; then a leaf's start and count in `listed`, or an inner node's children and 0. */
  readonly table: Int32Array;
  readonly hashShift: number;
  readonly listed: Uint32Array;
  /** For each of `listed`, a ball about its triangle, which is quicker to try: x, y, z and radius. */
  readonly balls: Float32Array;
}

/** Keys of this depth take 28 bits, and so stay small integers in every JavaScript engine. */
export const MAX_DEPTH = 9;
export const ROOT_KEY = 1;
export const SLOT_STRIDE = 3;

/** 2³² times the golden ratio's 0.618…, which spreads neighbouring keys the furthest. */
export const GOLDEN = 0x9e3779b9 | 0;

/** Where the key stands in the table, or else the empty slot where it would. */
export function slotOf(table: Int32Array, hashShift: number, key: number): number {
  let slot = SLOT_STRIDE * (Math.imul(key, GOLDEN) >>> hashShift);
  while (table[slot] !== key && table[slot] !== 0) slot = slot + SLOT_STRIDE < table.length ? slot + SLOT_STRIDE : 0;
  return slot;
}

export const keyOf = (depth: number, x: number, y: number, z: number): number =>
  (ROOT_KEY << (3 * depth)) | spreadBits(x) | (spreadBits(y) << 1) | (spreadBits(z) << 2);

/** Puts two zeros before each of ten bits. */
function spreadBits(value: number): number {
  let bits = (value | (value << 16)) & 0x030000ff;
  bits = (bits | (bits << 8)) & 0x0300f00f;
  bits = (bits | (bits << 4)) & 0x030c30c3;
  return (bits | (bits << 2)) & 0x09249249;
}
