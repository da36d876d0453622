import type { Segment } from './axis.ts';
import { BOX_STRIDE, type Bvh, buildBvh, searchBvhAlong } from './bvh.ts';
import type { Shape, Triangles } from './shape.ts';
import { tessellate } from './tessellate.ts';
import { POINT_M } from './tolerances.ts';
import { boxTriangle } from './triangles.ts';
import type { Vec3 } from './vector.ts';

/** Indexing cells of about this many triangles is several times quicker than indexing a million one by one. */
const TRIANGLES_PER_CELL = 24;
/** Beyond the hair by which faces overlap, even at a sharp corner. */
const ASIDE_M = 1000 * POINT_M;
const STRAIGHT_UP: Vec3 = [POINT_M, POINT_M, Infinity];

/** A surface's height above a stretch of a line, which it follows evenly. */
export interface HeightSpan {
  readonly start: number;
  readonly end: number;
  readonly startZ: number;
  readonly endZ: number;
}

const fields = new WeakMap<Shape, HeightField>();

/** A shape seen from above: tells the heights of its faces over a line. */
export class HeightField {
  private readonly bvh: Bvh;
  /** Each cell's triangles, as a linked list. */
  private readonly firsts: number[] = [];
  private readonly nexts: Int32Array;

  static of(shape: Shape): HeightField {
    const field = fields.get(shape) ?? new HeightField(tessellate(shape));
    fields.set(shape, field);
    return field;
  }

  private constructor(private readonly triangles: Triangles) {
    this.nexts = new Int32Array(triangles.indices.length / 3);
    this.sortIntoCells(Math.sqrt(TRIANGLES_PER_CELL * typicalArea(triangles)));
    this.bvh = buildBvh(this.boxesOfCells());
  }

  private sortIntoCells(cellM: number): void {
    const { positions, indices } = this.triangles;
    const cells = new Map<number, number>();
    let [lastKey, cell] = [Number.NaN, 0];
    for (let triangle = 0; triangle < this.nexts.length; triangle++) {
      const at = 3 * indices[3 * triangle];
      const column = Math.floor((positions[at] - positions[0]) / cellM);
      const key = (Math.floor((positions[at + 1] - positions[1]) / cellM) * 32749 + column) & 0x3fffffff;
      if (key !== lastKey) {
        if (!cells.has(key)) cells.set(key, this.firsts.push(-1) - 1);
        cell = cells.get(key) ?? 0;
        lastKey = key;
      }
      this.nexts[triangle] = this.firsts[cell];
      this.firsts[cell] = triangle;
    }
  }

  private boxesOfCells(): Float64Array {
    const { triangles, firsts, nexts } = this;
    const boxes = new Float64Array(BOX_STRIDE * firsts.length);
    for (let cell = 0; cell < firsts.length; cell++) {
      for (let triangle = firsts[cell]; triangle >= 0; triangle = nexts[triangle])
        boxTriangle(triangles, triangle, boxes, cell, triangle !== firsts[cell]);
    }
    return boxes;
  }

  /** Visits each face that lies above or below a stretch of the line. For a point or a riser, that is all of it. */
  forEachSpan({ from, to }: Segment, visit: (span: HeightSpan) => void): void {
    const { positions, indices } = this.triangles;
    const dx = to[0] - from[0];
    const dy = to[1] - from[1];
    searchBvhAlong(this.bvh, from, to, STRAIGHT_UP, (cell) => {
      for (let triangle = this.firsts[cell]; triangle >= 0; triangle = this.nexts[triangle]) {
        if (liesAside(this.triangles, triangle, from, to)) continue;
        const area = planArea(this.triangles, triangle);
        if (Math.abs(area) < POINT_M) continue;
        // Each corner's weight changes evenly along the line, and the line is over the face while none is negative.
        let start = 0;
        let end = 1;
        let z = 0;
        let rise = 0;
        for (let corner = 0; corner < 3 && start <= end; corner++) {
          const p = 3 * indices[3 * triangle + ((corner + 1) % 3)];
          const q = 3 * indices[3 * triangle + ((corner + 2) % 3)];
          const ex = (positions[q] - positions[p]) / area;
          const ey = (positions[q + 1] - positions[p + 1]) / area;
          const weight = ex * (from[1] - positions[p + 1]) - ey * (from[0] - positions[p]);
          const change = ex * dy - ey * dx;
          const slack = weight + POINT_M * (Math.abs(ex) + Math.abs(ey));
          if (change > 0) start = Math.max(start, -slack / change);
          else if (change < 0) end = Math.min(end, -slack / change);
          else if (slack < 0) end = -1;
          const cornerZ = positions[3 * indices[3 * triangle + corner] + 2];
          z += weight * cornerZ;
          rise += change * cornerZ;
        }
        if (start < end) visit({ start, end, startZ: z + rise * start, endZ: z + rise * end });
      }
    });
  }
}

/** Whether its box in plan is clear of the line's, as that of most triangles of a cell is. */
function liesAside({ positions, indices }: Triangles, triangle: number, from: Vec3, to: Vec3): boolean {
  for (let k = 0; k < 2; k++) {
    const a = positions[3 * indices[3 * triangle] + k];
    const b = positions[3 * indices[3 * triangle + 1] + k];
    const c = positions[3 * indices[3 * triangle + 2] + k];
    const low = Math.min(from[k], to[k]) - ASIDE_M;
    const high = Math.max(from[k], to[k]) + ASIDE_M;
    if ((a < low && b < low && c < low) || (a > high && b > high && c > high)) return true;
  }
  return false;
}

/** Twice the area, signed. */
function planArea({ positions, indices }: Triangles, triangle: number): number {
  const a = 3 * indices[3 * triangle];
  const b = 3 * indices[3 * triangle + 1];
  const c = 3 * indices[3 * triangle + 2];
  return (
    (positions[b] - positions[a]) * (positions[c + 1] - positions[a + 1]) -
    (positions[b + 1] - positions[a + 1]) * (positions[c] - positions[a])
  );
}

/** The median of a sample, which the few huge triangles at a terrain's edge do not sway. */
function typicalArea(triangles: Triangles): number {
  const count = triangles.indices.length / 3;
  const areas = Array.from(
    { length: Math.min(count, 101) },
    (_, i) => Math.abs(planArea(triangles, Math.floor((i * count) / Math.min(count, 101)))) / 2,
  )
    .filter((area) => area > POINT_M)
    .sort((a, b) => a - b);
  return areas[areas.length >> 1] ?? 1;
}
