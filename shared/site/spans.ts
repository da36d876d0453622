import { lengthOf, pointOn, type Segment } from '../geometry/axis.ts';
import type { Bounds } from '../geometry/shape.ts';
import { SAME_SURFACE_M } from '../geometry/tolerances.ts';
import type { Vec3 } from '../geometry/vector.ts';

/** A stretch of a line, as fractions of its length, and what holds there. */
export interface Span<Value> {
  readonly start: number;
  readonly end: number;
  readonly value: Value;
}

/** Gives a stretch another value. The spans must be in order and cover it. Like neighbours become one. */
export function paint<Value>(
  spans: readonly Span<Value>[],
  start: number,
  end: number,
  change: (value: Value) => Value,
): Span<Value>[] {
  const painted: Span<Value>[] = [];
  for (const span of spans) {
    const [from, to] = [start, end].map((fraction) => Math.min(span.end, Math.max(span.start, fraction)));
    append(painted, span.start, from, span.value);
    if (from < to) append(painted, from, to, change(span.value));
    append(painted, to, span.end, span.value);
  }
  return painted;
}

export function append<Value>(spans: Span<Value>[], start: number, end: number, value: Value): void {
  if (end <= start) return;
  const last = spans.at(-1);
  if (last?.value === value && last.end === start) spans[spans.length - 1] = { start: last.start, end, value };
  else spans.push({ start, end, value });
}

/** Asks at even steps along part of a line, and closes in on each place where the answer changes. */
export function sampleSpans<Value>(
  line: Segment,
  [start, end]: readonly [number, number],
  stepM: number,
  valueAt: (point: Vec3) => Value,
): Span<Value>[] {
  const lengthM = lengthOf(line);
  const steps = Math.max(1, Math.ceil(((end - start) * lengthM) / stepM));
  const spans: Span<Value>[] = [];
  let since = start;
  let value = valueAt(pointOn(line, start));
  for (let step = 1; step <= steps; step++) {
    const here = start + ((end - start) * step) / steps;
    const valueHere = valueAt(pointOn(line, here));
    for (let low = here - (end - start) / steps; valueHere !== value; ) {
      let [high, next] = [here, valueHere];
      while ((high - low) * lengthM > SAME_SURFACE_M / 10) {
        const middle = (low + high) / 2;
        const between = valueAt(pointOn(line, middle));
        if (between === value) low = middle;
        else [high, next] = [middle, between];
      }
      append(spans, since, high, value);
      [since, low, value] = [high, high, next];
    }
  }
  append(spans, since, end, value);
  return spans;
}

/** The fractions of a line that lie within a box grown by a margin, or null if none do. */
export function clipToBounds(
  { from, to }: Segment,
  { min, max }: Bounds,
  marginM: number,
  inPlan: boolean,
): [number, number] | null {
  let [start, end] = [0, 1];
  for (let k = 0; k < (inPlan ? 2 : 3); k++) {
    const [low, high, step] = [min[k] - marginM - from[k], max[k] + marginM - from[k], to[k] - from[k]];
    if (step === 0 && (low > 0 || high < 0)) return null;
    if (step === 0) continue;
    start = Math.max(start, Math.min(low / step, high / step));
    end = Math.min(end, Math.max(low / step, high / step));
  }
  return start < end ? [start, end] : null;
}
