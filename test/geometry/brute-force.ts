// Slow and plain answers that share no code with the engine.
import fc from 'fast-check';
import { Vector3 } from 'three';

const vector = (point) => new Vector3(...point);

function frameOf(shape) {
  const span = vector(shape.to).sub(vector(shape.from));
  const axis = span.clone().normalize();
  const across = shape.across ? vector(shape.across) : new Vector3(0.3, 0.7, 0.2).cross(axis).normalize();
  const [halfWidth, halfHeight] = shape.across ? [shape.widthM / 2, shape.heightM / 2] : [shape.radiusM, shape.radiusM];
  const frame = { origin: vector(shape.from), span, axis, across, up: axis.clone().cross(across) };
  return { ...frame, length: span.length(), halfWidth, halfHeight, isRound: !shape.across };
}

function distanceTo({ origin, axis, across, up, length, halfWidth, halfHeight, isRound }, point) {
  const offset = point.clone().sub(origin);
  const past = Math.max(0, -offset.dot(axis), offset.dot(axis) - length);
  const [x, y] = [Math.abs(offset.dot(across)), Math.abs(offset.dot(up))];
  return isRound
    ? Math.hypot(past, Math.max(0, Math.hypot(x, y) - halfWidth))
    : Math.hypot(past, Math.max(0, x - halfWidth), Math.max(0, y - halfHeight));
}

export const pointDistance = (shape, point) => distanceTo(frameOf(shape), vector(point));

/** Golden section, for a convex function. */
function least(valueAt, low, high, steps) {
  const ratio = (Math.sqrt(5) - 1) / 2;
  let [a, b] = [low, high];
  let [c, d] = [b - ratio * (b - a), a + ratio * (b - a)];
  let [atC, atD] = [valueAt(c), valueAt(d)];
  for (let step = 0; step < steps; step++) {
    if (atC < atD) {
      [b, d, atD] = [d, c, atC];
      c = b - ratio * (b - a);
      atC = valueAt(c);
    } else {
      [a, c, atC] = [c, d, atD];
      d = a + ratio * (b - a);
      atD = valueAt(d);
    }
  }
  return Math.min(atC, atD);
}

/** The distance to `b` is convex over the points of `a`, so three nested searches find its least value. */
export function solidDistance(a, b) {
  const [own, other] = [frameOf(a), frameOf(b)];
  const at = (t, x, y) =>
    own.origin.clone().addScaledVector(own.span, t).addScaledVector(own.across, x).addScaledVector(own.up, y);
  const alongChord = (t, x) => {
    const half = own.isRound ? Math.sqrt(own.halfWidth ** 2 - x * x) : own.halfHeight;
    return least((y) => distanceTo(other, at(t, x, y)), -half, half, 22);
  };
  return least((t) => least((x) => alongChord(t, x), -own.halfWidth, own.halfWidth, 22), 0, 1, 34);
}

function reach({ origin, span, axis, across, up, halfWidth, halfHeight, isRound }, direction) {
  const side = isRound
    ? halfWidth * direction.clone().cross(axis).length()
    : halfWidth * Math.abs(direction.dot(across)) + halfHeight * Math.abs(direction.dot(up));
  return origin.dot(direction) + Math.max(0, span.dot(direction)) + side;
}

/** The least overlap of the two solids' shadows on any of `directions`, improved by random steps. Negative when apart. */
function leastShadow(a, b, directions, flatten) {
  const [first, second] = [frameOf(a), frameOf(b)];
  const overlapOn = (direction) => reach(first, direction) + reach(second, direction.clone().negate());
  const tried = directions
    .map((direction) => ({ direction, value: overlapOn(direction) }))
    .sort((p, q) => p.value - q.value);
  let seed = 1;
  const noise = () => {
    seed = (seed * 16807) % 2147483647;
    return seed / 2147483647 - 0.5;
  };
  const improved = tried.slice(0, 6).map(({ direction, value }) => {
    let [best, bestValue] = [direction, value];
    for (let step = 0; step < 1500; step++) {
      const nudge = new Vector3(noise(), noise(), flatten ? 0 : noise()).multiplyScalar(0.1 * 0.992 ** step);
      const next = best.clone().add(nudge).normalize();
      if (overlapOn(next) < bestValue) [best, bestValue] = [next, overlapOn(next)];
    }
    return bestValue;
  });
  return Math.min(...improved);
}

/** No less than the shortest move that parts two solids, and very near it. */
export function partingMove(a, b) {
  const directions = Array.from({ length: 3000 }, (_, i) =>
    new Vector3().setFromSphericalCoords(1, Math.acos(1 - (2 * i + 1) / 3000), i * 2.399963),
  );
  return leastShadow(a, b, directions, false);
}

export function footprintDistance(a, b) {
  const directions = Array.from(
    { length: 720 },
    (_, i) => new Vector3(Math.cos((i * Math.PI) / 360), Math.sin((i * Math.PI) / 360), 0),
  );
  return Math.max(0, -leastShadow(a, b, directions, true));
}

export const metres = (low, high) => fc.integer({ min: low * 1000, max: high * 1000 }).map((mm) => mm / 1000);

/** Drawn things are mostly square to each other, which is where geometry code fails. */
const direction = fc
  .oneof(fc.tuple(...Array(3).fill(fc.integer({ min: -1, max: 1 }))), fc.tuple(...Array(3).fill(metres(-1, 1))))
  .filter((way) => Math.hypot(...way) > 0.1)
  .map((way) => vector(way).normalize());

export const anyStraight = (spreadM, longestM) =>
  fc
    .record({
      centre: fc.tuple(...Array(3).fill(metres(-spreadM, spreadM))),
      axis: direction,
      other: direction,
      length: metres(0.05, longestM),
      sizes: fc.tuple(metres(0.02, 0.8), metres(0.02, 0.8)),
      isRound: fc.boolean(),
    })
    .filter(({ axis, other }) => Math.abs(axis.dot(other)) < 0.95)
    .map(({ centre, axis, other, length, sizes: [widthM, heightM], isRound }) => {
      const [from, to] = [-0.5, 0.5].map((half) =>
        vector(centre)
          .addScaledVector(axis, half * length)
          .toArray(),
      );
      const across = other.clone().cross(axis).normalize().toArray();
      return isRound
        ? { type: 'cylinder', from, to, radiusM: widthM / 2 }
        : { type: 'box', from, to, across, widthM, heightM };
    });
