import { BOX_STRIDE, type Bvh, buildBvh, searchBvh } from '../geometry/bvh.ts';
import type { Triangles } from '../geometry/shape.ts';
import { boxTriangle } from '../geometry/triangles.ts';

/** Whole cells: from `min` up to, and without, `max`. */
export interface CellRange {
  readonly min: readonly number[];
  readonly max: readonly number[];
}

/** A surface in grid coordinates, ready for rays. */
export interface RayTarget extends Triangles {
  readonly bvh: Bvh;
}

export function rayTargetOf(surface: Triangles): RayTarget {
  const count = surface.indices.length / 3;
  const boxes = new Float64Array(BOX_STRIDE * count);
  for (let triangle = 0; triangle < count; triangle++) boxTriangle(surface, triangle, boxes, triangle);
  return { ...surface, bvh: buildBvh(boxes) };
}

/** One ray's crossings in order along it. `signs` tells those into a triangle's front from those into its back. */
export interface Hits {
  count: number;
  readonly depths: number[];
  readonly signs: number[];
}

/**
 * Casts a ray along `axis` through the centre of each column of the range, and reports those that hit.
 * A row of rays goes through the BVH together. `row` and `column` count along `rowAxis` and the third axis.
 */
export function castRays(
  { positions, indices, bvh }: RayTarget,
  range: CellRange,
  axis: number,
  rowAxis: number,
  onRay: (row: number, column: number, hits: Hits) => void,
): void {
  const columnAxis = 3 - axis - rowAxis;
  const firstColumn = range.min[columnAxis];
  const lastColumn = range.max[columnAxis] - 1;
  const rays: (Hits | undefined)[] = new Array(Math.max(0, lastColumn - firstColumn + 1));
  const struck: number[] = [];
  const plane = Float64Array.of(-Infinity, -Infinity, -Infinity, Infinity, Infinity, Infinity);

  const crossRow = (triangle: number) => {
    const a = 3 * indices[3 * triangle];
    const b = 3 * indices[3 * triangle + 1];
    const c = 3 * indices[3 * triangle + 2];
    const ay = positions[a + rowAxis] - plane[rowAxis];
    const by = positions[b + rowAxis] - plane[rowAxis];
    const cy = positions[c + rowAxis] - plane[rowAxis];
    const au = positions[a + columnAxis];
    const bu = positions[b + columnAxis];
    const cu = positions[c + columnAxis];

    // Where the row cuts the triangle, with room for rounding: the edge tests below decide.
    const cutsBc = by > 0 !== cy > 0;
    const cutsCa = cy > 0 !== ay > 0;
    if (!cutsBc && !cutsCa) return;
    const one = cutsBc ? bu + ((cu - bu) * by) / (by - cy) : au + ((bu - au) * ay) / (ay - by);
    const other = cutsCa ? cu + ((au - cu) * cy) / (cy - ay) : au + ((bu - au) * ay) / (ay - by);
    const first = Math.max(firstColumn, Math.ceil(Math.min(one, other) - 0.51));
    const last = Math.min(lastColumn, Math.floor(Math.max(one, other) - 0.49));

    for (let column = first; column <= last; column++) {
      const ax = au - column - 0.5;
      const bx = bu - column - 0.5;
      const cx = cu - column - 0.5;
      const weightA = bx * cy - by * cx;
      const weightB = cx * ay - cy * ax;
      const weightC = ax * by - ay * bx;
      // A ray on an edge is taken to lie a hair along the row and less across it, so just one neighbour is hit.
      const sign = Math.sign(weightA || by - cy || cx - bx);
      if (sign !== Math.sign(weightB || cy - ay || ax - cx)) continue;
      if (sign !== Math.sign(weightC || ay - by || bx - ax) || sign === 0) continue;
      const depth =
        (weightA * positions[a + axis] + weightB * positions[b + axis] + weightC * positions[c + axis]) /
        (weightA + weightB + weightC);

      const hits = rays[column - firstColumn] ?? { count: 0, depths: [], signs: [] };
      rays[column - firstColumn] = hits;
      if (hits.count === 0) struck.push(column);
      let at = hits.count++;
      for (; at > 0 && hits.depths[at - 1] > depth; at--) {
        hits.depths[at] = hits.depths[at - 1];
        hits.signs[at] = hits.signs[at - 1];
      }
      hits.depths[at] = depth;
      hits.signs[at] = sign;
    }
  };

  for (let row = range.min[rowAxis]; row < range.max[rowAxis]; row++) {
    plane[rowAxis] = plane[rowAxis + 3] = row + 0.5;
    searchBvh(bvh, plane, crossRow);
    for (const column of struck) {
      const hits = rays[column - firstColumn] as Hits;
      onRay(row, column, hits);
      hits.count = 0;
    }
    struck.length = 0;
  }
}
