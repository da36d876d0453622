import FlatQueue from 'flatqueue';
import { POINT_M } from '../geometry/tolerances.ts';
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
  /** The station at which the way left the first body. */
  readonly outset: Vec3;
  readonly body: Body;
  readonly station: Vec3;
  readonly wayM: number;
  readonly hasEntered: boolean;
  /** The one that was taken at the same body before it. */
  earlier: Step | undefined;
}

const RECENT_EXITS = 4000;

/** Measures the shortest way between two places of a network, along its centre lines, by Dijkstra's method. */
export class Routes {
  // The check takes one body after another, so only the ways from the last one are worth keeping.
  private start: Body | null = null;
  private unopened: readonly Exit[] = [];
  private readonly waiting = new FlatQueue<Step>();
  /** The latest step that was taken at each body. */
  private arrivals = new Map<Body, Step>();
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
    const outset = start.stationOf(from.at);
    const goal = end.stationOf(to.at);
    for (const exit of exits)
      if (exit.to === end && distance(outset, exit.here) + distance(exit.there, goal) < limitM) return true;

    if (this.start !== start) {
      this.start = start;
      this.unopened = exits;
      this.waiting.clear();
      this.arrivals = new Map();
    }
    this.openExitsNear(outset, limitM);
    if (isAnyShorter(this.arrivals.get(end), outset, goal, limitM, true)) return true;
    while ((this.waiting.peekValue() ?? Infinity) < limitM) {
      const step = this.waiting.pop();
      if (step && this.take(step) && step.body === end && lengthVia(step, outset, goal) < limitM) return true;
    }
    return false;
  }

  /** A long main has hundreds, and is asked about a few places. */
  private openExitsNear(outset: Vec3, limitM: number): void {
    const isNear = ({ here }: Exit) => distance(outset, here) < limitM;
    if (!this.unopened.some(isNear)) return;
    for (const { to, here, there, entersContainer } of this.unopened.filter(isNear)) {
      const step = { outset: here, body: to, station: there, wayM: 0, hasEntered: entersContainer, earlier: undefined };
      this.waiting.push(step, 0);
    }
    this.unopened = this.unopened.filter((exit) => !isNear(exit));
  }

  /** False if an earlier one serves as well. In a bundle every length touches many, and most ways into one are no use. */
  private take(step: Step): boolean {
    const { arrivals } = this;
    const { outset, body, station, wayM, hasEntered } = step;
    step.earlier = arrivals.get(body);
    if (isAnyShorter(step.earlier, outset, station, wayM + POINT_M, hasEntered)) return false;
    arrivals.set(body, step);
    for (const { to, here, there, entersContainer, leavesContainer } of this.exitsOf(body)) {
      // Having entered a container, a way never leaves along another line: two lines in one trench are no network.
      if (to === this.start || (hasEntered && leavesContainer)) continue;
      const onM = wayM + distance(station, here);
      const isIn = hasEntered || entersContainer;
      if (!isAnyShorter(arrivals.get(to), outset, there, onM + POINT_M, isIn))
        this.waiting.push({ outset, body: to, station: there, wayM: onM, hasEntered: isIn, earlier: undefined }, onM);
    }
    return true;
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
}

/** From a station of the first body to one of the step's. */
const lengthVia = (step: Step, from: Vec3, to: Vec3): number =>
  distance(from, step.outset) + step.wayM + distance(step.station, to);

function isAnyShorter(
  latest: Step | undefined,
  from: Vec3,
  to: Vec3,
  limitM: number,
  mayHaveEntered: boolean,
): boolean {
  for (let step = latest; step; step = step.earlier)
    if ((mayHaveEntered || !step.hasEntered) && lengthVia(step, from, to) < limitM) return true;
  return false;
}

/** The bodies joined to one, directly or through slivers. */
export function joinedTo(body: Body): Body[] {
  const found = new Set([body]);
  for (const step of found) if (step === body || step.isSliver) for (const { to } of step.joints) found.add(to);
  return [...found].filter((other) => other !== body && !other.isSliver);
}
