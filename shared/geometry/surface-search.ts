// Branch and bound over a mesh's index, nearest box first.
import { Convex } from './convex.ts';
import type { GapSearch } from './gap.ts';
import type { Surface } from './surface.ts';

const searchedTriangle = Convex.triangle();
const searchingTriangle = Convex.triangle();
const ownBox = new Float64Array(6);
const aim = new Float64Array(3);
const furthest = new Float64Array(3);

export function searchSurface(convex: Convex, surface: Surface, state: GapSearch, isSwapped: boolean, root = 0): void {
  const { boxes, items, nodeBoxes, nodeLinks, nodeCounts } = surface.bvh;
  if (items.length === 0) return;
  boxOf(convex);
  const { inPlan } = state;
  const visit = (node: number, boundM: number): void => {
    if (boundM > state.withinM) return;
    const link = nodeLinks[node];
    if (nodeCounts[node] === 0) {
      const firstM = lowerBound(convex, nodeBoxes, node + 1, inPlan, state.withinM);
      const secondM = lowerBound(convex, nodeBoxes, link, inPlan, state.withinM);
      visit(firstM <= secondM ? node + 1 : link, Math.min(firstM, secondM));
      visit(firstM <= secondM ? link : node + 1, Math.max(firstM, secondM));
      return;
    }
    for (let i = link; i < link + nodeCounts[node]; i++) {
      if (lowerBound(convex, boxes, items[i], inPlan, state.withinM) > state.withinM) continue;
      searchedTriangle.setTriangle(surface, items[i]);
      state.measure(convex, searchedTriangle, isSwapped);
    }
  };
  visit(root, lowerBound(convex, nodeBoxes, root, inPlan, state.withinM));
}

export function searchSurfaces(a: Surface, b: Surface, state: GapSearch): void {
  if (a.indices.length === 0 || b.indices.length === 0) return;
  const boundOf = (nodeA: number, nodeB: number) =>
    boxGap(a.bvh.nodeBoxes, nodeA, b.bvh.nodeBoxes, nodeB, state.inPlan);
  const visit = (nodeA: number, nodeB: number): void => {
    if (boundOf(nodeA, nodeB) > state.withinM) return;
    const opensA = sizeOf(a.bvh.nodeBoxes, nodeA) >= sizeOf(b.bvh.nodeBoxes, nodeB);
    const opened = opensA ? a : b;
    const node = opensA ? nodeA : nodeB;
    const link = opened.bvh.nodeLinks[node];
    const count = opened.bvh.nodeCounts[node];
    for (let i = link; i < link + count; i++) {
      searchingTriangle.setTriangle(opened, opened.bvh.items[i]);
      searchSurface(searchingTriangle, opensA ? b : a, state, !opensA, opensA ? nodeB : nodeA);
    }
    if (count > 0) return;
    const isFirstNearer = opensA
      ? boundOf(node + 1, nodeB) <= boundOf(link, nodeB)
      : boundOf(nodeA, node + 1) <= boundOf(nodeA, link);
    for (let turn = 0; turn < 2; turn++) {
      const child = isFirstNearer === (turn === 0) ? node + 1 : link;
      visit(opensA ? child : nodeA, opensA ? nodeB : child);
    }
  };
  visit(0, 0);
}

function boxOf(convex: Convex): void {
  for (let k = 0; k < 6; k++) {
    const sign = k < 3 ? -1 : 1;
    convex.support(k % 3 === 0 ? sign : 0, k % 3 === 1 ? sign : 0, k % 3 === 2 ? sign : 0, furthest, 0);
    ownBox[k] = furthest[k % 3];
  }
}

/** The box of a long diagonal pipe bounds nothing, so a plane between the two is tried as well. */
function lowerBound(convex: Convex, boxes: Float64Array, box: number, inPlan: boolean, withinM: number): number {
  const betweenBoxesM = boxGap(ownBox, 0, boxes, box, inPlan);
  if (betweenBoxesM > withinM) return betweenBoxesM;
  const at = 6 * box;
  convex.aimAt(
    (boxes[at] + boxes[at + 3]) / 2,
    (boxes[at + 1] + boxes[at + 4]) / 2,
    (boxes[at + 2] + boxes[at + 5]) / 2,
    inPlan,
    aim,
  );
  const lengthM = Math.sqrt(aim[0] * aim[0] + aim[1] * aim[1] + aim[2] * aim[2]);
  if (lengthM === 0) return betweenBoxesM;
  convex.support(aim[0], aim[1], aim[2], furthest, 0);
  let beyond = 0;
  for (let k = 0; k < 3; k++) beyond += aim[k] * (boxes[at + k + (aim[k] < 0 ? 3 : 0)] - furthest[k]);
  return Math.max(betweenBoxesM, beyond / lengthM);
}

function boxGap(first: Float64Array, i: number, second: Float64Array, j: number, inPlan: boolean): number {
  let squared = 0;
  for (let k = 0; k < (inPlan ? 2 : 3); k++) {
    const apart = Math.max(first[6 * i + k] - second[6 * j + k + 3], second[6 * j + k] - first[6 * i + k + 3]);
    if (apart > 0) squared += apart * apart;
  }
  return Math.sqrt(squared);
}

const sizeOf = (boxes: Float64Array, box: number): number =>
  boxes[6 * box + 3] -
  boxes[6 * box] +
  boxes[6 * box + 4] -
  boxes[6 * box + 1] +
  boxes[6 * box + 5] -
  boxes[6 * box + 2];
