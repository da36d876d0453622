import fc from 'fast-check';
import { expect, it } from 'vitest';
import { TRUST } from '../../shared/network/body.ts';
import { Routes } from '../../shared/network/routes.ts';
import { buildSite } from '../../shared/site/site.ts';
import { anyPair, model, pipe, standardsOf } from '../support/layout.ts';

const SIDE = 4;
const NODES = Array.from({ length: SIDE * SIDE }, (_, node) => node);
/** Off the grid, so that no two pipes lie in line and merge. */
const placeOf = (node) => [
  (node % SIDE) + 0.2 * Math.sin(7 * node),
  Math.floor(node / SIDE) + 0.2 * Math.cos(5 * node),
  0,
];
const EDGES = NODES.flatMap((node) => [
  ...(node % SIDE < SIDE - 1 ? [[node, node + 1]] : []),
  ...(node + SIDE < NODES.length ? [[node, node + SIDE]] : []),
]);
const lengthOf = ([a, b]) => Math.hypot(...placeOf(a).map((value, k) => value - placeOf(b)[k]));

/** By Floyd and Warshall. */
function waysBetweenNodes(edges) {
  const ways = NODES.map((a) => NODES.map((b) => (a === b ? 0 : Infinity)));
  for (const [a, b] of edges) ways[a][b] = ways[b][a] = lengthOf([a, b]);
  for (const via of NODES)
    for (const a of NODES) for (const b of NODES) ways[a][b] = Math.min(ways[a][b], ways[a][via] + ways[via][b]);
  return ways;
}

it('the way between two places of a looped network is the shortest, whatever was asked before', () => {
  const anySpot = fc.tuple(fc.nat(), fc.integer({ min: 0, max: 100 }));
  const questions = fc.array(fc.tuple(fc.nat(1), anySpot, anySpot), { minLength: 10, maxLength: 20 });
  let answered = 0;
  const property = fc.property(fc.subarray(EDGES, { minLength: 14 }), questions, (edges, asked) => {
    const pipes = edges.map(([a, b]) => pipe('water', placeOf(a), placeOf(b), 0.01));
    const { bodies } = buildSite([model(pipes)], standardsOf(anyPair(0.1)));
    const ways = waysBetweenNodes(edges);
    const spotOf = (edge, percent) => {
      const [from, to] = edges[edge].map(placeOf);
      const ends = edges[edge].map((node, end) => [
        node,
        (lengthOf(edges[edge]) * Math.abs(100 * end - percent)) / 100,
      ]);
      const body = bodies.find(({ parts }) => parts[0].element === pipes[edge]);
      return { body, at: from.map((value, k) => value + ((to[k] - value) * percent) / 100), ends };
    };
    const routes = new Routes(TRUST.guessed);
    // Most start on one of two pipes, so that a search is taken up again.
    for (const [first, [, along], [second, beyond]] of asked) {
      const [from, to] = [spotOf(first, along), spotOf(second % edges.length, beyond)];
      if (from.body === to.body) continue;
      const wayM = Math.min(...from.ends.flatMap(([a, toA]) => to.ends.map(([b, toB]) => toA + ways[a][b] + toB)));
      expect(routes.isWithin(from, to, Math.min(wayM, 100) - 1e-4)).toBe(false);
      if (wayM === Infinity) continue;
      expect(routes.isWithin(from, to, wayM + 1e-4)).toBe(true);
      answered++;
    }
  });
  fc.assert(property, { seed: 20261230, numRuns: 60 });
  expect(answered).toBeGreaterThan(400);
});
