import type { Shape } from '../../../shared/geometry/shape.ts';
import { triangulateFace } from '../../../shared/geometry/triangulate.ts';
import { shapesOf } from '../cad/meshes.ts';
import type { Records } from './records.ts';
import { Column, readVertices } from './vertices.ts';

const POLYFACE_FLAG = 64;
const VERTEX_FLAGS = { position: 64, polyface: 128 };

export const isPolyface = (records: Records): boolean =>
  records.is('POLYLINE') && (records.number(70) & POLYFACE_FLAG) > 0;

/** Its body, if its faces have any area. Null where it has no face, or one that names no vertex. */
export function readPolyface(records: Records, unitM: number): readonly Shape[] | null {
  const rows = readVertices(records);
  let vertexCount = 0;
  for (let row = 0; row < rows.length; row += Column.count) if (isPosition(rows, row)) vertexCount++;
  if (vertexCount * Column.count === rows.length) return null;

  const positions = new Float64Array(3 * vertexCount);
  for (let row = 0, at = 0; at < positions.length; row += Column.count) {
    if (isPosition(rows, row)) for (let k = 0; k < 3; k++) positions[at++] = rows[row + Column.x + k] * unitM;
  }
  const indices: number[] = [];
  for (let row = 0; row < rows.length; row += Column.count) {
    if (!isPosition(rows, row) && !addFace(rows, row + Column.corners, positions, indices)) return null;
  }
  return shapesOf({ positions, indices: new Uint32Array(indices) });
}

function isPosition(rows: Float64Array, row: number): boolean {
  const flags = rows[row + Column.flags];
  return (flags & VERTEX_FLAGS.position) > 0 || (!(flags & VERTEX_FLAGS.polyface) && rows[row + Column.corners] === 0);
}

/** False where a corner names no vertex. A triangle leaves out its fourth corner, or repeats one. */
function addFace(rows: Float64Array, at: number, positions: Float64Array, indices: number[]): boolean {
  const start = indices.length;
  for (let corner = at; corner < at + 4; corner++) {
    // A negative number only hides an edge.
    const number = Math.abs(rows[corner]);
    if (number !== (number | 0) || 3 * number > positions.length) return false;
    const vertex = (number | 0) - 1;
    let isNew = vertex >= 0;
    for (let i = start; i < indices.length; i++) if (indices[i] === vertex) isNew = false;
    if (isNew) indices.push(vertex);
  }
  if (indices.length - start !== 3) indices.push(...triangulateFace(positions, indices.splice(start)));
  return true;
}
