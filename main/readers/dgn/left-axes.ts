// Designers draw a pipe's centre line, place its body along it, and leave the line where it is.

import { groupBy } from '../../../shared/collections.ts';
import { SAME_SURFACE_M } from '../../../shared/geometry/tolerances.ts';
import { distance, type Vec3 } from '../../../shared/geometry/vector.ts';
import type { Element } from '../../../shared/model/element.ts';
import { CENTRE_LINE_LAYER } from '../cad/one-thing.ts';

interface Axis {
  readonly body: Element;
  readonly points: readonly Vec3[];
}

const keyOf = (point: Vec3): string => point.map((value) => Math.round(value / SAME_SURFACE_M)).join();

function axesOf(body: Element): Axis[] {
  const [shape] = body.shapes;
  const points = body.shapes.length === 1 && shape.type !== 'mesh' ? [shape.from, shape.to] : body.centreLine;
  return points && points.length > 1 ? [points, points.toReversed()].map((onward) => ({ body, points: onward })) : [];
}

/**
 * A line that bodies cover from end to end is their centre line, and no second pipe. It is dropped, and they take from
 * it the name, size and material that they do not state themselves.
 */
export function withoutLeftAxes(elements: Element[]): Element[] {
  const lines = elements.filter(({ shapes, centreLine }) => centreLine && shapes.length === 0);
  if (lines.length === 0 || lines.length === elements.length) return elements;
  const bodies = elements.filter(({ shapes, className }) => shapes.length > 0 && !className.endsWith('Shape'));
  const axesByStart = groupBy(bodies.flatMap(axesOf), ({ points }) => keyOf(points[0]));

  const replaced = new Map<Element, Element | null>();
  for (const line of lines) {
    const covering = bodiesAlong(line, axesByStart);
    if (!covering) continue;
    replaced.set(line, null);
    const { centreLine: _, instancePath: __, ...described } = line;
    for (const body of covering) replaced.set(body, { ...described, ...body, name: body.name || line.name });
  }
  return elements.flatMap((element) => (replaced.has(element) ? (replaced.get(element) ?? []) : element));
}

/** More bodies than this start at one point only in a damaged file. */
const MAX_AXES_TRIED = 32;

function bodiesAlong({ layer, centreLine = [] }: Element, axesByStart: ReadonlyMap<string, Axis[]>): Element[] | null {
  const bodies: Element[] = [];
  for (let at = 0; at < centreLine.length - 1; ) {
    const follows = ({ body, points }: Axis) =>
      (body.layer === layer || CENTRE_LINE_LAYER.test(layer)) &&
      at + points.length <= centreLine.length &&
      points.every((point, i) => distance(point, centreLine[at + i]) <= SAME_SURFACE_M);
    const axis = axesByStart.get(keyOf(centreLine[at]))?.slice(0, MAX_AXES_TRIED).find(follows);
    if (!axis) return null;
    bodies.push(axis.body);
    at += axis.points.length - 1;
  }
  return bodies;
}
