// Branch and bound over a mesh's index, nearest box first.
import { apartBy, MAX_BVH_DEPTH } from './bvh.ts';
import { Convex } from './convex.ts';
import type { GapSearch } from './gap.ts';
import { Parting } from './parting.ts';
import type { Surface } from './surface.ts';
import { CONVERGED_M } from './tolerances.ts';

const searchedTriangle = Convex.triangle();
const searchingTriangle = Convex.triangle();
const ownBox = new Float64Array(6);
const target = new Float64Array(3);
const aim = new Float64Array(3);
const furthest = new Float64Array(3);
const waitingNodes = new Int32Array(MAX_BVH_DEPTH + 1);
const waitingBoundsM = new Float64Array(MAX_BVH_DEPTH + 1);

export function searchSurface(convex: Convex, surface: Surface, state: GapSearch, isSwapped: boolean): void {
  if (surface.indices.length === 0) return;
  for (let k = 0; k < 3; k++) {
    aim[0] = aim[1] = aim[2] = 0;
    aim[k] = 1;
    convex.support(aim, -1, furthest, 0);
    ownBox[k] = furthest[k];
    convex.support(aim, 1, furthest, 0);
    ownBox[k + 3] = furthest[k];
  }
  searchBelow(0, convex, surface, state, isSwapped);
}

/** `ownBox` must be that of the convex solid. */
function searchBelow(root: number, convex: Convex, surface: Surface, state: GapSearch, isSwapped: boolean): void {
  const { boxes, items, nodeBoxes, nodeLinks, nodeCounts } = surface.bvh;
  waitingNodes[0] = root;
  waitingBoundsM[0] = lowerBound(convex, nodeBoxes, root, state);
  for (let waiting = 1; waiting > 0; ) {
    const node = waitingNodes[--waiting];
    if (waitingBoundsM[waiting] > state.withinM) continue;
    const link = nodeLinks[node];
    if (nodeCounts[node] === 0) {
      const firstM = lowerBound(convex, nodeBoxes, node + 1, state);
      const secondM = lowerBound(convex, nodeBoxes, link, state);
      waitingNodes[waiting] = firstM <= secondM ? link : node + 1;
      waitingBoundsM[waiting++] = Math.max(firstM, secondM);
      waitingNodes[waiting] = firstM <= secondM ? node + 1 : link;
      waitingBoundsM[waiting++] = Math.min(firstM, secondM);
      continue;
    }
    for (let i = link; i < link + nodeCounts[node]; i++) {
      if (boxGap(ownBox, 0, boxes, items[i], state.inPlan) > state.withinM) continue;
      searchedTriangle.setTriangle(surface, items[i]);
      if (!isOutOfReach(convex, searchedTriangle, state)) state.measure(convex, searchedTriangle, isSwapped);
    }
  }
}

