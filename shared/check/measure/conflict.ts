import {
  approachOf,
  fractionAlong,
  lengthOf,
  nearestOn,
  outerRadiusOf,
  pointOn,
  type Segment,
  stretchOf,
} from '../../geometry/axis.ts';
import { boundsGap, boundsOf, boundsOfShape, centreOf, paddedBox } from '../../geometry/bounds.ts';
import { clustersOf } from '../../geometry/clusters.ts';
import { dice } from '../../geometry/dice.ts';
import type { Gap } from '../../geometry/gap.ts';
import { contactBetween, planGapBetween } from '../../geometry/gap.ts';
import { nearestOnShapes } from '../../geometry/near-point.ts';
import { isInsideAny } from '../../geometry/rays.ts';
import type { Bounds, Shape, Straight } from '../../geometry/shape.ts';
import { soleStraight } from '../../geometry/shape.ts';
import { shapesNear } from '../../geometry/shape-pairs.ts';
import { POINT_M } from '../../geometry/tolerances.ts';
import { distance, type Vec3 } from '../../geometry/vector.ts';
import { ONE_PLACE_M, OTHER_PLACE_M, PLACE_CELL_M, ZONE_STEP_M } from '../../model/thresholds.ts';
import type { Body, Stretch } from '../../network/body.ts';
import type { Spot } from '../../network/routes.ts';
import type { Requirement } from '../../rules/figures.ts';
import type { Span } from '../../site/spans.ts';
import { append, sampleSpans } from '../../site/spans.ts';
import { extentOf, type Verdict } from '../verdict.ts';
import { nearSpan } from './near-span.ts';

/** One thing that is asked of a pair, and how to measure it. */
export interface Demand {
  /** `whole` is for what cannot be cut into places: cover, a duplicate, a line that its container may not hold. */
  readonly kind: 'overlap' | 'horizontal' | 'vertical' | 'access' | 'whole';
  /** Parts further apart than this meet it. */
  readonly reachM: number;
  readonly inPlan: boolean;
  /** It finds a crossing whose gap cannot be told. */
  readonly lacksLevel?: boolean;
  readonly requirement?: Requirement;
  readonly measure: (a: Stretch, b: Stretch) => Verdict | null;
}

/** A point of each side, facing each other. On a run it lies on the centre line. */
export interface Place {
  readonly a: Spot;
  readonly b: Spot;
}

/** The places that an excuse covers. */
export interface Zone {
  readonly covers: (place: Place) => boolean;
  /** Points at which to look for it, where it may be shorter than a step. */
  readonly about?: readonly Vec3[];
}

/** All of the conflict that an excuse was asked about. */
export const ALL_OF_IT: Zone = { covers: () => true };

/** Two stretches that may fail a demand. It is measured when asked, and can be cut where a zone ends. */
export class Conflict {
  /** The side that is cut: a run if there is one, and a line before its container. */
  private readonly lead: Stretch;
  private readonly other: Stretch;
  private readonly run: Straight | null;
  private near: [number, number] | null | undefined;
  private touching: Gap | null | undefined;
  private measured: Verdict | null | undefined;
  private divided: { readonly zone: Zone; readonly portions: Portion[] } | undefined;
  /** The conflict that knows where the two come near: this one, or an earlier one with a like demand. */
  private readonly first: Conflict;

  constructor(
    readonly a: Stretch,
    readonly b: Stretch,
    readonly demand: Demand,
    earlier?: Conflict,
  ) {
    this.first = earlier?.a === a && earlier.b === b && reachAlike(earlier.demand, demand) ? earlier : this;
    this.lead = leads(b.body, a.body) ? b : a;
    this.other = this.lead === a ? b : a;
    this.run = this.lead.body.straight && soleStraight(this.lead.shapes);
  }

  static of(verdict: Verdict): Conflict {
    const demand = { kind: 'whole', reachM: Infinity, inPlan: false, measure: () => verdict } as const;
    return new Conflict(wholeOf(verdict.a), wholeOf(verdict.b), demand);
  }

