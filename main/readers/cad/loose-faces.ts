import { DisjointSets } from '../../../shared/disjoint-sets.ts';
import type { Triangles } from '../../../shared/geometry/shape.ts';
import { WELD_M } from '../../../shared/geometry/tolerances.ts';
import { triangulateFace } from '../../../shared/geometry/triangulate.ts';
import type { Vec3 } from '../../../shared/geometry/vector.ts';

/** Keeps the key of an edge, made of two vertex numbers, an exact integer. */
const VERTEX_STRIDE = 2 ** 26;

/**
 * Gathers the 3D faces of one layer into the solids and surfaces that they make up.
 *
 * An edge joins the first two faces that have it, then the next two. Exporters write a solid's faces together, so
 * each solid closes on itself, and two that touch stay two.
 */
export class LooseFaces {
  private readonly positions: number[] = [];
  private readonly lastVertexByHash = new Map<number, number>();
  private readonly earlierWithHash: number[] = [];
  private readonly faceByOpenEdge = new Map<number, number>();
  private readonly faces: number[][] = [];
  private readonly ids: string[] = [];
  /** Two face numbers for each edge that joins them. */
  private readonly joins: number[] = [];

  add(id: string, corners: readonly Vec3[]): void {
    const face: number[] = [];
    for (const corner of corners) {
      const vertex = this.vertexAt(corner);
      if (!face.includes(vertex)) face.push(vertex);
    }
    const previous = this.faces.at(-1);
    const isBackOfPrevious = previous?.length === face.length && face.every((vertex) => previous.includes(vertex));
    if (face.length < 3 || isBackOfPrevious) return;

    const index = this.faces.push(face) - 1;
    this.ids.push(id);
    for (let i = 0; i < face.length; i++) {
      const [a, b] = [face[i], face[(i + 1) % face.length]];
      const edge = Math.min(a, b) * VERTEX_STRIDE + Math.max(a, b);
      const other = this.faceByOpenEdge.get(edge);
      if (other === undefined) this.faceByOpenEdge.set(edge, index);
      else {
        this.faceByOpenEdge.delete(edge);
        this.joins.push(index, other);
      }
    }
  }

  /** The id of the piece that each face ends up in, by the face's own id. */
  pieceIds(): Map<string, string> {
    const pieces = this.joined();
    return new Map(this.ids.map((id, face) => [id, this.ids[pieces.find(face)]]));
  }

  /** Each goes by the id of its first face. */
  *pieces(): Generator<{ id: string; triangles: Triangles }> {
    const pieces = this.joined();
    const cornersByRoot = new Map<number, number[]>();
    for (const [index, face] of this.faces.entries()) {
      const root = pieces.find(index);
      if (root === index) cornersByRoot.set(root, []);
      cornersByRoot.get(root)?.push(...triangulateFace(this.positions, face));
    }
    const renumbered = new Int32Array(this.positions.length / 3).fill(-1);
    for (const [root, corners] of cornersByRoot) {
      const used: number[] = [];
      const indices = new Uint32Array(corners.length);
      for (const [i, vertex] of corners.entries()) {
        if (renumbered[vertex] < 0) renumbered[vertex] = used.push(vertex) - 1;
        indices[i] = renumbered[vertex];
      }
      const positions = new Float64Array(used.length * 3).map(
        (_, i) => this.positions[used[Math.floor(i / 3)] * 3 + (i % 3)],
      );
      for (const vertex of used) renumbered[vertex] = -1;
      if (indices.length > 0) yield { id: this.ids[root], triangles: { positions, indices } };
    }
  }

  private joined(): DisjointSets {
    const pieces = new DisjointSets(this.faces.length);
    for (let i = 0; i < this.joins.length; i += 2) pieces.unite(this.joins[i], this.joins[i + 1]);
    return pieces;
  }

  private vertexAt([x, y, z]: Vec3): number {
    const { positions } = this;
    const cell = (value: number) => Math.round(value / WELD_M);
    const hash = (Math.imul(cell(x), 73856093) ^ Math.imul(cell(y), 19349663) ^ Math.imul(cell(z), 83492791)) >> 2;
    const last = this.lastVertexByHash.get(hash) ?? -1;
    for (let vertex = last; vertex >= 0; vertex = this.earlierWithHash[vertex]) {
      const at = vertex * 3;
      const offM = Math.max(
        Math.abs(positions[at] - x),
        Math.abs(positions[at + 1] - y),
        Math.abs(positions[at + 2] - z),
      );
      if (offM <= WELD_M) return vertex;
    }
    positions.push(x, y, z);
    this.lastVertexByHash.set(hash, this.earlierWithHash.length);
    return this.earlierWithHash.push(last) - 1;
  }
}
