import type { Triangles } from '../geometry/shape.ts';

/** `oriented`: each edge is met as often one way as the other. `closed`: an even number of times. */
export type Closure = 'oriented' | 'closed' | 'open';

/**
 * Sums a hash of each edge's two places, in which an edge and its reverse cancel. That needs no welding and no table.
 * Coordinates must be multiples of `step`.
 */
export function closureOf({ positions, indices }: Triangles, step: number): Closure {
  const hashes = new Int32Array(positions.length / 3);
  for (let i = 0; i < positions.length; i += 3) {
    hashes[i / 3] = mix(mix(mix(positions[i] / step) + positions[i + 1] / step) + positions[i + 2] / step);
  }
  let directed = 0;
  let undirected = 0;
  for (let i = 0; i < indices.length; i++) {
    const from = hashes[indices[i]];
    const to = hashes[indices[i % 3 === 2 ? i - 2 : i + 1]];
    if (from === to) continue;
    const edge = mix(mix(Math.min(from, to)) + Math.max(from, to));
    directed = (from < to ? directed + edge : directed - edge) | 0;
    undirected ^= edge;
  }
  return directed === 0 ? 'oriented' : undirected === 0 ? 'closed' : 'open';
}

/** The finishing step of MurmurHash3. */
function mix(value: number): number {
  let hash = (value + 0x9e3779b9) | 0;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}