  /** Quicker than measuring, and never false where that would find something. */
  get isPossible(): boolean {
    const { kind, reachM, inPlan } = this.demand;
    if (kind === 'whole') return true;
    if (boundsGap(this.a.bounds, this.b.bounds, inPlan) > reachM) return false;
    const a = soleStraight(this.a.shapes);
    const b = soleStraight(this.b.shapes);
    if (a && b && approachOf(a, b, inPlan).distanceM > reachM + outerRadiusOf(a) + outerRadiusOf(b)) return false;
    if (kind === 'overlap') return true;
    return (inPlan ? contactBetween(this.lead.shapes, this.other.shapes, reachM, true) : this.contact) !== null;
  }

  /** Whether all that it could find lies at the place of a verdict. It takes no measuring. */
  liesWhollyAt(verdict: Verdict): boolean {
    const { a, b, run, demand } = this;
    if (demand.inPlan) return false;
    const isWithin = (point: Vec3, radiusM = 0) =>
      approachOf({ from: point, to: point }, extentOf(verdict)).distanceM + radiusM < OTHER_PLACE_M;
    if (run) return (this.span(run) ?? []).every((fraction) => isWithin(pointOn(run, fraction)));
    return [a, b].some(({ bounds }) =>
      isWithin(centreOf(bounds), distance(bounds.min, bounds.max) / 2 + demand.reachM),
    );
  }

  /** Any two points within reach of each other, the lead's first. */
  private get contact(): Gap | null {
    const { lead, other, demand, first } = this;
    if (first.touching === undefined)
      first.touching = (demand.inPlan ? planGapBetween : contactBetween)(lead.shapes, other.shapes, demand.reachM);
    return first.touching;
  }

  /** At its worst place. */
  get verdict(): Verdict | null {
    if (this.measured === undefined) {
      const { a, b, run, demand } = this;
      const verdict = demand.measure(a, b);
      const span = verdict && run && demand.kind !== 'whole' ? this.span(run) : null;
      const settings = verdict?.a === a.body ? ([a.setting, b.setting] as const) : ([b.setting, a.setting] as const);
      // Of a whole run, the first setting says nothing of the place.
      const isLocated = demand.kind !== 'overlap' && demand.kind !== 'whole';
      const extent = run && span ? { from: pointOn(run, span[0]), to: pointOn(run, span[1]) } : verdict?.extent;
      this.measured = verdict && Object.assign(verdict, { settings: isLocated ? settings : undefined, extent });
    }
    return this.measured;
  }

  dividedBy(zone: Zone): { inside: Conflict[]; outside: Conflict[] } {
    if (zone.covers === ALL_OF_IT.covers) return { inside: [this], outside: [] };
    const portions = this.portionsIn(zone);
    const those = (isCovered: boolean) => {
      const own = portions.filter((portion) => portion.isCovered === isCovered);
      if (own.length === 0) return [];
      if (own.length === portions.length) return [this];
      return this.run ? own.map(({ shapes }) => this.cutTo(shapes)) : [this.cutTo(own.flatMap(({ shapes }) => shapes))];
    };
    const outside = those(false);
    // A near stretch this short is one place, and its gap is the least, not the one at the zone's edge.
    const isOnePlace = this.demand.kind !== 'overlap' && !this.isLong(ONE_PLACE_M);
    if (isOnePlace && outside.some(({ verdict }) => verdict)) return { inside: [], outside: [this] };
    return { inside: those(true), outside };
  }

  /** One for each place, where the two sides fail at places that lie well apart. */
  verdicts(): Verdict[] {
    const worst = this.verdict;
    // Two convex solids are near each other at one place only.
    if (!worst || this.demand.kind === 'whole' || (soleStraight(this.lead.shapes) && soleStraight(this.other.shapes)))
      return worst ? [worst] : [];
    if (!this.isLong(OTHER_PLACE_M)) return [worst];
    const places = this.run ? this.nearLengths(this.run) : this.nearClusters();
    const found = places.flatMap(({ shapes, extent }) => {
      const verdict = places.length > 1 ? this.cutTo(shapes).verdict : worst;
      return verdict ? { ...verdict, extent } : [];
    });
    return found.length > 1 ? found : [{ ...worst, extent: found[0]?.extent ?? worst.extent }];
  }

