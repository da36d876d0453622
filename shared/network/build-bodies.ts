import { compareText, groupBy } from '../collections.ts';
import { axisOf, distanceFromLine, fractionAlong, lengthOf } from '../geometry/axis.ts';
import type { Straight } from '../geometry/shape.ts';
import { isStraight } from '../geometry/shape.ts';
import { SAME_SURFACE_M, SLIVER_M } from '../geometry/tolerances.ts';
import { lineAngleRad } from '../geometry/vector.ts';
import type { Model } from '../model/element.ts';
import { isSweptBody, type Part } from '../model/part.ts';
import { CHORD_LENGTH_M, CHORD_TURN_RAD } from '../model/thresholds.ts';
import type { Taxonomy } from '../rules/taxonomy.ts';
import { Body } from './body.ts';
import { withCorners } from './corners.ts';
import { type Duplicate, findDuplicates } from './duplicates.ts';
import { mergeRuns } from './merge-runs.ts';
import { findShared } from './shared-trenches.ts';

/** Drops duplicates, merges runs and marks slivers. The order of the bodies does not depend on that of the models. */
export function buildBodies(given: readonly Part[], taxonomy: Taxonomy): { bodies: Body[]; duplicates: Duplicate[] } {
  const parts = inModelOrder(given);
  const shared = findShared(parts, (service) => taxonomy.isCable(service));
  const listedTwice = new Set(shared.map(({ copy }) => copy));
  const duplicates = [
    ...shared,
    ...findDuplicates(shared.length > 0 ? parts.filter((part) => !listedTwice.has(part)) : parts),
  ];
  const dropped = new Set(duplicates.filter(({ isDropped }) => isDropped).map(({ copy }) => copy));
  const pieces = { shapes: [] as Straight[], parts: [] as Part[] };
  const others: Body[] = [];
  for (const part of parts) {
    if (part.kind === 'ground' || (dropped.size > 0 && dropped.has(part))) continue;
    if (part.kind !== 'pipe' || !part.shapes.every(isStraight)) {
      others.push(new Body([part], part.shapes));
      continue;
    }
    for (const shape of isSweptBody(part) ? withCorners(outermost(part.shapes)) : part.shapes) {
      pieces.shapes.push(shape);
      pieces.parts.push(part);
    }
  }
  const runs = mergeRuns(pieces);
  markCurves(runs);
  const bodies = runs.concat(others);
  const sharersOf = groupBy(shared, ({ kept }) => kept);
  bodies.forEach((body, index) => {
    if (shared.length > 0)
      body.sharedWith = body.parts.flatMap((part) => sharersOf.get(part)?.map(({ copy }) => copy.classification) ?? []);
    body.index = index;
    body.isSliver = body.straight !== null && body.curve === null && lengthOf(body.straight) < SLIVER_M;
  });
  return { bodies, duplicates };
}

function inModelOrder(parts: readonly Part[]): readonly Part[] {
  if (parts.every(({ model }) => model === parts[0].model)) return parts;
  const keyOf = ({ name, attachmentPath, hash, path }: Model) => [name, ...attachmentPath, hash, path].join('\n');
  return [...groupBy(parts, ({ model }) => model)]
    .sort(([a], [b]) => compareText(keyOf(a), keyOf(b)))
    .flatMap(([, own]) => own);
}

/** A pipe drawn with its lining or lagging has one body inside another. */
function outermost(shapes: readonly Straight[]): readonly Straight[] {
  if (shapes.length === 1 || shapes.length > 8) return shapes;
  const wraps = (outer: Straight, inner: Straight) =>
    outer.type === 'cylinder' &&
    inner.type === 'cylinder' &&
    [inner.from, inner.to].every(
      (end) =>
        distanceFromLine(outer, end) + inner.radiusM <= outer.radiusM + SAME_SURFACE_M / 10 &&
        (Math.abs(fractionAlong(outer, end) - 0.5) - 0.5) * lengthOf(outer) <= SAME_SURFACE_M,
    );
  return shapes.filter(
    (shape, i) => !shapes.some((other, j) => j !== i && wraps(other, shape) && (j < i || !wraps(shape, other))),
  );
}

/** A swept body is one curved pipe. A drawn line is a run for each leg, and a curve for each arc. */
function markCurves(runs: readonly Body[]): void {
  const steps = runs.filter(({ parts }) => parts.length === 1 && parts[0].shapes.length > 1);
  for (const [part, own] of groupBy(steps, ({ parts }) => parts[0])) {
    const isSwept = isSweptBody(part);
    own.forEach((step, i) => {
      const before = own[i - 1];
      if (!before || !(isSwept || areChords(before.straight, step.straight))) return;
      before.curve ??= before;
      step.curve = before.curve;
    });
  }
}

function areChords(a: Straight | null, b: Straight | null): boolean {
  return (
    a !== null &&
    b !== null &&
    Math.max(lengthOf(a), lengthOf(b)) < CHORD_LENGTH_M &&
    lineAngleRad(axisOf(a), axisOf(b)) < CHORD_TURN_RAD
  );
}
