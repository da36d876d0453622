import { SAME_PROFILE_M, WELD_M } from '../../../shared/geometry/tolerances.ts';
import {
  add,
  addScaled,
  cross,
  distance,
  dot,
  length,
  normalize,
  scale,
  subtract,
  type Vec3,
} from '../../../shared/geometry/vector.ts';
import type { Arc } from '../cad/curves.ts';
import type { Revolution } from '../cad/meshes.ts';
import { isClosed } from './curves.ts';

type Profile = readonly Vec3[];

/**
 * The turn that made a revolved solid, whose profiles stand at equal steps, joined by arcs. Null unless it carries the
 * first profile to the second and to the last, which proves that the arcs were understood.
 */
export function revolutionOf(rules: readonly Arc[], profiles: readonly Profile[]): Revolution | null {
  if (rules.length === 0) return null;
  const rule = rules.reduce((widest, arc) => (length(arc.u) > length(widest.u) + WELD_M ? arc : widest));
  const stepRad = Math.abs(rule.sweepRad);
  const sweepRad = Math.min(2 * Math.PI, stepRad * (profiles.length - 1));
  const middles = profiles.map(middleOf);

  // A half turn ends at the same place either way round, so the way that the rule itself runs is tried first.
  const ruleStart = pointAt(rule, rule.startRad);
  const gapM = (profile: Profile) =>
    profile.reduce((least, point) => Math.min(least, distance(point, ruleStart)), Infinity);
  const forwards = Math.sign(rule.sweepRad) * (gapM(profiles[0]) <= gapM(profiles[1]) ? 1 : -1);
  const turns = [forwards, -forwards].map((sign) => ({
    origin: rule.centre,
    axis: scale(normalize(cross(rule.u, rule.v)), sign),
    sweepRad,
  }));
  const carries = (turn: Revolution, angleRad: number, to: Vec3) =>
    distance(pointAt(pathOf(middles[0], turn), angleRad), to) <= SAME_PROFILE_M;
  const isRight = (turn: Revolution) =>
    carries(turn, stepRad, middles[1]) && carries(turn, sweepRad, middles[middles.length - 1]);
  return (sweepRad > 0 && turns.find(isRight)) || null;
}

const pointAt = ({ centre, u, v }: Arc, angleRad: number): Vec3 =>
  addScaled(addScaled(centre, u, Math.cos(angleRad)), v, Math.sin(angleRad));

function middleOf(profile: Profile): Vec3 {
  const corners = isClosed(profile) ? profile.slice(1) : profile;
  return scale(corners.reduce(add), 1 / corners.length);
}

/** The arc that a point follows. */
export function pathOf(point: Vec3, { origin, axis, sweepRad }: Revolution): Arc {
  const centre = addScaled(origin, axis, dot(subtract(point, origin), axis));
  const u = subtract(point, centre);
  return { centre, u, v: cross(axis, u), startRad: 0, sweepRad };
}
