import { GOLDEN, type Octree } from './octree.ts';
import { offsetFromTriangle } from './offset-from-triangle.ts';

/** Far more triangles than a probe has near it, and few enough to stay in a processor's cache. */
const SCREEN_BITS = 13;

/**
 * The triangles that may lie within a ball. Made once for an octree, and filled again by each search. Nothing here
 * allocates.
 *
 * A triangle lies wholly behind the plane through its nearest point, wherever that was measured from. Such a plane is
 * its screen: the triangle is at least as far off as its screen is, and from close by hardly further. So a triangle is
 * measured again only when its screen gets in the way.
 */
export class Nearby {
  count = 0;
  readonly triangles: Uint32Array;
  /** Four numbers for each: its screen's unit normal, and the distance to that screen. All zero if it has none yet. */
  readonly offsets: Float64Array;
  /** 1 where those are the triangle's own direction and distance. */
  readonly isExact: Uint8Array;
  /** The last search that tried each of the octree's triangles, which may be listed in many leaves. */
  readonly tried: Int32Array;
  search = 0;

  /** The latest screens, for the next search: a normal, and its product with a point of the plane. */
  private readonly screens = new Float64Array(4 << SCREEN_BITS).fill(0);
  private readonly screenOwners = new Int32Array(1 << SCREEN_BITS).fill(-1);

  constructor(readonly octree: Octree) {
    const most = octree.corners.length / 9 + 1;
    this.triangles = new Uint32Array(most);
    this.offsets = new Float64Array(4 * most);
    this.isExact = new Uint8Array(most);
    // Filled, or the system would find memory for each new page in the middle of a tick.
    this.tried = new Int32Array(most).fill(0);
  }

  /** Lists the triangle, unless its screen keeps it out of `ball`. */
  add(triangle: number, ball: Float64Array): void {
    const { screens, offsets } = this;
    const slot = slotOf(triangle);
    const at = 4 * this.count;
    if (this.screenOwners[slot] === triangle) {
      const x = screens[4 * slot];
      const y = screens[4 * slot + 1];
      const z = screens[4 * slot + 2];
      const distanceM = x * ball[0] + y * ball[1] + z * ball[2] - screens[4 * slot + 3];
      if (distanceM > ball[3]) return;
      offsets[at] = x;
      offsets[at + 1] = y;
      offsets[at + 2] = z;
      offsets[at + 3] = distanceM;
    } else for (let k = 0; k < 4; k++) offsets[at + k] = 0;
    this.isExact[this.count] = 0;
    this.triangles[this.count++] = triangle;
  }

  /** Makes the offset of one of the listed triangles exact. */
  measure(index: number, point: Float64Array): void {
    const { screens, offsets } = this;
    const triangle = this.triangles[index];
    const at = 4 * index;
    offsetFromTriangle(this.octree.corners, 9 * triangle, point, offsets, at);
    this.isExact[index] = 1;
    const slot = slotOf(triangle);
    this.screenOwners[slot] = triangle;
    for (let k = 0; k < 3; k++) screens[4 * slot + k] = offsets[at + k];
    screens[4 * slot + 3] =
      offsets[at] * point[0] + offsets[at + 1] * point[1] + offsets[at + 2] * point[2] - offsets[at + 3];
  }

  /** Keeps the distances true for a point that has moved by `step`. */
  follow(step: Float64Array): void {
    const { offsets, isExact, count } = this;
    for (let i = 0, at = 0; i < count; i++, at += 4) {
      offsets[at + 3] += offsets[at] * step[0] + offsets[at + 1] * step[1] + offsets[at + 2] * step[2];
      isExact[i] = 0;
    }
  }

  swap(a: number, b: number): void {
    const { triangles, offsets, isExact } = this;
    const triangle = triangles[a];
    triangles[a] = triangles[b];
    triangles[b] = triangle;
    const flag = isExact[a];
    isExact[a] = isExact[b];
    isExact[b] = flag;
    for (let k = 0; k < 4; k++) {
      const value = offsets[4 * a + k];
      offsets[4 * a + k] = offsets[4 * b + k];
      offsets[4 * b + k] = value;
    }
  }
}

/** Sixteen triangles in a row, which are neighbours as a rule, stay side by side. */
const slotOf = (triangle: number): number =>
  ((Math.imul(triangle >> 4, GOLDEN) >>> (32 - SCREEN_BITS + 4)) << 4) | (triangle & 15);