export function searchSurfaces(a: Surface, b: Surface, state: GapSearch): void {
  if (a.indices.length === 0 || b.indices.length === 0) return;
  const parting = new Parting(a, b, state);
  const boundOf = (nodeA: number, nodeB: number) =>
    boxGap(a.bvh.nodeBoxes, nodeA, b.bvh.nodeBoxes, nodeB, state.inPlan);
  const visit = (nodeA: number, nodeB: number): void => {
    if (boundOf(nodeA, nodeB) > state.withinM) return;
    const opensA = sizeOf(a.bvh.nodeBoxes, nodeA) >= sizeOf(b.bvh.nodeBoxes, nodeB);
    const opened = opensA ? a : b;
    const node = opensA ? nodeA : nodeB;
    const link = opened.bvh.nodeLinks[node];
    const count = opened.bvh.nodeCounts[node];
    const other = opensA ? b : a;
    const otherNode = opensA ? nodeB : nodeA;
    const { boxes, items } = opened.bvh;
    for (let i = link; i < link + count; i++) {
      if (boxGap(boxes, items[i], other.bvh.nodeBoxes, otherNode, state.inPlan) > state.withinM) continue;
      searchingTriangle.setTriangle(opened, items[i]);
      if (parting.rulesOut(searchingTriangle.points, opensA)) continue;
      for (let k = 0; k < 6; k++) ownBox[k] = boxes[6 * items[i] + k];
      searchBelow(otherNode, searchingTriangle, other, state, !opensA);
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

/** The box of a long diagonal pipe bounds nothing, so a plane between the two is tried as well. */
function lowerBound(convex: Convex, boxes: Float64Array, box: number, { inPlan, withinM }: GapSearch): number {
  const betweenBoxesM = boxGap(ownBox, 0, boxes, box, inPlan);
  if (betweenBoxesM > withinM) return betweenBoxesM;
  const at = 6 * box;
  for (let k = 0; k < 3; k++) target[k] = (boxes[at + k] + boxes[at + k + 3]) / 2;
  convex.aimAt(target, inPlan, aim);
  const lengthM = Math.sqrt(aim[0] * aim[0] + aim[1] * aim[1] + aim[2] * aim[2]);
  if (lengthM === 0) return betweenBoxesM;
  convex.support(aim, 1, furthest, 0);
  let beyond = 0;
  for (let k = 0; k < 3; k++) beyond += aim[k] * (boxes[at + k + (aim[k] < 0 ? 3 : 0)] - furthest[k]);
  return Math.max(betweenBoxesM, beyond / lengthM);
}

/** Most triangles that a box lets through lie beyond one of two planes, which are far quicker to try than a distance. */
function isOutOfReach(convex: Convex, triangle: Convex, state: GapSearch): boolean {
  const { points: p } = triangle;
  for (let k = 0; k < 3; k++) target[k] = (ownBox[k] + ownBox[k + 3]) / 2;
  triangle.aimAt(target, state.inPlan, aim);
  for (let k = 0; k < 3; k++) target[k] -= aim[k];
  convex.aimAt(target, state.inPlan, aim);
  if (liesBeyond(convex, p, state)) return true;
  if (state.inPlan) return false;

  const x = (p[4] - p[1]) * (p[8] - p[2]) - (p[5] - p[2]) * (p[7] - p[1]);
  const y = (p[5] - p[2]) * (p[6] - p[0]) - (p[3] - p[0]) * (p[8] - p[2]);
  const z = (p[3] - p[0]) * (p[7] - p[1]) - (p[4] - p[1]) * (p[6] - p[0]);
  const sign = x * (p[0] - furthest[0]) + y * (p[1] - furthest[1]) + z * (p[2] - furthest[2]) < 0 ? -1 : 1;
  aim[0] = sign * x;
  aim[1] = sign * y;
  aim[2] = sign * z;
  return liesBeyond(convex, p, state);
}

/** Whether three corners lie further along `aim` than the solid does, by more than the search's distance. */
function liesBeyond(convex: Convex, corners: Float64Array, { withinM }: GapSearch): boolean {
  convex.support(aim, 1, furthest, 0);
  const least = (withinM + CONVERGED_M) * Math.sqrt(aim[0] * aim[0] + aim[1] * aim[1] + aim[2] * aim[2]);
  for (let at = 0; at < 9; at += 3) {
    const beyond =
      aim[0] * (corners[at] - furthest[0]) +
      aim[1] * (corners[at + 1] - furthest[1]) +
      aim[2] * (corners[at + 2] - furthest[2]);
    if (!(beyond > least)) return false;
  }
  return true;
}

function boxGap(first: Float64Array, i: number, second: Float64Array, j: number, inPlan: boolean): number {
  const p = 6 * i;
  const q = 6 * j;
  const x = apartBy(first[p] - second[q + 3], second[q] - first[p + 3]);
  const y = apartBy(first[p + 1] - second[q + 4], second[q + 1] - first[p + 4]);
  const z = inPlan ? 0 : apartBy(first[p + 2] - second[q + 5], second[q + 2] - first[p + 5]);
  return Math.sqrt(x * x + y * y + z * z);
}

const sizeOf = (boxes: Float64Array, box: number): number =>
  boxes[6 * box + 3] -
  boxes[6 * box] +
  boxes[6 * box + 4] -
  boxes[6 * box + 1] +
  boxes[6 * box + 5] -
  boxes[6 * box + 2];
