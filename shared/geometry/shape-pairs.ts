import { boundsGap, boundsOfShape, paddedBox } from './bounds.ts';
import { type Bvh, buildBvh, searchBvh } from './bvh.ts';
import type { Bounds, Shape } from './shape.ts';

/** Fewer shapes than this are quicker tried one by one than indexed. */
const INDEXED_SHAPES = 8;

const indices = new WeakMap<readonly Shape[], Bvh>();

/** The shapes whose boxes come within a distance of `bounds`. */
export function shapesNear(shapes: readonly Shape[], bounds: Bounds, withinM: number, inPlan = false): Shape[] {
  if (shapes.length < INDEXED_SHAPES) {
    return shapes.filter((shape) => boundsGap(boundsOfShape(shape), bounds, inPlan) <= withinM);
  }
  const bvh =
    indices.get(shapes) ?? buildBvh(Float64Array.from(shapes.flatMap((shape) => paddedBox(boundsOfShape(shape)))));
  indices.set(shapes, bvh);
  const found: Shape[] = [];
  searchBvh(bvh, paddedBox(bounds, withinM, inPlan ? Infinity : withinM), (item) => void found.push(shapes[item]));
  return found;
}

/** Visits each shape of `a` with each shape of `b` that may lie within the distance, which `visit` may shorten. */
export function forNearPairs(
  a: readonly Shape[],
  b: readonly Shape[],
  withinM: () => number,
  inPlan: boolean,
  visit: (ofA: Shape, ofB: Shape) => void,
): void {
  if (a.length === 1 && b.length === 1) {
    visit(a[0], b[0]);
    return;
  }
  const isAFewer = a.length <= b.length;
  for (const few of isAFewer ? a : b) {
    for (const many of shapesNear(isAFewer ? b : a, boundsOfShape(few), withinM(), inPlan)) {
      if (isAFewer) visit(few, many);
      else visit(many, few);
    }
  }
}
