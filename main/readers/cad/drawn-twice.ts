// Designers draw a pipe's centre line, place its body along it, and leave the line where it is.

import { PointGrid } from '../../../shared/geometry/point-grid.ts';
import { soleStraight } from '../../../shared/geometry/shape.ts';
import { DRAWN_TOGETHER_M } from '../../../shared/geometry/tolerances.ts';
import { distance, type Vec3 } from '../../../shared/geometry/vector.ts';
import type { Element } from '../../../shared/model/element.ts';
import { CENTRE_LINE_LAYER, isOpen } from './one-thing.ts';

const CELL_M = 10 * DRAWN_TOGETHER_M;
/** More bodies than this start at one point only in a damaged file. */
const MAX_AXES_TRIED = 32;

/** A body's axis, from one of its two ends. */
interface Axis {
  readonly body: Element;
  readonly points: readonly Vec3[];
}

/**
 * A line that bodies cover from end to end is their centre line. It is dropped, and they take from it the name, size
 * and material that they do not state themselves. Otherwise it would be a second pipe in their place, or one with no size.
 */
export function withoutLinesOfBodies(elements: Element[]): Element[] {
  const lines = elements.filter(
    ({ shapes, centreLine, unreadable }) => shapes.length === 0 && centreLine && !unreadable,
  );
  if (lines.length === 0) return elements;
  const axes = elements.flatMap(axesOf);
  if (axes.length === 0) return elements;
  const starts = new PointGrid(axes.length, CELL_M);
  for (const [index, { points }] of axes.entries()) starts.add(index, points[0]);
  const replaced = new Map<Element, Element | null>();

  const axesAlong = ({ layer, centreLine = [] }: Element): Axis[] | null => {
    const found: Axis[] = [];
    for (let at = 0; at < centreLine.length - 1; ) {
      const near: number[] = [];
      starts.forEachNear(centreLine[at], DRAWN_TOGETHER_M, (index) => near.push(index) >= MAX_AXES_TRIED);
      const follows = ({ body, points }: Axis) =>
        !replaced.has(body) &&
        (body.layer === layer || CENTRE_LINE_LAYER.test(layer)) &&
        at + points.length <= centreLine.length &&
        points.every((point, i) => distance(point, centreLine[at + i]) <= DRAWN_TOGETHER_M);
      const axis = near.map((index) => axes[index]).find(follows);
      if (!axis) return null;
      found.push({ body: axis.body, points: centreLine.slice(at, at + axis.points.length) });
      at += axis.points.length - 1;
    }
    return found.length > 0 ? found : null;
  };

  for (const line of lines) {
    const covering = axesAlong(line);
    if (!covering) continue;
    replaced.set(line, null);
    const { instancePath: _, ...stated } = line;
    for (const { body, points } of covering) {
      const centreLine = body.centreLine ?? points;
      replaced.set(body, { ...stated, authoringId: line.id, ...body, name: body.name || line.name, centreLine });
    }
  }
  return elements.flatMap((element) => (replaced.has(element) ? (replaced.get(element) ?? []) : element));
}

/** A closed line on a body is the outline of a face, and no axis. */
function axesOf(body: Element): Axis[] {
  const straight = soleStraight(body.shapes);
  const points = straight ? [straight.from, straight.to] : body.shapes.length > 0 && isOpen(body) && body.centreLine;
  return points ? [points, points.toReversed()].map((onward) => ({ body, points: onward })) : [];
}
