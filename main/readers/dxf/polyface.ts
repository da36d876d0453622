import type { Shape } from '../../../shared/geometry/shape.ts';
import { meshOfFaces, shapesOf } from '../cad/meshes.ts';
import type { Records } from './records.ts';

const POLYFACE_FLAG = 64;
const VERTEX_FLAGS = { position: 64, polyface: 128 };

export const isPolyface = (records: Records): boolean =>
  records.is('POLYLINE') && (records.number(70) & POLYFACE_FLAG) > 0;

/** Its body, if its faces have any area. Null where it has no face, or one that names no vertex. */
export function readPolyface(records: Records, unitM: number): readonly Shape[] | null {
  const positions: number[] = [];
  const faces: number[][] = [];
  for (records.next(); records.is('VERTEX'); records.next()) {
    const flags = records.number(70);
    if (flags & VERTEX_FLAGS.position || (!(flags & VERTEX_FLAGS.polyface) && records.find(71) < 0)) {
      positions.push(records.number(10) * unitM, records.number(20) * unitM, records.number(30) * unitM);
    } else faces.push(faceOf(records));
  }
  return faces.length > 0 ? shapesOf(meshOfFaces(positions, faces)) : null;
}

/** A negative number only hides an edge. A triangle leaves out its fourth corner, or repeats one. */
function faceOf(records: Records): number[] {
  const a = Math.abs(records.number(71)) - 1;
  const b = Math.abs(records.number(72)) - 1;
  const c = Math.abs(records.number(73)) - 1;
  const d = Math.abs(records.number(74)) - 1;
  const face = d < 0 || d === c ? [a, b, c] : [a, b, c, d];
  const isTidy = a >= 0 && b >= 0 && c >= 0 && a !== b && b !== c && c !== a && d !== a && d !== b;
  return isTidy ? face : [...new Set(face)].filter((vertex) => vertex >= 0);
}
