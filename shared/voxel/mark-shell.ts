import type { Triangles } from '../geometry/shape.ts';
import { axesByLength, type Grid, REGION_SHIFT, TOUCHED } from './grid.ts';

/** In cells. A surface on the grid's outer face belongs to the cell within. */
const RIM = 1e-3;

/**
 * Marks exactly the cells that a triangle touches, by clipping it to each row and then to each column, so the cost
 * follows its area and not its box. The surface is in grid coordinates. A filled cell keeps its region.
 */
export function markShell({ size, strides, cells }: Grid, { positions, indices }: Triangles, region: number): void {
  const axes = axesByLength(size);
  const [rows, columns, depths] = axes.map((axis) => size[axis]);
  const [rowStride, columnStride] = axes.map((axis) => strides[axis]);
  const empty = region << REGION_SHIFT;
  /** Row, column and depth of each corner. */
  const corners = new Float64Array(9);
  /** The triangle's part in one row: up to six corners, each a column and a depth. */
  const outline = new Float64Array(12);
  /** For each column, the least and greatest depth of that outline. */
  const near = new Float64Array(columns).fill(Infinity);
  const far = new Float64Array(columns).fill(-Infinity);

  for (let i = 0; i < indices.length; i += 3) {
    for (let corner = 0; corner < 3; corner++) {
      for (let k = 0; k < 3; k++) corners[3 * corner + k] = positions[3 * indices[i + corner] + axes[k]];
    }
    const lastRow = lastCell(Math.max(corners[0], corners[3], corners[6]), rows);
    for (let row = firstCell(Math.min(corners[0], corners[3], corners[6]), rows); row <= lastRow; row++) {
      const end = clipToRow(corners, row, rows, outline);
      let firstColumn = columns;
      let lastColumn = -1;
      for (let at = 0, before = end - 2; at < end; before = at, at += 2) {
        const left = outline[before] < outline[at] ? before : at;
        const right = before + at - left;
        const first = firstCell(outline[left], columns);
        const last = lastCell(outline[right], columns);
        if (first > last) continue;
        const slope = (outline[right + 1] - outline[left + 1]) / (outline[right] - outline[left]);
        let depth = outline[left] < -RIM ? outline[left + 1] - slope * outline[left] : outline[left + 1];
        for (let column = first; column <= last; column++) {
          const endsHere = column === last && outline[right] <= columns + RIM;
          const next = endsHere ? outline[right + 1] : outline[left + 1] + slope * (column + 1 - outline[left]);
          near[column] = Math.min(near[column], depth, next);
          far[column] = Math.max(far[column], depth, next);
          depth = next;
        }
        firstColumn = Math.min(firstColumn, first);
        lastColumn = Math.max(lastColumn, last);
      }
      for (let column = firstColumn; column <= lastColumn; column++) {
        const start = row * rowStride + column * columnStride;
        const last = start + lastCell(far[column], depths);
        for (let at = start + firstCell(near[column], depths); at <= last; at++)
          cells[at] = (cells[at] || empty) | TOUCHED;
        near[column] = Infinity;
        far[column] = -Infinity;
      }
    }
  }
}

function firstCell(low: number, count: number): number {
  if (low < count) return low < 0 ? 0 : low | 0;
  return low > count + RIM ? count : count - 1;
}

function lastCell(high: number, count: number): number {
  if (high >= 0) return high < count ? high | 0 : count - 1;
  return high < -RIM ? -1 : 0;
}

/** Writes `outline`, and returns how much of it is used. */
function clipToRow(corners: Float64Array, row: number, rows: number, outline: Float64Array): number {
  const low = row === 0 ? -RIM : row;
  const high = row === rows - 1 ? rows + RIM : row + 1;
  let end = 0;
  for (let from = 6, to = 0; to < 9; from = to, to += 3) {
    const start = corners[from];
    const stop = corners[to];
    if ((start < low && stop < low) || (start > high && stop > high)) continue;
    for (let side = start < low || start > high ? 0 : 1; side < 2; side++) {
      const reach = side === 0 ? start : stop;
      const fraction = reach < low || reach > high ? ((reach < low ? low : high) - start) / (stop - start) : 1;
      outline[end++] = corners[from + 1] + fraction * (corners[to + 1] - corners[from + 1]);
      outline[end++] = corners[from + 2] + fraction * (corners[to + 2] - corners[from + 2]);
    }
  }
  return end;
}
