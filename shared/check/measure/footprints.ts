import { cached, leastBy } from '../../collections.ts';
import { axisOf, lengthOf, nearestOn, stretchOf } from '../../geometry/axis.ts';
import { contactBetween, type Gap, planGapBetween } from '../../geometry/gap.ts';
import { inflate } from '../../geometry/inflate.ts';
import { planDirectionAt } from '../../geometry/plan-direction.ts';
import { isStraight, type Shape } from '../../geometry/shape.ts';
import { shapesNear } from '../../geometry/shape-pairs.ts';
import { LOOSE_ANGLE_RAD, POINT_M, SAME_SURFACE_M } from '../../geometry/tolerances.ts';
import { addScaled, lineAngleRad, planDirection, planDistance, subtract, type Vec3 } from '../../geometry/vector.ts';
import { ALONG_RAD, CROSSING_RAD, TRACK_SPAN_M } from '../../model/thresholds.ts';
import type { Body, Stretch } from '../../network/body.ts';
import type { Spot } from '../../network/routes.ts';
import type { Assembly } from '../../site/assemble.ts';
import { isRiser } from '../../site/directions.ts';
import { isRail, isWholeTrack } from '../../site/swept-gauge.ts';
import { wholeOf } from './conflict.ts';

/** Footprints that overlap by less than this only touch, as those of two ducts side by side do. */
const GRAZE_M = SAME_SURFACE_M / 4;

/** How two stretches lie, seen from above. */
export interface PlanLayout {
  readonly plan: Gap;
  readonly overlaps: boolean;
  /** `along` is parallel, and `shallow` too near that for a crossing. Any thing with no direction lies `across`. */
  readonly course: Course;
  /** Both are pipes, or one is a track, kerb or trench. */
  readonly areLines: boolean;
}

export type Course = 'along' | 'shallow' | 'across';

/** A rail, kerb, trench or channel. A sleeper lies across its track, so it is none. */
export const isLinear = (body: Body): boolean => isRail(body) || body.traits.footprint === 'linear';

export class Footprints {
  private readonly mates = new Map<Body, Body[]>();
  private readonly crossings = new Map<string, Map<number, readonly Vec3[]>>();
  private last: { a: Stretch; b: Stretch; withinM: number; layout: PlanLayout | null } | null = null;

  constructor(private readonly site: Assembly) {}

  /** Null where the footprints are further apart than `withinM`. */
  layoutOf(a: Stretch, b: Stretch, withinM: number): PlanLayout | null {
    // Each figure of a pair, and then its excuse, asks the same.
    if (this.last?.a !== a || this.last.b !== b || this.last.withinM !== withinM)
      this.last = { a, b, withinM, layout: this.findLayout(a, b, withinM) };
    return this.last.layout;
  }

  private findLayout(a: Stretch, b: Stretch, withinM: number): PlanLayout | null {
    const plan = planGapBetween(a.shapes, b.shapes, Math.max(withinM, POINT_M));
    if (!plan) return null;
    const overlaps = plan.distanceM <= POINT_M ? !merelyTouch(a.shapes, b.shapes) : this.isBetweenRails(b.body, plan);
    const course = this.courseAt({ body: a.body, at: plan.onA }, { body: b.body, at: plan.onB }, !overlaps);
    const areLines = (a.body.kind === 'pipe' && b.body.kind === 'pipe') || isLinear(a.body) || isLinear(b.body);
    return { plan, overlaps, course, areLines };
  }

  /** A curved thing may cross a run at one place and lie along it at another. */
  courseAt(a: Spot, b: Spot, areApart: boolean): Course {
    const wayA = this.directionAt(a.body, a.at);
    if (!wayA) return 'across';
    const wayB = this.directionAt(b.body, b.at);
    const alongRad = isLinear(a.body) || isLinear(b.body) ? ALONG_RAD : LOOSE_ANGLE_RAD;
    if (!isRiser(wayA) && wayB && !isRiser(wayB)) {
      const angleRad = lineAngleRad(planDirection(wayA), planDirection(wayB));
      return angleRad <= alongRad + POINT_M ? 'along' : angleRad < CROSSING_RAD - POINT_M ? 'shallow' : 'across';
    }
    // A run passes along the face of a footing when the link stands square to it.
    const isAlongFace =
      !isRiser(wayA) &&
      b.body.kind === 'obstacle' &&
      areApart &&
      planDistance(a.at, b.at) > POINT_M &&
      lineAngleRad(planDirection(wayA), planDirection(subtract(b.at, a.at))) >= Math.PI / 2 - alongRad;
    const areRisers = wayB !== null && lineAngleRad(wayA, wayB) <= LOOSE_ANGLE_RAD;
    return isAlongFace || areRisers ? 'along' : 'across';
  }

