// Closed surfaces from triangles as files give them: unshared vertices, either winding, corners on another's side.

import { distanceFromLine, fractionAlong } from './axis.ts';
import { boundsOfPoints, holdsPoint } from './bounds.ts';
import type { Triangles } from './shape.ts';
import { WELD_M } from './tolerances.ts';
import { cornersOf, vertexAt, weld } from './triangles.ts';
import { cross, dot, subtract } from './vector.ts';

/** Each open side is tried against each open corner, so a surface with more pairs is left open. */
const MOST_SIDE_CORNER_PAIRS = 25e6;

/** A side is known by the place in `indices` of the corner that it starts from. */
export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);

/** For each side, the next that lies on the same edge. They form a ring, so a side that is alone has itself. */
export function nextSidesOnEdges({ positions, indices }: Triangles): Uint32Array {
  const nexts = new Uint32Array(indices.length);
  const lastOnEdge = new Map<number, number>();
  const vertexCount = positions.length / 3;
  for (let side = 0; side < indices.length; side++) {
    const a = indices[side];
    const b = indices[nextCorner(side)];
    const edge = Math.min(a, b) * vertexCount + Math.max(a, b);
    const last = lastOnEdge.get(edge) ?? side;
    nexts[side] = last === side ? side : nexts[last];
    nexts[last] = side;
    lastOnEdge.set(edge, side);
  }
  return nexts;
}

/** The sides that no other triangle shares: the first on each edge that has an odd number. */
export function openSides(triangles: Triangles): number[] {
  const nexts = nextSidesOnEdges(triangles);
  const open: number[] = [];
  for (let side = 0; side < nexts.length; side++) {
    let count = 1;
    let other = nexts[side];
    for (; other > side; other = nexts[other]) count++;
    if (other === side && count % 2 === 1) open.push(side);
  }
  return open;
}

/** Welded, without collapsed triangles, and split wherever a corner lies on an open side. */
export function stitch(loose: Triangles): Triangles {
  const { positions, indices } = weld(loose);
  const kept = indices.filter((_, corner) => {
    const first = corner - (corner % 3);
    return (
      indices[first] !== indices[first + 1] &&
      indices[first + 1] !== indices[first + 2] &&
      indices[first + 2] !== indices[first]
    );
  });
  const welded = { positions, indices: kept };
  const open = openSides(welded);
  return splitSides(welded, open, [...new Set(open.flatMap((side) => [kept[side], kept[nextCorner(side)]]))], WELD_M);
}

/** Makes a corner of each of `vertices` that lies within `tolerance` of one of `sides`. */
export function splitSides(triangles: Triangles, sides: number[], vertices: number[], tolerance: number): Triangles {
  const { positions, indices } = triangles;
  if (sides.length * vertices.length === 0 || sides.length * vertices.length > MOST_SIDE_CORNER_PAIRS) return triangles;
  const strays = vertices.map((vertex) => ({ vertex, point: vertexAt(positions, vertex) }));
  const between = new Map<number, number[]>();
  for (const side of sides) {
    const own = [side, nextCorner(side), nextCorner(nextCorner(side))].map((corner) => indices[corner]);
    const line = { from: vertexAt(positions, own[0]), to: vertexAt(positions, own[1]) };
    const on = strays
      .filter(({ vertex, point }) => distanceFromLine(line, point) <= tolerance && !own.includes(vertex))
      .map(({ vertex, point }) => ({ vertex, fraction: fractionAlong(line, point) }))
      .filter(({ fraction }) => fraction > 0 && fraction < 1)
      .sort((a, b) => a.fraction - b.fraction);
    between.set(
      side,
      on.map(({ vertex }) => vertex),
    );
  }
  const split: number[] = [];
  for (let first = 0; first < indices.length; first += 3) {
    const pieces = [[indices[first], indices[first + 1], indices[first + 2]]];
    for (let side = first; side < first + 3; side++) {
      let from = indices[side];
      const to = indices[nextCorner(side)];
      for (const vertex of between.get(side) ?? []) {
        const at = pieces.findLastIndex((piece) => piece[(piece.indexOf(to) + 2) % 3] === from && piece.includes(to));
        if (at < 0) break;
        const apex = pieces[at][(pieces[at].indexOf(to) + 1) % 3];
        pieces.splice(at, 1, [from, vertex, apex], [vertex, to, apex]);
        from = vertex;
      }
    }
    for (const piece of pieces) split.push(...piece);
  }
  return { positions, indices: Uint32Array.from(split) };
}

/** Winds a stitched surface so that it faces outwards. A void that faced into itself still does. */
export function faceOutwards(triangles: Triangles): Triangles {
  const { positions, indices } = triangles;
  const nexts = nextSidesOnEdges(triangles);
  const origin = vertexAt(positions, 0);
  /** 1 for a triangle that is wound as the first of its shell, and -1 for one that is not. */
  const senses = new Int8Array(indices.length / 3);
  const shells: { members: number[]; volume: number }[] = [];
  for (let seed = 0; seed < senses.length; seed++) {
    if (senses[seed] !== 0) continue;
    senses[seed] = 1;
    const shell = { members: [seed], volume: 0 };
    for (const triangle of shell.members) {
      const [a, b, c] = cornersOf(triangles, triangle).map((corner) => subtract(corner, origin));
      shell.volume += senses[triangle] * dot(a, cross(b, c));
      for (let side = 3 * triangle; side < 3 * triangle + 3; side++) {
        const across = nexts[side];
        const other = Math.floor(across / 3);
        if (nexts[across] !== side || senses[other] !== 0) continue;
        senses[other] = indices[side] === indices[across] ? -senses[triangle] : senses[triangle];
        shell.members.push(other);
      }
    }
    shells.push(shell);
  }

  const [largest, ...others] = shells.sort((a, b) => Math.abs(b.volume) - Math.abs(a.volume));
  const cornersIn = ({ members }: typeof largest) => members.flatMap((triangle) => cornersOf(triangles, triangle));
  const range = others.length > 0 && boundsOfPoints(cornersIn(largest));
  const wound = indices.slice();
  for (const shell of shells) {
    const isVoid =
      range &&
      shell.volume * largest.volume < 0 &&
      cornersIn(shell).every((corner) => holdsPoint(range, corner, -WELD_M));
    const wanted = shell.volume < 0 === isVoid ? 1 : -1;
    for (const triangle of shell.members) {
      if (senses[triangle] !== wanted) wound.subarray(3 * triangle, 3 * triangle + 3).reverse();
    }
  }
  return { positions, indices: wound };
}
