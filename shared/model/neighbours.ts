import { distance, type Vec3 } from '../geometry/vector.ts';
import type { Body, Joint } from './body.ts';

/** The length of the way from `start` to each body that it reaches within the limit, from joint to joint. */
export function waysFrom(start: Body, limitM: number, byPortsOnly: boolean): Map<Body, number> {
  const ways = new Map<Body, number>([[start, 0]]);
  const passed = new Map<Joint, number>();
  const waiting: { body: Body; at: Vec3 | null; wayM: number }[] = [{ body: start, at: null, wayM: 0 }];
  for (const { body, at, wayM } of waiting) {
    for (const joint of body.joints) {
      const onM = wayM + (at ? distance(at, joint.at) : 0);
      if (
        onM >= limitM ||
        (byPortsOnly && !joint.byPort) ||
        onM >= (passed.get(joint) ?? Infinity) ||
        joint.to === start
      )
        continue;
      passed.set(joint, onM);
      ways.set(joint.to, Math.min(onM, ways.get(joint.to) ?? Infinity));
      waiting.push({ body: joint.to, at: joint.at, wayM: onM });
    }
  }
  return ways;
}

/** The bodies joined to one, directly or through slivers. */
export function joinedTo(body: Body): Body[] {
  const found = new Set([body]);
  for (const step of found) if (step === body || step.isSliver) for (const { to } of step.joints) found.add(to);
  return [...found].filter((other) => other !== body && !other.isSliver);
}
