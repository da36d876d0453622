// Solids and sheets that a file gives face by face.

import { boundsOfPoints } from '../../../../shared/geometry/bounds.ts';
import { faceOutwards, nextCorner, openSides, stitch } from '../../../../shared/geometry/seal.ts';
import type { Bounds, Triangles } from '../../../../shared/geometry/shape.ts';
import { vertexAt, withUsedVertices } from '../../../../shared/geometry/triangles.ts';
import { triangulateFace } from '../../../../shared/geometry/triangulate.ts';
import { add, cross, length, subtract, type Vec3 } from '../../../../shared/geometry/vector.ts';
import type { Text } from '../../../../shared/text.ts';
import { brokenRecord, Unreadable } from '../unreadable.ts';
import { AdvancedFaces } from './advanced-faces.ts';
import { type Geometry, point, pointList } from './primitives.ts';

/** Some faces as one mesh. A curved one that cannot be built is left out, and gives the fault. */
export function readFaces(
  geometry: Geometry,
  faces: readonly number[],
): { triangles: Triangles; fault?: Text; faultRange?: Bounds } {
  const { file } = geometry;
  const vertices = new Map<number, number>();
  const positions: number[] = [];
  const indices: number[] = [];
  const vertexOf = (id: number) => {
    let vertex = vertices.get(id);
    if (vertex === undefined) {
      vertex = positions.length / 3;
      vertices.set(id, vertex);
      const at = point(geometry, id);
      positions.push(at[0], at[1], at[2]);
    }
    return vertex;
  };
  const addPolygon = (face: number): boolean => {
    const type = file.type(face);
    if (!type) throw brokenRecord(face);
    if (type !== 'IFCFACE' && file.type(file.ref(face, 1)) !== 'IFCPLANE') return false;
    const loops: number[][] = [];
    let outer = -1;
    for (const bound of file.refs(face, 0)) {
      const loop = file.ref(bound, 0);
      if (file.type(loop) !== 'IFCPOLYLOOP') {
        if (file.type(loop)) return false;
        throw brokenRecord(loop || bound);
      }
      if (file.type(bound) === 'IFCFACEOUTERBOUND' && outer < 0) outer = loops.length;
      const isReversed = file.isFalse(bound, 1);
      const corners = file.refs(loop, 0);
      for (let i = 0; i < corners.length; i++) corners[i] = vertexOf(corners[i]);
      loops.push(isReversed ? corners.reverse() : corners);
    }
    const outline =
      loops.length > 1 ? loops.splice(outer < 0 ? widest(positions, loops) : outer, 1)[0] : (loops.pop() ?? []);
    if (isWarped(positions, outline)) geometry.onGuess?.('warped', face);
    const corners = triangulateFace(positions, outline, loops);
    for (let i = 0; i < corners.length; i++) indices.push(corners[i]);
    return true;
  };

  const advanced = new AdvancedFaces(geometry);
  let fault: Text | undefined;
  for (const face of faces) {
    if (addPolygon(face)) continue;
    try {
      const piece = advanced.triangles(face);
      for (const corner of piece.indices) indices.push(positions.length / 3 + corner);
      for (const value of piece.positions) positions.push(value);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      fault ??= error.reason;
    }
  }
  const triangles = { positions: new Float64Array(positions), indices: new Uint32Array(indices) };
  const edgePoints = fault ? advanced.points : [];
  return { triangles, fault, faultRange: edgePoints.length > 0 ? boundsOfPoints(edgePoints) : undefined };
}

/** The two ways to fold a face of four corners lie as far apart as its corners are from flat. */
const WARP_M = 0.002;

/** Whether the corners spread further than that along the face's normal. */
function isWarped(p: ArrayLike<number>, corners: readonly number[]): boolean {
  if (corners.length < 4) return false;
  const first = 3 * corners[0];
  const x0 = p[first];
  const y0 = p[first + 1];
  const z0 = p[first + 2];
  let x = 0;
  let y = 0;
  let z = 0;
  for (let i = 2; i < corners.length; i++) {
    const a = 3 * corners[i - 1];
    const b = 3 * corners[i];
    x += (p[a + 1] - y0) * (p[b + 2] - z0) - (p[a + 2] - z0) * (p[b + 1] - y0);
    y += (p[a + 2] - z0) * (p[b] - x0) - (p[a] - x0) * (p[b + 2] - z0);
    z += (p[a] - x0) * (p[b + 1] - y0) - (p[a + 1] - y0) * (p[b] - x0);
  }
  let low = 0;
  let high = 0;
  for (let i = 1; i < corners.length; i++) {
    const a = 3 * corners[i];
    const height = x * (p[a] - x0) + y * (p[a + 1] - y0) + z * (p[a + 2] - z0);
    if (height < low) low = height;
    else if (height > high) high = height;
  }
  const twiceAreaM2 = Math.sqrt(x * x + y * y + z * z);
  // A sliver's normal is only rounding.
  return twiceAreaM2 > WARP_M ** 2 && high - low > WARP_M * twiceAreaM2;
}

/** A gap that is smaller than this share of a solid's surface is a crack between its faces. */
const CRACK_FRACTION = 0.01;
/** A surface whose faces all point one way is a plate, and was never a solid. */
const FLAT_FRACTION = 0.9999;

/** Whether a face is missing from a surface that should be closed. */
export function hasGap(triangles: Triangles): boolean {
  const { positions: p, indices } = triangles;
  // The areas of a closed surface, taken along their normals, cancel.
  let [x, y, z, twiceAreaM2] = [0, 0, 0, 0];
  for (let i = 0; i < indices.length; i += 3) {
    const a = vertexAt(p, indices[i]);
    const area = cross(subtract(vertexAt(p, indices[i + 1]), a), subtract(vertexAt(p, indices[i + 2]), a));
    x += area[0];
    y += area[1];
    z += area[2];
    twiceAreaM2 += length(area);
  }
  if (Math.hypot(x, y, z) <= CRACK_FRACTION * twiceAreaM2) return false;
  if (Math.hypot(x, y, z) >= FLAT_FRACTION * twiceAreaM2) return false;
  // Faces that are wound the wrong way do not cancel either, so the rim of the gap has to be found.
  const stitched = faceOutwards(stitch(triangles));
  const cornerAt = (corner: number) => subtract(vertexAt(stitched.positions, stitched.indices[corner]), vertexAt(p, 0));
  const rim = openSides(stitched).reduce<Vec3>(
    (sum, side) => add(sum, cross(cornerAt(side), cornerAt(nextCorner(side)))),
    [0, 0, 0],
  );
  return length(rim) > CRACK_FRACTION * twiceAreaM2;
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
    // A network's triangle with a negative flag is a hole in it.
    const flags = file.type(id) === 'IFCTRIANGULATEDIRREGULARNETWORK' ? file.numbers(id, 5) : null;
    const corners = flags ? written.filter((_, corner) => !(flags[Math.floor(corner / 3)] < 0)) : written;
    for (let i = 0; i < corners.length; i++) corners[i] = vertexOf(corners[i]);
    for (const face of isPolygonal ? file.refs(id, 2) : []) {
      if (!file.type(face)) throw brokenRecord(face);
      const outline = file.numbers(face, 0).map(vertexOf);
      const holes = file.items(face, 1).map(({ values }) => values.map(vertexOf));
      if (isWarped(list, outline)) this.geometry.onGuess?.('warped', face);
      for (const corner of triangulateFace(list, outline, holes)) corners.push(corner);
    }
    return withUsedVertices(list, corners);
  }
}
