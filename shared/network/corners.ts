// Flat ends leave the outside of a swept pipe's sharp corner empty.

import { axisOf } from '../geometry/axis.ts';
import type { Cylinder, Shape, Straight } from '../geometry/shape.ts';
import { SAME_SURFACE_M, SHORTFALL_M } from '../geometry/tolerances.ts';
import { add, clamp, distance, dot, normalize, scale, subtract } from '../geometry/vector.ts';
import { CHORD_TURN_RAD } from '../model/thresholds.ts';

/** Beyond this the pipe turns right back, and has no mitre. */
const MOST_TURN_RAD = 0.9 * Math.PI;

interface Corner {
  /** It stands halfway between the two legs, and so rounds the corner. */
  readonly disc: Cylinder;
  readonly turnRad: number;
}

function cornerBetween(before: Shape | undefined, leg: Shape): Corner | null {
  if (leg.type !== 'cylinder' || before?.type !== 'cylinder' || distance(before.to, leg.from) > SAME_SURFACE_M)
    return null;
  const radiusM = Math.min(before.radiusM, leg.radiusM);
  const turnRad = Math.acos(clamp(dot(axisOf(before), axisOf(leg)), -1, 1));
  if (radiusM * (1 - Math.cos(turnRad / 2)) < SHORTFALL_M || turnRad > MOST_TURN_RAD) return null;
  const half = scale(normalize(add(axisOf(before), axisOf(leg))), SAME_SURFACE_M / 10);
  return { disc: { type: 'cylinder', from: subtract(leg.from, half), to: add(leg.from, half), radiusM }, turnRad };
}

export function withCorners(legs: readonly Straight[]): readonly Straight[] {
  if (legs.length === 1) return legs;
  return legs.flatMap((leg, i) => {
    const corner = cornerBetween(legs[i - 1], leg);
    return corner ? [corner.disc, leg] : leg;
  });
}

/** The most that a mitre would reach beyond a rounded corner. The chords of an arc make no corners. */
export function mitreBeyondM(legs: readonly Shape[]): number {
  return legs.reduce((mostM, leg, i) => {
    const corner = cornerBetween(legs[i - 1], leg);
    if (!corner || corner.turnRad < CHORD_TURN_RAD) return mostM;
    return Math.max(mostM, corner.disc.radiusM * (1 / Math.cos(corner.turnRad / 2) - 1));
  }, 0);
}
