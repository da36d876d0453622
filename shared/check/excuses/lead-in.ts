import { axisOf } from '../../geometry/axis.ts';
import { JOINT_M } from '../../geometry/tolerances.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { addScaled, distance } from '../../geometry/vector.ts';
import type { Body } from '../../network/body.ts';
import { TRUST } from '../../network/body.ts';
import type { Leg } from '../../network/lines.ts';
import { followLine, legsOf } from '../../network/lines.ts';
import { isInHull } from '../../network/meetings.ts';
import { Routes } from '../../network/routes.ts';
import type { Zone } from '../measure/conflict.ts';
import { ALL_OF_IT } from '../measure/conflict.ts';
import type { Excuse } from './excuse.ts';
import { isOfDistance, neighbourZone } from './neighbours.ts';

export const LEAD_IN: Excuse = {
  reason: 'leadIn',
  name: { en: 'Lead-in', zh: '引入段' },
  why: {
    en: 'The line enters this container, cabinet or equipment here or close by.',
    zh: '该管线在此处或附近进入这个容器、箱柜或设备。',
  },
  isListed: true,
  prepare() {
    const routes = new Routes(TRUST.guessed, true);
    // Each demand on a pair asks the same, and the hull of a cabinet is slow to search.
    let last: { a: Body; b: Body; zone: Zone | null } | undefined;
    const endsInside = (a: Body, b: Body) => {
      if (last?.a !== a || last.b !== b) last = { a, b, zone: endInside(a, b) ?? endInside(b, a) };
      return last.zone;
    };
    return (conflict) => {
      const { a, b, demand } = conflict;
      if (demand.kind === 'whole') return null;
      const isNearContainer = isOfDistance(conflict) && (a.body.isContainer || b.body.isContainer);
      return endsInside(a.body, b.body) ?? (isNearContainer ? neighbourZone(routes) : null);
    };
  },
};

/** From where a line goes into the equipment that it is joined to, to where it ends in there. */
function endInside(line: Body, equipment: Body): Zone | null {
  if (!line.straight || equipment.kind !== 'fitting' || line.network !== equipment.network) return null;
  const isInside = (corner: Vec3) => isInHull(equipment, corner);
  const accepts = (next: Body) => next !== equipment;
  const stopsInside = (leg: Leg) => {
    let last = leg;
    for (const next of isInside(leg.to) ? followLine(leg, { accepts }) : []) {
      last = next;
      if (!isInside(next.to)) break;
    }
    // A duct whose end lies in the far face has come right through.
    return isInside(last.to) && isInside(addScaled(last.to, axisOf(last), 3 * JOINT_M));
  };
  // A schematic line is drawn to the middle of its pump from both sides, and those two are merged into one run.
  const isCutInside = line.joints.some(
    ({ to, at }) => to === equipment && legsOf(line).every((leg) => distance(leg.to, at) > JOINT_M) && isInside(at),
  );
  return (isCutInside && line.cuts.length > 0) || legsOf(line).some(stopsInside) ? ALL_OF_IT : null;
}
