import { approachOf, outerRadiusOf } from '../../geometry/axis.ts';
import { soleStraight } from '../../geometry/shape.ts';
import type { Body } from '../../network/body.ts';
import type { BodyIndex } from '../../network/body-index.ts';

/** Searching this much further than asked lets the list serve again after a figure is raised a little. */
const SPARE_FRACTION = 0.25;

interface Found {
  readonly reachM: number;
  readonly inPlan: boolean;
  readonly bodies: readonly Body[];
}

const foundBefore = new WeakMap<BodyIndex, Map<Body, Found>>();

/** The bodies that may lie within reach of one: in space or in plan. Kept for the next check. */
export function candidatesNear(index: BodyIndex, body: Body, withinM: number, inPlan: boolean): readonly Body[] {
  const known = foundBefore.get(index) ?? new Map<Body, Found>();
  foundBefore.set(index, known);
  const last = known.get(body);
  if (last && last.reachM >= withinM && last.inPlan === inPlan) return last.bodies;

  const reachM = withinM * (1 + SPARE_FRACTION);
  const own = soleStraight(body.shapes);
  const bodies = index.near(body, reachM, inPlan ? Infinity : reachM).filter((near) => {
    // A service that comes earlier has nearly always taken the pair, so narrowing those down would be wasted.
    const other = own && !(near.index < body.index && near.isService) && soleStraight(near.shapes);
    return (
      !own || !other || approachOf(own, other, inPlan).distanceM <= reachM + outerRadiusOf(own) + outerRadiusOf(other)
    );
  });
  known.set(body, { reachM, inPlan, bodies });
  return bodies;
}
