// Solids and sheets that a file gives face by face.

import type { Triangles } from '../../../../shared/geometry/shape.ts';
import { triangulateFace } from '../../../../shared/geometry/triangulate.ts';
import { brokenRecord } from '../unreadable.ts';
import { type Geometry, point, pointList } from './primitives.ts';

/** The faces of some shells or face sets, as one mesh. Null if any face is curved. */
export function shellTriangles(geometry: Geometry, shells: readonly number[]): Triangles | null {
  const { file } = geometry;
  const vertices = new Map<number, number>();
  const positions: number[] = [];
  const indices: number[] = [];
  const vertexOf = (id: number) => {
    let vertex = vertices.get(id);
    if (vertex === undefined) {
      vertex = vertices.size;
      vertices.set(id, vertex);
      const at = point(geometry, id);
      positions.push(at[0], at[1], at[2]);
    }
    return vertex;
  };

  for (const shell of shells) {
    if (!file.type(shell)) throw brokenRecord(shell);
    for (const face of file.refs(shell, 0)) {
      const loops: number[][] = [];
      let outer = -1;
      if (!file.type(face)) throw brokenRecord(face);
      for (const bound of file.refs(face, 0)) {
        const loop = file.ref(bound, 0);
        if (!file.type(loop)) throw brokenRecord(loop || bound);
        if (file.type(loop) !== 'IFCPOLYLOOP') return null;
        if (file.type(bound) === 'IFCFACEOUTERBOUND' && outer < 0) outer = loops.length;
        const isReversed = file.isFalse(bound, 1);
        const corners = file.refs(loop, 0).map(vertexOf);
        loops.push(isReversed ? corners.reverse() : corners);
      }
      const outline =
        loops.length > 1 ? loops.splice(outer < 0 ? widest(positions, loops) : outer, 1)[0] : (loops.pop() ?? []);
      for (const corner of triangulateFace(positions, outline, loops)) indices.push(corner);
    }
  }
  return { positions: new Float64Array(positions), indices: new Uint32Array(indices) };
}

/** A face need not say which of its loops is the outer one. */
function widest(positions: readonly number[], loops: readonly number[][]): number {
  const spans = loops.map((loop) =>
    [0, 1, 2].reduce((sum, k) => {
      const values = loop.map((vertex) => positions[3 * vertex + k]);
      return (
        sum + values.reduce((a, b) => Math.max(a, b), -Infinity) - values.reduce((a, b) => Math.min(a, b), Infinity)
      );
    }, 0),
  );
  return spans.reduce((best, span, i) => (span > spans[best] ? i : best), 0);
}

/** IfcTriangulatedFaceSets and IfcPolygonalFaceSets. Many may share one list of points, so the last list is kept. */
export class FaceSets {
  private listId = 0;
  private list: Float64Array = new Float64Array();

  constructor(private readonly geometry: Geometry) {}

  triangles(id: number): Triangles {
    const { file } = this.geometry;
    const listId = file.ref(id, 0);
    if (listId !== this.listId || listId === 0) this.list = pointList(this.geometry, listId);
    this.listId = listId;
    const { list } = this;

    const isPolygonal = file.type(id) === 'IFCPOLYGONALFACESET';
    const written = isPolygonal ? [] : file.numbers(id, 3);
    const stated = file.numbers(id, isPolygonal ? 3 : 4);
    // The first edition of IFC4 has the triangles' normals in that place.
    const renumbering = stated.length > 0 && (isPolygonal || file.items(id, 4)[0].values.length === 1) ? stated : null;
    const vertexOf = (number: number) => {
      const vertex = (renumbering ? renumbering[number - 1] : number) - 1;
      if (!(Number.isInteger(vertex) && vertex >= 0 && 3 * vertex < list.length)) throw brokenRecord(id);
      return vertex;
    };
    if (written.length % 3 !== 0) throw brokenRecord(id);
    const corners = written.map(vertexOf);
    for (const face of isPolygonal ? file.refs(id, 2) : []) {
      if (!file.type(face)) throw brokenRecord(face);
      const outline = file.numbers(face, 0).map(vertexOf);
      const holes = file.items(face, 1).map(({ values }) => values.map(vertexOf));
      for (const corner of triangulateFace(list, outline, holes)) corners.push(corner);
    }
    return withUsedVertices(list, corners);
  }
}

export function withUsedVertices(list: Float64Array, corners: readonly number[]): Triangles {
  const numbers = new Uint32Array(list.length / 3);
  const indices = new Uint32Array(corners.length);
  let count = 0;
  for (let i = 0; i < corners.length; i++) {
    numbers[corners[i]] ||= ++count;
    indices[i] = numbers[corners[i]] - 1;
  }
  const positions = new Float64Array(3 * count);
  for (let i = 0; i < corners.length; i++) {
    for (let k = 0; k < 3; k++) positions[3 * indices[i] + k] = list[3 * corners[i] + k];
  }
  return { positions, indices };
}