  private span(run: Straight): [number, number] | null {
    const { first, other, demand } = this;
    if (first.near === undefined) first.near = nearSpan(run, other, demand.reachM, demand.inPlan);
    return first.near;
  }

  private portionsIn(zone: Zone): Portion[] {
    const { first, run } = this;
    if (first.divided?.zone === zone) return first.divided.portions;
    const portions = run ? this.lengthsIn(zone, run) : this.cellsIn(zone);
    first.divided ??= { zone, portions };
    return portions;
  }

  private cutTo(shapes: readonly Shape[]): Conflict {
    const cut = { ...this.lead, shapes, bounds: boundsOf(shapes) };
    return this.lead === this.a ? new Conflict(cut, this.b, this.demand) : new Conflict(this.a, cut, this.demand);
  }

  /** `facing` is the point of the other side, where it is known. */
  private placeAt(at: Vec3, facing?: Vec3): Place {
    const own = { body: this.lead.body, at };
    const across = new FacingSpot(this.other, at, this.demand, facing);
    return this.lead === this.a ? { a: own, b: across } : { a: across, b: own };
  }

  private lengthsIn({ covers, about = [] }: Zone, run: Straight): Portion[] {
    const [start, end] = this.span(run) ?? [0, 0];
    const between = about.map((point) => fractionAlong(run, point)).filter((at) => at > start && at < end);
    const stations = [start, ...between.sort((p, q) => p - q), end];
    const spans: Span<boolean>[] = [];
    stations.slice(1).forEach((next, i) => {
      for (const span of sampleSpans(run, [stations[i], next], ZONE_STEP_M, (point) => covers(this.placeAt(point))))
        append(spans, span.start, span.end, span.value);
    });
    // The first and the last run on to the ends, so that a depth is not cut short.
    return spans.map(({ start: from, end: to, value }, i) => ({
      isCovered: value,
      shapes: [stretchOf(run, i === 0 ? 0 : from, i === spans.length - 1 ? 1 : to)],
    }));
  }

  private cellsIn({ covers }: Zone): Portion[] {
    const isOverlap = this.demand.kind === 'overlap';
    const portionOf = (cell: Conflict): Portion[] => {
      const point = isOverlap ? cell.verdict?.link[0] : cell.contact?.onA;
      const place = point && this.placeAt(point, isOverlap ? point : cell.contact?.onB);
      return place ? [{ shapes: cell.lead.shapes, isCovered: covers(place) }] : [];
    };
    const cells = this.isLong(ONE_PLACE_M) && (!isOverlap || this.verdict) ? this.nearCells() : [];
    const portions = cells.flatMap((cell) => portionOf(this.cutTo([cell])));
    return portions.length > 0 ? portions : portionOf(this);
  }

  /** Whether the room in which the two sides may fail spans more than this. */
  private isLong(lengthM: number): boolean {
    const span = this.run && this.span(this.run);
    if (this.run && span) return (span[1] - span[0]) * lengthOf(this.run) > lengthM;
    const [own, others] = [this.lead.bounds, this.other.bounds];
    const { reachM } = this.demand;
    const sharedM = (k: number) =>
      Math.min(own.max[k], others.max[k] + reachM) - Math.max(own.min[k], others.min[k] - reachM);
    return Math.max(sharedM(0), sharedM(1), sharedM(2)) > lengthM;
  }

