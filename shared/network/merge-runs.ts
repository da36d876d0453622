import {
  axisOf,
  distanceFromLine,
  fractionAlong,
  innerRadiusOf,
  lengthOf,
  outerRadiusOf,
  withEnds,
} from '../geometry/axis.ts';
import { PointGrid } from '../geometry/point-grid.ts';
import type { Straight } from '../geometry/shape.ts';
import { JOINT_M, LOOSE_ANGLE_RAD, SAME_SURFACE_M, SLIVER_M } from '../geometry/tolerances.ts';
import { addScaled, distance, dot, lineAngleRad, normalize, type Vec3 } from '../geometry/vector.ts';
import type { Part } from '../model/part.ts';
import { MAX_SOCKET_M } from '../model/thresholds.ts';
import { Body } from './body.ts';
import { sectionDifferenceM } from './duplicates.ts';
import { systemsConflict } from './services.ts';

const FREE = -1;

/** The straight pieces of pipes. End `2 * i` is piece i's `from`, and end `2 * i + 1` its `to`. */
export interface Pieces {
  readonly shapes: readonly Straight[];
  readonly parts: readonly Part[];
}

const pointOfEnd = ({ shapes }: Pieces, end: number): Vec3 => (end & 1 ? shapes[end >> 1].to : shapes[end >> 1].from);

/** Joins collinear pieces of one section, layer and model into runs. No surface moves by more than 1 mm. */
export function mergeRuns(pieces: Pieces): Body[] {
  const mates = new Int32Array(2 * pieces.shapes.length).fill(FREE);
  mateEnds(pieces, mates, 0.25, () => JOINT_M);
  mateEnds(pieces, mates, 1, (shape) => Math.min(MAX_SOCKET_M, 2 * innerRadiusOf(shape)));

  const runs: Body[] = [];
  const isTaken = new Uint8Array(pieces.shapes.length);
  const takeChain = (firstEnd: number) => {
    const chain: number[] = [];
    for (let end = firstEnd; end !== FREE && !isTaken[end >> 1]; end = mates[end ^ 1]) {
      isTaken[end >> 1] = 1;
      chain.push(end);
    }
    if (chain.length > 0) splitChain(pieces, chain, (span) => runs.push(runOf(pieces, span)));
  };
  for (let end = 0; end < mates.length; end++) if (mates[end] === FREE) takeChain(end);
  // What is left lies in closed rings.
  for (let end = 0; end < mates.length; end += 2) if (!isTaken[end >> 1]) takeChain(end);
  return runs;
}

/** Pairs the free ends that choose each other as the nearest straight continuation. */
function mateEnds(pieces: Pieces, mates: Int32Array, cellM: number, reachOf: (shape: Straight) => number): void {
  const grid = new PointGrid(mates.length, cellM);
  const choices = new Int32Array(mates.length).fill(FREE);
  const gapsM = new Float64Array(mates.length).fill(Infinity);
  let end = 0;
  let reachM = 0;
  const offer = (chooser: number, choice: number, gapM: number) => {
    if (gapM >= gapsM[chooser]) return;
    choices[chooser] = choice;
    gapsM[chooser] = gapM;
  };
  const consider = (other: number) => {
    const gapM = distance(pointOfEnd(pieces, end), pointOfEnd(pieces, other));
    if (gapM > reachM || other >> 1 === end >> 1 || !continues(pieces, end, other)) return;
    offer(end, other, gapM);
    offer(other, end, gapM);
  };
  for (; end < mates.length; end++) {
    if (mates[end] !== FREE) continue;
    reachM = reachOf(pieces.shapes[end >> 1]);
    grid.forEachNear(pointOfEnd(pieces, end), reachM, consider);
    grid.add(end, pointOfEnd(pieces, end));
  }
  choices.forEach((choice, chooser) => {
    if (choice !== FREE && choices[choice] === chooser) mates[chooser] = choice;
  });
}

