import { DRAWN_TOGETHER_M } from '../../../shared/geometry/tolerances.ts';
import { distance, type Vec3 } from '../../../shared/geometry/vector.ts';
import type { Element } from '../../../shared/model/element.ts';
import { CENTRE_LINE_LAYER } from './one-thing.ts';

/** Offset, so that round coordinates do not fall on the edge of a cell. */
const cellOfMiddle = (a: Vec3, b: Vec3): string =>
  a.map((value, k) => Math.floor((value + b[k]) / (2 * DRAWN_TOGETHER_M) + 0.37)).join();

/**
 * Where a pipe's centre line and its body are separate elements, gives the body what the line states and drops the
 * line. Otherwise the line would be a second pipe in the same place, or one without a size.
 */
export function withoutLinesOfBodies(elements: Element[]): Element[] {
  const isLine = ({ shapes, centreLine, unreadable }: Element) => shapes.length === 0 && centreLine && !unreadable;
  if (!elements.some(isLine)) return elements;
  const bodyByCell = new Map<string, number>();
  for (const [index, { shapes, centreLine }] of elements.entries()) {
    const [shape] = shapes;
    if (shapes.length === 1 && shape.type !== 'mesh' && !centreLine)
      bodyByCell.set(cellOfMiddle(shape.from, shape.to), index);
  }
  if (bodyByCell.size === 0) return elements;

  const result: (Element | null)[] = [...elements];
  for (const [index, line] of elements.entries()) {
    const { centreLine = [], layer } = line;
    if (!isLine(line)) continue;
    const bodies: number[] = [];
    for (let i = 1; i < centreLine.length; i++) {
      const at = bodyByCell.get(cellOfMiddle(centreLine[i - 1], centreLine[i])) ?? -1;
      const body = result[at];
      if (!body || body.centreLine || (body.layer !== layer && !CENTRE_LINE_LAYER.test(layer))) break;
      const [shape] = body.shapes;
      if (
        shape.type === 'mesh' ||
        [shape.from, shape.to].every((end) => distance(end, centreLine[i]) > DRAWN_TOGETHER_M)
      )
        break;
      bodies.push(at);
    }
    if (bodies.length < centreLine.length - 1) continue;
    for (const [i, at] of bodies.entries()) {
      const { instancePath: _, ...stated } = line;
      result[at] = { ...stated, authoringId: line.id, ...elements[at], centreLine: centreLine.slice(i, i + 2) };
    }
    result[index] = null;
  }
  return result.filter((element) => element !== null);
}