  /** The crossings that a walk along both networks comes to, through pairs that are near and lie across each other. */
  crossingsAhead(a: Body, b: Body, horizontalM: number, inPlan: boolean): readonly Vec3[] {
    const answers = cached(this.crossings, `${inPlan} ${horizontalM}`, () => new Map<number, readonly Vec3[]>());
    const keyOf = (p: Body, q: Body) => p.index * this.site.bodies.length + q.index;
    const known = answers.get(keyOf(a, b));
    if (known) return known;

    const seen = new Set([keyOf(a, b)]);
    const walked = [[a, b]];
    const crossings: Vec3[] = [];
    const tryPair = (p: Body, q: Body): void => {
      if (p === q || seen.has(keyOf(p, q)) || p.isJoinedTo(q)) return;
      seen.add(keyOf(p, q));
      const layout = this.findLayout(wholeOf(p), wholeOf(q), horizontalM);
      if (!layout || (layout.course !== 'across' && !p.isSliver && !q.isSliver)) return;
      if (layout.overlaps && this.isCrossing(p, q)) crossings.push(layout.plan.onA);
      else if (inPlan || contactBetween(p.shapes, q.shapes, horizontalM)) walked.push([p, q]);
    };
    // The stretch that asks may end at a sleeve, inside which its own run crosses.
    const isCut = a.stretches.length > 1 || b.stretches.length > 1;
    const whole = isCut ? this.findLayout(wholeOf(a), wholeOf(b), horizontalM) : null;
    if (whole?.overlaps && whole.course === 'across' && this.isCrossing(a, b)) crossings.push(whole.plan.onA);
    for (const [p, q] of walked) {
      for (const next of this.onwardFrom(p)) tryPair(next, q);
      for (const next of this.onwardFrom(q)) tryPair(p, next);
    }
    for (const [p, q] of walked) answers.set(keyOf(p, q), crossings);
    return crossings;
  }

  /** The other rails, or lengths of kerb, that make one thing with this. */
  matesOf(body: Body): Body[] {
    return cached(this.mates, body, () =>
      this.site.index
        .near(body, TRACK_SPAN_M, 1)
        .filter(
          (other) => other !== body && isLinear(other) && other.classification.service === body.classification.service,
        ),
    );
  }

  /** A valve that juts out over a parallel line does not make the two lines cross. */
  private isCrossing(p: Body, q: Body): boolean {
    const isThrough = (body: Body) =>
      body.kind !== 'fitting' || body.form === 'bend' || body.isContainer || body.form === null;
    return isThrough(p) && isThrough(q);
  }

  private onwardFrom(body: Body): Body[] {
    const joined = body.joints.map(({ to }) => to);
    return isLinear(body) && !body.isService ? this.matesOf(body) : joined;
  }

  /** The way that a run, rail or kerb goes near a point. */
  directionAt(body: Body, point: Vec3): Vec3 | null {
    if (body.straight) return axisOf(body.straight);
    if (!isLinear(body)) return body.kind === 'fitting' ? null : planDirectionAt(body.shapes, point, 0.5);
    // A drawn curve is a row of short bands, each of which knows its own way.
    const bands = body.flat
      ? shapesNear(body.shapes, { min: point, max: point }, SAME_SURFACE_M, true).filter(isStraight)
      : [];
    if (bands.length > 0) return axisOf(leastBy(bands, (band) => planDistance(nearestOn(band, point), point)));
    // One kerb stone may be as wide as it is long.
    return (
      planDirectionAt(body.shapes, point) ??
      planDirectionAt(
        [body, ...this.matesOf(body)].flatMap(({ shapes }) => shapes),
        point,
      )
    );
  }

  /** A track's footprint spans its rails: beyond the run, as seen from this rail, lies the other. */
  private isBetweenRails(rail: Body, { distanceM, onA, onB }: Gap): boolean {
    if (distanceM >= TRACK_SPAN_M || !isRail(rail) || isWholeTrack(rail)) return false;
    const away = planDirection(subtract(onA, onB));
    const along = this.directionAt(rail, onB);
    if (along && lineAngleRad(along, away) < Math.PI / 4) return false;
    const probe: Shape = {
      type: 'cylinder',
      from: onA,
      to: addScaled(onA, away, TRACK_SPAN_M - distanceM),
      radiusM: 0,
    };
    return [rail, ...this.matesOf(rail)].some(({ shapes }) => planGapBetween([probe], shapes, POINT_M));
  }
}

function merelyTouch(a: readonly Shape[], b: readonly Shape[]): boolean {
  const [own, others] = a.length === 1 && a[0].type !== 'mesh' ? [a[0], b] : [b[0], a];
  if (own.type === 'mesh' || (others === a && b.length > 1)) return false;
  const trim = Math.min(0.25, GRAZE_M / lengthOf(own));
  return planGapBetween([inflate(stretchOf(own, trim, 1 - trim), -GRAZE_M)], others, POINT_M) === null;
}
