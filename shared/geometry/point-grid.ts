import type { Vec3 } from './vector.ts';

/** Keeps round coordinates, where most points are drawn, off the borders of the cells. */
const CELL_OFFSET = 0.381966;

/** Finds the numbered points near a place, in constant time. It may offer further ones, and some twice. */
export class PointGrid {
  private readonly heads: Int32Array;
  private readonly next: Int32Array;

  /** Points are numbered below `capacity`. A search is quick while its radius is small beside `cellM`. */
  constructor(
    capacity: number,
    private readonly cellM: number,
  ) {
    this.heads = new Int32Array(2 ** Math.ceil(Math.log2(2 * capacity + 2))).fill(-1);
    this.next = new Int32Array(capacity);
  }

  add(item: number, point: Vec3): void {
    const bucket = this.bucketOf(this.cellOf(point[0]), this.cellOf(point[1]), this.cellOf(point[2]));
    this.next[item] = this.heads[bucket];
    this.heads[bucket] = item;
  }

  /** Stops once `visit` returns true. */
  forEachNear(point: Vec3, radiusM: number, visit: (item: number) => unknown): void {
    const lastX = this.cellOf(point[0] + radiusM);
    const lastY = this.cellOf(point[1] + radiusM);
    const lastZ = this.cellOf(point[2] + radiusM);
    for (let x = this.cellOf(point[0] - radiusM); x <= lastX; x++) {
      for (let y = this.cellOf(point[1] - radiusM); y <= lastY; y++) {
        for (let z = this.cellOf(point[2] - radiusM); z <= lastZ; z++) {
          for (let item = this.heads[this.bucketOf(x, y, z)]; item >= 0; item = this.next[item]) {
            if (visit(item) === true) return;
          }
        }
      }
    }
  }

  private cellOf(coordinateM: number): number {
    return Math.floor(coordinateM / this.cellM + CELL_OFFSET);
  }

  private bucketOf(x: number, y: number, z: number): number {
    const mixed = Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca77) + Math.imul(z, 0xc2b2ae3d);
    return (mixed ^ (mixed >>> 15)) & (this.heads.length - 1);
  }
}