  private isNear(shape: Shape): boolean {
    const { other, demand } = this;
    const reachM = Math.max(demand.reachM, POINT_M);
    if (demand.inPlan) return contactBetween([shape], other.shapes, reachM, true) !== null;
    return (
      contactBetween([shape], other.shapes, reachM) !== null ||
      isInsideAny(other.shapes, centreOf(boundsOfShape(shape)))
    );
  }

  private nearCells(): Shape[] {
    const { lead, other, demand } = this;
    const isWanted = (cell: Bounds) => shapesNear(other.shapes, cell, demand.reachM, demand.inPlan).length > 0;
    return dice(lead.shapes, PLACE_CELL_M, isWanted).filter((cell) => this.isNear(cell));
  }

  private nearClusters(): NearPlace[] {
    const clusters = clustersOf(this.nearCells(), (cell) => paddedBox(boundsOfShape(cell), OTHER_PLACE_M / 2));
    return clusters.map((shapes) => ({ shapes }));
  }

  /** The run, cut in the middle of each long stretch that stands clear. */
  private nearLengths(run: Straight): NearPlace[] {
    const [start, end] = this.span(run) ?? [0, 0];
    const lengthM = lengthOf(run);
    const near: { from: number; to: number }[] = [];
    const visit = (from: number, to: number): void => {
      if (!this.isNear(stretchOf(run, from, to))) return;
      if ((to - from) * lengthM > ZONE_STEP_M) {
        visit(from, (from + to) / 2);
        visit((from + to) / 2, to);
        return;
      }
      const last = near.at(-1);
      if (last && (from - last.to) * lengthM < OTHER_PLACE_M) last.to = to;
      else near.push({ from, to });
    };
    visit(start, end);
    const cuts = [0, ...near.slice(1).map(({ from }, i) => (near[i].to + from) / 2), 1];
    return near.map(({ from, to }, i) => ({
      shapes: [stretchOf(run, cuts[i], cuts[i + 1])],
      extent: { from: pointOn(run, from), to: pointOn(run, to) },
    }));
  }
}

interface NearPlace {
  readonly shapes: readonly Shape[];
  /** Of a run, only what comes near. The other side's box may reach much further, and would hide the next place. */
  readonly extent?: Segment;
}

interface Portion {
  readonly shapes: readonly Shape[];
  readonly isCovered: boolean;
}

/** So the two figures of one clearance do. */
const reachAlike = (one: Demand, other: Demand): boolean =>
  one.kind === 'horizontal' && other.kind === 'vertical' && one.reachM === other.reachM && one.inPlan === other.inPlan;

/** A body as one stretch, in whatever settings and containers it lies. */
export const wholeOf = (body: Body): Stretch =>
  body.stretches.length === 1
    ? body.stretches[0]
    : { body, shapes: body.shapes, bounds: body.bounds, setting: null, holder: null };

/** It goes by the bodies alone, so that the result does not depend on their order. */
function leads(body: Body, other: Body): boolean {
  if (!body.straight !== !other.straight) return body.straight !== null;
  if (body.isService !== other.isService) return body.isService;
  if (body.isContainer !== other.isContainer) return other.isContainer;
  return body.straight && other.straight
    ? lengthOf(body.straight) < lengthOf(other.straight) - POINT_M
    : body.extentM > other.extentM + POINT_M;
}

/** The point of a stretch that faces a point of the other side. Many zones never ask, and on a mesh it takes a search. */
class FacingSpot implements Spot {
  readonly body: Body;

  constructor(
    private readonly stretch: Stretch,
    private readonly point: Vec3,
    private readonly demand: Demand,
    private found: Vec3 | null | undefined,
  ) {
    this.body = stretch.body;
  }

  get at(): Vec3 {
    const { body, shapes, bounds } = this.stretch;
    const run = body.straight && soleStraight(shapes);
    if (run) return nearestOn(run, this.point);
    if (this.demand.kind === 'overlap') return this.found ?? this.point;
    this.found ??= body.extentM <= ONE_PLACE_M ? centreOf(bounds) : nearestOnShapes(shapes, this.point);
    return this.found ?? this.point;
  }
}
