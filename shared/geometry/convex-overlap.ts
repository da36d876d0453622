import type { Convex } from './convex.ts';
import { convexDistance, lastDirection, lastNearestPoints } from './convex-distance.ts';
import type { Faceted } from './convex-mesh.ts';
import type { Overlap } from './overlap.ts';
import { POINT_M, SAME_SURFACE_M } from './tolerances.ts';
import { addScaled, cross, dot, length, normalize, scale, subtract, type Vec3 } from './vector.ts';

const WEAR_STEPS = 10;
const DESCENT_STARTS = 3;
const DESCENT_STEPS = 30;

/** The shortest move that parts two convex solids, or null if they are apart. */
export function convexOverlap(first: Faceted, second: Faceted): Overlap | null {
  const [a, b] = [first.convex, second.convex];
  if (convexDistance(a, b, 0) > 0) return null;
  const { point, parting } = wearApart(a, b);
  const depthAlong = (direction: Vec3) => a.reachFrom(point, direction) + b.reachFrom(point, scale(direction, -1));

  // Between flat faces the answer is one of these. Where a rim takes part, it lies near one.
  const lines = [
    ...first.normals,
    ...second.normals,
    ...radials(a, b),
    ...radials(b, a),
    ...(parting ? [parting] : []),
  ];
  for (const edge of first.edges) for (const other of second.edges) lines.push(cross(edge, other));
  const moves = lines
    .filter((line) => length(line) > 1e-9)
    .flatMap((line) => [normalize(line), normalize(scale(line, -1))])
    .map((direction) => ({ direction, depthM: depthAlong(direction) }))
    .sort((p, q) => p.depthM - q.depthM);

  let best = moves[0];
  const isRound = a.type === 'cylinder' || b.type === 'cylinder';
  const starts = moves.filter((move, i) => i === 0 || move.depthM - moves[i - 1].depthM > POINT_M);
  for (let move of starts.slice(0, isRound ? DESCENT_STARTS : 1)) {
    // Moved just clear, the solids' nearest points show a direction that is at least as short.
    for (let step = 0; step < DESCENT_STEPS && best.depthM > SAME_SURFACE_M; step++) {
      b.shift = scale(move.direction, move.depthM + SAME_SURFACE_M / 10);
      const direction = convexDistance(a, b) > 0 ? lastDirection() : move.direction;
      b.shift = [0, 0, 0];
      const depthM = depthAlong(direction);
      if (depthM > move.depthM - POINT_M / 10) break;
      move = { direction, depthM };
      if (depthM < best.depthM) best = move;
    }
  }
  return { depthM: best.depthM, point, direction: best.direction };
}

/** Wears both solids down until they barely touch: there lies the heart of the overlap. */
function wearApart(a: Convex, b: Convex): { point: Vec3; parting: Vec3 | null } {
  let [point] = lastNearestPoints();
  let parting: Vec3 | null = null;
  let [touching, apart] = [0, 1];
  for (let step = 0; step < WEAR_STEPS; step++) {
    a.wear = b.wear = (touching + apart) / 2;
    if (convexDistance(a, b) > 0) {
      apart = a.wear;
      parting = lastDirection();
    } else {
      touching = a.wear;
      [point] = lastNearestPoints();
    }
  }
  a.wear = b.wear = 0;
  return { point, parting };
}

/** Directions square to a cylinder's axis, towards the other solid's centre and ends. */
function radials(cylinder: Convex, other: Convex): Vec3[] {
  if (cylinder.type !== 'cylinder') return [];
  const [axis, across, up] = cylinder.axes;
  const ends =
    other.type === 'hull' ? [] : [-1, 1].map((sign) => addScaled(other.centre, other.axes[0], sign * other.halvesM[0]));
  const offsets = [other.centre, ...ends].map((point) => subtract(point, cylinder.centre));
  return [across, up, ...offsets.map((offset) => addScaled(offset, axis, -dot(offset, axis)))];
}
