import type { Triangles } from '../geometry/shape.ts';
import { clamp } from '../geometry/vector.ts';
import { axesByLength, type Grid, REGION_SHIFT, TOUCHED } from './grid.ts';

/** In cells. A surface on the grid's outer face belongs to the cell within. */
const RIM = 1e-3;

const corners = new Float64Array(9);
/** The triangle's part in one row: up to five corners, each a column and a depth. */
const outline = new Float64Array(20);

/**
 * Marks exactly the cells that a triangle touches, by clipping it to each row and then to each column, so the cost
 * follows its area and not its box. The surface is in grid coordinates. A filled cell keeps its region.
 */
export function markShell({ size, strides, cells }: Grid, { positions, indices }: Triangles, region: number): void {
  const axes = axesByLength(size);
  const [rows, columns, depths] = axes.map((axis) => size[axis]);
  const [rowStride, columnStride] = axes.map((axis) => strides[axis]);
  const empty = region << REGION_SHIFT;

  for (let i = 0; i < indices.length; i += 3) {
    for (let corner = 0; corner < 3; corner++) {
      for (let k = 0; k < 3; k++) corners[3 * corner + k] = positions[3 * indices[i + corner] + axes[k]];
    }
    const lastRow = lastCell(Math.max(corners[0], corners[3], corners[6]), rows);
    for (let row = firstCell(Math.min(corners[0], corners[3], corners[6]), rows); row <= lastRow; row++) {
      const end = clipToRow(lowSide(row), highSide(row, rows));
      let left = Infinity;
      let right = -Infinity;
      for (let at = 0; at < end; at += 2) {
        if (outline[at] < left) left = outline[at];
        if (outline[at] > right) right = outline[at];
      }
      const lastColumn = lastCell(right, columns);
      for (let column = firstCell(left, columns); column <= lastColumn; column++) {
        const low = lowSide(column);
        const high = highSide(column, columns);
        let near = Infinity;
        let far = -Infinity;
        for (let at = 0, before = end - 2; at < end; before = at, at += 2) {
          const from = outline[before];
          const to = outline[at];
          if ((from < low && to < low) || (from > high && to > high)) continue;
          const slope = from === to ? 0 : (outline[at + 1] - outline[before + 1]) / (to - from);
          const first = outline[before + 1] + slope * (clamp(from, low, high) - from);
          const second = outline[at + 1] + slope * (clamp(to, low, high) - to);
          if (first < near) near = first;
          if (first > far) far = first;
          if (second < near) near = second;
          if (second > far) far = second;
        }
        const start = row * rowStride + column * columnStride;
        const last = start + lastCell(far, depths);
        for (let at = start + firstCell(near, depths); at <= last; at++) cells[at] = (cells[at] || empty) | TOUCHED;
      }
    }
  }
}

const lowSide = (cell: number): number => (cell === 0 ? -RIM : cell);
const highSide = (cell: number, count: number): number => (cell === count - 1 ? count + RIM : cell + 1);
const firstCell = (low: number, count: number): number => (low > count + RIM ? count : clamp(low, 0, count - 1) | 0);
const lastCell = (high: number, count: number): number => (high < -RIM ? -1 : clamp(high, 0, count - 1) | 0);

/** Writes `outline`, and returns how much of it is used. */
function clipToRow(low: number, high: number): number {
  let end = 0;
  for (let from = 6, to = 0; to < 9; from = to, to += 3) {
    const start = corners[from];
    const stop = corners[to];
    if ((start < low && stop < low) || (start > high && stop > high)) continue;
    const enters = start < low || start > high;
    for (let side = enters ? 0 : 1; side < 2; side++) {
      const row = clamp(side === 0 ? start : stop, low, high);
      const fraction = row === stop ? 1 : (row - start) / (stop - start);
      outline[end++] = corners[from + 1] + fraction * (corners[to + 1] - corners[from + 1]);
      outline[end++] = corners[from + 2] + fraction * (corners[to + 2] - corners[from + 2]);
    }
  }
  return end;
}
