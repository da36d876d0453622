import type { Triangles } from './shape.ts';
import { WELD_M } from './tolerances.ts';
import type { Vec3 } from './vector.ts';

/** 2³² over the golden ratio, by which a product's high bits depend on all of a number's. */
const GOLDEN = 0x9e3779b1;

export const vertexAt = (positions: Float64Array, vertex: number): Vec3 => [
  positions[3 * vertex],
  positions[3 * vertex + 1],
  positions[3 * vertex + 2],
];

export function cornersOf({ positions, indices }: Triangles, triangle: number): [Vec3, Vec3, Vec3] {
  const at = 3 * triangle;
  return [vertexAt(positions, indices[at]), vertexAt(positions, indices[at + 1]), vertexAt(positions, indices[at + 2])];
}

/** For each vertex, the first that rounds to the same point of a grid. */
export function firstAtEachPoint(positions: Float64Array, gridM: number): Uint32Array {
  const count = positions.length / 3;
  const firsts = new Uint32Array(count);
  const cells = positions.map((value) => Math.round(value / gridM));
  // A hash table of vertices, counted from 1. Keys made of text took most of the time of cutting an opening.
  const table = new Uint32Array(2 ** Math.ceil(Math.log2(2 * count + 1)));
  for (let vertex = 0; vertex < count; vertex++) {
    const x = cells[3 * vertex];
    const y = cells[3 * vertex + 1];
    const z = cells[3 * vertex + 2];
    const hash = Math.imul(Math.imul(Math.imul(x, GOLDEN) ^ y, GOLDEN) ^ z, GOLDEN);
    for (let slot = hash >>> (Math.clz32(table.length) + 1); ; slot = (slot + 1) % table.length) {
      table[slot] ||= vertex + 1;
      const first = table[slot] - 1;
      if (first !== vertex && !(cells[3 * first] === x && cells[3 * first + 1] === y && cells[3 * first + 2] === z))
        continue;
      firsts[vertex] = first;
      break;
    }
  }
  return firsts;
}

/** Makes triangles that meet share their vertices. */
export function weld({ positions, indices }: Triangles): Triangles {
  const firsts = firstAtEachPoint(positions, WELD_M);
  return withUsedVertices(
    positions,
    indices.map((vertex) => firsts[vertex]),
  );
}

/** Several meshes as one. */
export function joinTriangles(meshes: readonly Triangles[]): Triangles {
  const positions = new Float64Array(meshes.reduce((sum, mesh) => sum + mesh.positions.length, 0));
  const indices = new Uint32Array(meshes.reduce((sum, mesh) => sum + mesh.indices.length, 0));
  let vertexCount = 0;
  let corner = 0;
  for (const mesh of meshes) {
    positions.set(mesh.positions, 3 * vertexCount);
    for (let i = 0; i < mesh.indices.length; i++) indices[corner++] = vertexCount + mesh.indices[i];
    vertexCount += mesh.positions.length / 3;
  }
  return { positions, indices };
}

/** Writes the box of one triangle to `boxes`, or with `grow` takes it into the box that is there. */
export function boxTriangle(
  { positions, indices }: Triangles,
  triangle: number,
  boxes: Float64Array,
  box: number,
  grow = false,
): void {
  const a = 3 * indices[3 * triangle];
  const b = 3 * indices[3 * triangle + 1];
  const c = 3 * indices[3 * triangle + 2];
  for (let k = 0; k < 3; k++) {
    const at = 6 * box + k;
    boxes[at] = Math.min(grow ? boxes[at] : Infinity, positions[a + k], positions[b + k], positions[c + k]);
    boxes[at + 3] = Math.max(grow ? boxes[at + 3] : -Infinity, positions[a + k], positions[b + k], positions[c + k]);
  }
}

/** The triangles whose corners these are, with only the vertices of `list` that they use. */
export function withUsedVertices(list: Float64Array, corners: ArrayLike<number>): Triangles {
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
