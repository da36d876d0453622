import { cached } from '../../../shared/collections.ts';
import { DisjointSets } from '../../../shared/disjoint-sets.ts';
import type { Triangles } from '../../../shared/geometry/shape.ts';
import { vertexAt, weld } from '../../../shared/geometry/triangles.ts';

/** The surfaces that share no corner with each other, each with its vertices welded. */
export function splitPieces(triangles: Triangles): Triangles[] {
  const { positions, indices } = weld(triangles);
  const sets = new DisjointSets(positions.length / 3);
  for (let at = 0; at < indices.length; at++) sets.unite(indices[at], indices[at - (at % 3)]);

  const pieces = new Map<number, { positions: number[]; indices: number[] }>();
  const numbers = new Int32Array(positions.length / 3).fill(-1);
  for (const vertex of indices) {
    const piece = cached(pieces, sets.find(vertex), () => ({ positions: [], indices: [] }));
    if (numbers[vertex] < 0) numbers[vertex] = piece.positions.push(...vertexAt(positions, vertex)) / 3 - 1;
    piece.indices.push(numbers[vertex]);
  }
  return [...pieces.values()].map((piece) => ({
    positions: Float64Array.from(piece.positions),
    indices: Uint32Array.from(piece.indices),
  }));
}
