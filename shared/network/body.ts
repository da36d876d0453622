import { fractionAlong, lengthOf, outerRadiusOf } from '../geometry/axis.ts';
import { boundsOf } from '../geometry/bounds.ts';
import { tubeWidthOf } from '../geometry/crossing-meshes.ts';
import type { Bounds, Shape, Straight } from '../geometry/shape.ts';
import { soleStraight } from '../geometry/shape.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { distance, subtract } from '../geometry/vector.ts';
import type { Classification, FlatLevel, Form, Part, PartKind } from '../model/part.ts';
import type { State } from '../model/state.ts';
import type { Setting } from '../rules/rule.ts';
import type { Traits } from '../rules/traits.ts';

/** What shows that two bodies are connected. */
export type JointEvidence =
  /** The file connects them, by ports or by a survey point that they share. */
  | 'ports'
  | 'ends'
  /** An end stops on the other's side. */
  | 'side'
  /** Two lines of one layer and system pass through one point. */
  | 'cross'
  | 'touch';

/** How far a joint can be trusted. `likely` is for ends of a like size that meet, where a service is unknown. */
export const TRUST = { guessed: 0, likely: 1, plain: 2, stated: 3 } as const;
export type Trust = (typeof TRUST)[keyof typeof TRUST];

/** A way from one body into another. */
export interface Passage {
  readonly to: Body;
  readonly at: Vec3;
}

/** A node of a network. Each of its two bodies has it. */
export interface Joint extends Passage {
  readonly evidence: JointEvidence;
  readonly trust: Trust;
}

/** A body, or a length of it, that lies in one setting and in one container or none. */
export interface Stretch {
  readonly body: Body;
  readonly shapes: readonly Shape[];
  readonly bounds: Bounds;
  /** Null for an obstacle, and for a plain solid. */
  readonly setting: Setting | null;
  /** The innermost container. */
  readonly holder: Body | null;
}

const NONE: readonly never[] = [];

/** What the check compares: a straight run of pipe, or any other part whole. The site's stages fill it in. */
export class Body {
  /** Its place in the site's `bodies`. */
  index = 0;
  readonly kind: PartKind;
  readonly form: Form | null;
  readonly traits: Traits;
  /** It holds lines, and stands for them. */
  readonly isContainer: boolean;
  readonly state: State;
  readonly flat: FlatLevel | null;
  readonly bounds: Bounds;
  /** Set for a run. */
  readonly straight: Straight | null;
  /** A fitting may take what its own names do not tell from the pipes that it joins. */
  classification: Classification;
  /** The first body of the curved pipe that this is a step of. */
  curve: Body | null = null;
  /** Too short to have a direction: it is checked for overlaps only. */
  isSliver = false;
  joints: Joint[] = [];
  /** Where it enters its containers, and where its contents enter it. */
  inlets: readonly Passage[] = NONE;
  /** The index of one body of its network. */
  network = 0;
  stretches: readonly Stretch[] = NONE;
  holders: readonly Body[] = NONE;
  contents: readonly Body[] = NONE;
  /** The other trades that list it as theirs. */
  sharedWith: readonly Classification[] = NONE;
  private knownWidthM: number | null = null;

  constructor(
    /** For a run, in order along it. */
    readonly parts: readonly Part[],
    readonly shapes: readonly Shape[],
    /** For a merged run, the fractions of its length where one part gives way to the next. */
    readonly cuts: readonly number[] = NONE,
  ) {
    const [{ kind, form, traits, isContainer, state, flat, classification }] = parts;
    this.kind = kind;
    this.form = form;
    this.traits = traits;
    this.state = state;
    this.flat = flat;
    this.isContainer = isContainer && traits.canHold && !flat;
    this.classification = classification;
    this.bounds = boundsOf(shapes);
    this.straight = kind === 'pipe' ? soleStraight(shapes) : null;
  }

  /** A pipe or a fitting, or a container, which stands for what it holds. */
  get isService(): boolean {
    return this.kind === 'pipe' || this.kind === 'fitting' || (this.kind === 'obstacle' && this.isContainer);
  }

  /** One side of every finding is a service or, like a culvert, is laid along a route. */
  get isRouted(): boolean {
    return this.isService || (this.kind === 'obstacle' && this.traits.isLaid);
  }

  /** Across its section. For a meshed pipe or a trench, that of the tube with the same area and extent. */
  get widthM(): number {
    this.knownWidthM ??= this.findWidthM();
    return this.knownWidthM;
  }

  private findWidthM(): number {
    const tube = soleStraight(this.shapes);
    if (tube && (this.kind === 'pipe' || lengthOf(tube) > 2 * outerRadiusOf(tube))) return 2 * outerRadiusOf(tube);
    if (this.kind !== 'fitting') return tubeWidthOf(this.shapes);
    // Neither the length of a valve nor the thickness of a cap.
    const [, middleM] = subtract(this.bounds.max, this.bounds.min).toSorted((a, b) => a - b);
    return middleM;
  }

  get extentM(): number {
    return distance(this.bounds.min, this.bounds.max);
  }

  /** Two stations lie as far apart as the way between their places: along a run's centre line, or else straight. */
  stationOf(place: Vec3): Vec3 {
    const run = this.straight;
    return run ? [fractionAlong(run, place) * lengthOf(run), 0, 0] : place;
  }

  isJoinedTo(other: Body): boolean {
    const [fewer, more] = this.joints.length <= other.joints.length ? [this, other] : [other, this];
    return fewer.joints.some(({ to }) => to === more);
  }

  /** How many of the cuts lie before a fraction of the run's length. */
  cutsBefore(fraction: number): number {
    let [low, high] = [0, this.cuts.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.cuts[middle] < fraction) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  partNearest(point: Vec3): Part {
    return this.parts[this.straight ? this.cutsBefore(fractionAlong(this.straight, point)) : 0];
  }
}
