import { JOINT_M } from '../geometry/tolerances.ts';
import { distance, type Vec3 } from '../geometry/vector.ts';
import { RecentCache } from '../recent-cache.ts';
import type { Body, Passage, Trust } from './body.ts';

/** A point of a body. */
export interface Spot {
  readonly body: Body;
  readonly at: Vec3;
}

/** A passage, with its place on each of its two bodies as `Body.stationOf` gives it. */
interface Exit {
  readonly to: Body;
  readonly here: Vec3;
  readonly there: Vec3;
  readonly entersContainer: boolean;
  readonly leavesContainer: boolean;
}

/** One end of a way that has been walked. */
interface Step {
  readonly body: Body;
  readonly station: Vec3;
  readonly wayM: number;
  readonly hasEntered: boolean;
  /** The one that came to the same body before it. */
  readonly earlier: Step | undefined;
}

/** The ways that lead on from one exit of a body, as far as they have been followed. */
interface Walk {
  readonly limitM: number;
  /** The latest at each body. */
  readonly arrivals: Map<Body, Step>;
  readonly steps: Step[];
  taken: number;
}

/** Searching this much further than asked lets one search serve the next place along a run. */
const SPARE_RATIO = 1.5;
const RECENT_EXITS = 4000;

/** Measures the way between two places of a network, along its centre lines. */
export class Routes {
  private start: Body | null = null;
  /** For each exit of `start`. */
  private walks: (Walk | undefined)[] = [];
  private readonly exits = new RecentCache<Body, readonly Exit[]>(RECENT_EXITS, ({ length }) => length + 1);

  constructor(
    private readonly leastTrust: Trust,
    /** Whether a way may also lead out of a container along a line, and then into another. */
    private readonly usesInlets = false,
  ) {}

  isWithin(from: Spot, to: Spot, limitM: number): boolean {
    const start = from.body;
    const end = to.body;
    if (!this.usesInlets && start.network !== end.network) return false;
    const exits = this.exitsOf(start);
    if (exits.length === 0) return false;
    // The check takes one body after another, so only the walks from the last one are worth keeping.
    if (this.start !== start) {
      this.start = start;
      this.walks = exits.map(() => undefined);
    }
    const outset = start.stationOf(from.at);
    const goal = end.stationOf(to.at);
    for (const exit of exits)
      if (exit.to === end && distance(exit.there, goal) < limitM - distance(outset, exit.here)) return true;

    // Most places are a few joints apart, so all the ways are followed a little, and then further.
    for (let steps = 0, isOpen = true; isOpen; steps = 2 * steps + 1) {
      isOpen = false;
      for (let i = 0; i < exits.length; i++) {
        const leftM = limitM - distance(outset, exits[i].here);
        if (!(leftM > 0)) continue;
        let walk = this.walks[i];
        if (!walk || walk.limitM < leftM) walk = this.walks[i] = walkBeyond(exits[i], leftM * SPARE_RATIO);
        else if (steps > 0 && walk.taken === walk.steps.length) continue;
        this.advance(walk, steps);
        if (shortestVia(walk.arrivals.get(end), goal) < leftM) return true;
        isOpen ||= walk.taken < walk.steps.length;
      }
    }
    return false;
  }

  private exitsOf(body: Body): readonly Exit[] {
    return this.exits.get(body) ?? this.exits.keep(body, this.listExits(body));
  }

  private listExits(body: Body): Exit[] {
    const exits: Exit[] = [];
    const add = ({ to, at }: Passage, isInlet: boolean) => {
      const entersContainer = this.usesInlets && body.holders.includes(to);
      const leavesContainer = isInlet && !entersContainer;
      exits.push({ to, here: body.stationOf(at), there: to.stationOf(at), entersContainer, leavesContainer });
    };
    for (const joint of body.joints) if (joint.trust >= this.leastTrust) add(joint, false);
    if (this.usesInlets) for (const inlet of body.inlets) add(inlet, true);
    return exits;
  }

  private advance(walk: Walk, count: number): void {
    const { limitM, arrivals, steps } = walk;
    for (const end = walk.taken + count; walk.taken < end && walk.taken < steps.length; walk.taken++) {
      const { body, station, wayM, hasEntered } = steps[walk.taken];
      for (const { to, here, there, entersContainer, leavesContainer } of this.exitsOf(body)) {
        // Having entered a container, a way never leaves along another line: two lines in one trench are no network.
        if (to === this.start || (hasEntered && leavesContainer)) continue;
        const onM = wayM + distance(station, here);
        if (onM >= limitM) continue;
        const earlier = arrivals.get(to);
        // In a bundle every length touches many, and most ways into one are no shorter than some other.
        if (shortestVia(earlier, there) <= onM + JOINT_M) continue;
        const step = { body: to, station: there, wayM: onM, hasEntered: hasEntered || entersContainer, earlier };
        arrivals.set(to, step);
        steps.push(step);
      }
    }
  }
}

function walkBeyond({ to, there, entersContainer }: Exit, limitM: number): Walk {
  const first = { body: to, station: there, wayM: 0, hasEntered: entersContainer, earlier: undefined };
  return { limitM, arrivals: new Map<Body, Step>().set(to, first), steps: [first], taken: 0 };
}

/** The shortest way to a station of a body, through any of the steps that came to that body. */
function shortestVia(latest: Step | undefined, station: Vec3): number {
  let shortestM = Infinity;
  for (let step = latest; step; step = step.earlier) {
    const wayM = step.wayM + distance(step.station, station);
    if (wayM < shortestM) shortestM = wayM;
  }
  return shortestM;
}

/** The bodies joined to one, directly or through slivers. */
export function joinedTo(body: Body): Body[] {
  const found = new Set([body]);
  for (const step of found) if (step === body || step.isSliver) for (const { to } of step.joints) found.add(to);
  return [...found].filter((other) => other !== body && !other.isSliver);
}