function continues(pieces: Pieces, end: number, other: number): boolean {
  const a = pieces.parts[end >> 1];
  const b = pieces.parts[other >> 1];
  const isAlike =
    a.model === b.model &&
    a.element.layer === b.element.layer &&
    a.classification === b.classification &&
    a.isContainer === b.isContainer &&
    a.setting === b.setting &&
    a.state === b.state &&
    a.flat === b.flat &&
    !systemsConflict(a.element, b.element);
  const shapeA = pieces.shapes[end >> 1];
  const shapeB = pieces.shapes[other >> 1];
  if (!isAlike || sectionDifferenceM(shapeA, shapeB) > SAME_SURFACE_M / 2) return false;

  const whole = { from: pointOfEnd(pieces, end ^ 1), to: pointOfEnd(pieces, other ^ 1) };
  const leaves = fractionAlong(whole, pointOfEnd(pieces, end));
  const resumes = fractionAlong(whole, pointOfEnd(pieces, other));
  return (
    Math.min(leaves, resumes) > 0 &&
    Math.max(leaves, resumes) < 1 &&
    (resumes - leaves) * lengthOf(whole) <= JOINT_M &&
    distanceFromLine(whole, pointOfEnd(pieces, end)) <= SAME_SURFACE_M &&
    distanceFromLine(whole, pointOfEnd(pieces, other)) <= SAME_SURFACE_M &&
    Math.abs(dot(axisOf(shapeA), axisOf(shapeB))) >= Math.cos(LOOSE_ANGLE_RAD)
  );
}

/** A gentle curve is straight from each piece to the next, so a chain is cut where it strays furthest from its chord. */
function splitChain(pieces: Pieces, chain: readonly number[], take: (span: readonly number[]) => void): void {
  const waiting = [chain];
  for (let span = waiting.pop(); span; span = waiting.pop()) {
    const cut = span.length > 1 ? worstCut(pieces, span) : 0;
    if (cut === 0) take(span);
    else waiting.push(span.slice(cut), span.slice(0, cut));
  }
}

/** The number of pieces before the joint that merging would move most, or 0 if it moves none too far. */
function worstCut(pieces: Pieces, span: readonly number[]): number {
  const last = span.length - 1;
  const chord = { from: pointOfEnd(pieces, span[0]), to: pointOfEnd(pieces, span[last] ^ 1) };
  const first = pieces.shapes[span[0] >> 1];
  let cut = 0;
  let worstM = SAME_SURFACE_M;
  for (let i = 1; i <= last; i++) {
    const asideM = Math.max(
      distanceFromLine(chord, pointOfEnd(pieces, span[i - 1] ^ 1)),
      distanceFromLine(chord, pointOfEnd(pieces, span[i])),
    );
    const movedM = asideM + sectionDifferenceM(first, pieces.shapes[span[i] >> 1]);
    if (movedM > worstM) [cut, worstM] = [i, movedM];
  }
  const tiltsEnd = (shape: Straight) =>
    lengthOf(shape) >= SLIVER_M && lineAngleRad(axisOf(shape), axisOf(chord)) * outerRadiusOf(shape) > SAME_SURFACE_M;
  return cut || (tiltsEnd(first) ? 1 : tiltsEnd(pieces.shapes[span[last] >> 1]) ? last : 0);
}

function runOf(pieces: Pieces, span: readonly number[]): Body {
  const partOf = (end: number) => pieces.parts[end >> 1];
  if (span.length === 1) return new Body([partOf(span[0])], [pieces.shapes[span[0] >> 1]]);

  // The direction goes by the ids, so that it does not depend on which end was met first.
  const isBackwards = partOf(span[0]).element.id > partOf(span[span.length - 1]).element.id;
  const ends = isBackwards ? span.map((end) => end ^ 1).reverse() : span;
  const first = pieces.shapes[ends[0] >> 1];
  const line = { from: pointOfEnd(pieces, ends[0]), to: pointOfEnd(pieces, ends[ends.length - 1] ^ 1) };
  const axis = axisOf(line);
  const squared: Straight =
    first.type === 'box'
      ? { ...first, across: normalize(addScaled(first.across, axis, -dot(first.across, axis))) }
      : first;
  const starts = ends.filter((end, i) => i === 0 || partOf(end) !== partOf(ends[i - 1]));
  const cuts = starts.slice(1).map((end) => fractionAlong(line, pointOfEnd(pieces, end)));
  return new Body(starts.map(partOf), [withEnds(squared, line.from, line.to)], cuts);
}
