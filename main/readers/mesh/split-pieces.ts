import type { Triangles } from '../../../shared/geometry/shape.ts';
import { WELD_M } from '../../../shared/geometry/tolerances.ts';

/** The surfaces that share no corner with each other, each with its vertices welded. Metres. */
export function splitPieces({ positions, indices }: Triangles): Triangles[] {
  const firstAtPlace = new Map<string, number>();
  const welded = new Uint32Array(positions.length / 3).map((_, vertex) => {
    const step = (k: number) => Math.round(positions[3 * vertex + k] / WELD_M);
    const place = `${step(0)} ${step(1)} ${step(2)}`;
    if (!firstAtPlace.has(place)) firstAtPlace.set(place, vertex);
    return firstAtPlace.get(place) ?? vertex;
  });
  const corners = indices.map((vertex) => welded[vertex]);

  const parents = welded.slice();
  const rootOf = (vertex: number): number => {
    let at = vertex;
    for (; parents[at] !== at; at = parents[at]) parents[at] = parents[parents[at]];
    return at;
  };
  corners.forEach((vertex, at) => {
    parents[rootOf(vertex)] = rootOf(corners[at - (at % 3)]);
  });

  const pieces = new Map<number, { positions: number[]; indices: number[] }>();
  const numbers = new Int32Array(welded.length).fill(-1);
  for (const vertex of corners) {
    const piece = pieces.get(rootOf(vertex)) ?? { positions: [], indices: [] };
    pieces.set(rootOf(vertex), piece);
    if (numbers[vertex] < 0) {
      numbers[vertex] = piece.positions.length / 3;
      piece.positions.push(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
    }
    piece.indices.push(numbers[vertex]);
  }
  return [...pieces.values()].map((piece) => ({
    positions: Float64Array.from(piece.positions),
    indices: Uint32Array.from(piece.indices),
  }));
}
