import type { CheckOptions } from '../api/check-options.ts';
import { boundsGap } from '../geometry/bounds.ts';
import { gapBetween, planGapBetween } from '../geometry/gap.ts';
import { soleStraight } from '../geometry/shape.ts';
import type { Part } from '../model/part.ts';
import { NO_FIGURE_NEAR_M } from '../model/thresholds.ts';
import type { Body, Stretch } from '../network/body.ts';
import { TRUST } from '../network/body.ts';
import { Routes } from '../network/routes.ts';
import type { Direction, Standards } from '../rules/rule.ts';
import type { Assembly } from '../site/assemble.ts';
import type { Text } from '../text.ts';
import { Excuser, Outcome } from './excuses/excuser.ts';
import { sharePassage } from './excuses/held.ts';
import { isAtOwnPoint, isPlainCorner, JOINT } from './excuses/joint.ts';
import { neighbourZone } from './excuses/neighbours.ts';
import { OrderCheck } from './laying/order.ts';
import { Protections } from './laying/protections.ts';
import { SlopeCheck } from './laying/slopes.ts';
import { TrackCheck } from './laying/tracks.ts';
import { AccessCheck } from './measure/access.ts';
import { candidatesNear } from './measure/candidates.ts';
import type { Terms } from './measure/clearance.ts';
import { horizontalDemand, layoutOfCrossing, verticalDemand } from './measure/clearance.ts';
import type { Demand } from './measure/conflict.ts';
import { Conflict, wholeOf } from './measure/conflict.ts';
import { CoverCheck } from './measure/cover.ts';
import { Footprints } from './measure/footprints.ts';
import { HeadroomCheck } from './measure/headroom.ts';
import { inPlanOnly, lacksLevel, lacksLevelAt, meetInPlan, unknownLevelDemand } from './measure/in-plan.ts';
import { MissingFigures } from './measure/missing-figures.ts';
import { holdingVerdict, NO_OVERLAP } from './measure/overlap.ts';
import { beneathDemand, floorlessOver, standingDemand } from './measure/structures.ts';
import { isBuried, Rulebook } from './rulebook.ts';
import type { Verdict } from './verdict.ts';
import { areAtOnePlace, bySeverity } from './verdict.ts';

/** Puts each demand to a routed body and those around it: measures first, and then asks for excuses. */
export class PairJudge {
  readonly missingFigures = new MissingFigures();
  readonly rulebook: Rulebook;
  readonly access: AccessCheck;
  readonly cover: CoverCheck;
  readonly slopes: SlopeCheck;
  readonly protections: Protections;
  private readonly order: OrderCheck;
  private readonly tracks: TrackCheck;
  private readonly headroom: HeadroomCheck;
  private readonly footprints: Footprints;
  private readonly excuser: Excuser;
  private readonly routes = new Routes(TRUST.guessed, true);
  private readonly hasFlatParts: boolean;
  private readonly originals: ReadonlyMap<Part, Part>;

  constructor(
    private readonly site: Assembly,
    standards: Standards,
    options: CheckOptions,
    private readonly listsAll = false,
  ) {
    this.rulebook = new Rulebook(site, standards);
    this.access = new AccessCheck(site.taxonomy, options.access);
    this.cover = new CoverCheck(site, this.rulebook, this.missingFigures);
    this.footprints = new Footprints(site);
    const { laying } = standards;
    this.slopes = new SlopeCheck(site, laying?.slopes);
    this.order = new OrderCheck(site.taxonomy, this.footprints, laying?.orders);
    this.tracks = new TrackCheck(site, this.rulebook, this.footprints, laying?.tracks);
    this.headroom = new HeadroomCheck(site, this.rulebook, this.footprints);
    this.protections = new Protections(site, this.rulebook, laying?.protections, options.protections);
    this.excuser = new Excuser({ site, options, footprints: this.footprints, protections: this.protections }, listsAll);
    this.hasFlatParts = site.parts.some(({ flat }) => flat);
    this.originals = new Map(site.duplicates.map(({ copy, kept }) => [copy, kept]));
  }

  /** Every body that could give a finding with `a`. */
  candidatesFor(a: Body): readonly Body[] {
    if (!a.isService) return candidatesNear(this.site.index, a, 0, false);
    const inPlan =
      this.hasFlatParts ||
      a.stretches.some(isBuried) ||
      this.rulebook.booksOf(a).some(({ measuresInPlan }) => measuresInPlan);
    const nearM = this.rulebook.hasFigureForAnyPair(a) ? 0 : NO_FIGURE_NEAR_M;
    return candidatesNear(this.site.index, a, Math.max(this.rulebook.reachOf(a), this.access.reachM, nearM), inPlan);
  }

  /** Why two bodies are asked nothing of each other, or null if they are compared. `a` is routed. */
  whyNotCompared(a: Body, b: Body): Text | null {
    if (!a.isService && b.traits.footprint !== 'standing') return NEITHER_IS_A_PIPE;
    const isCopy = (body: Body, other: Body) =>
      body.parts.every((part) => other.parts.some((own) => own === this.originals.get(part)));
    return this.originals.size > 0 && (isCopy(a, b) || isCopy(b, a)) ? ARE_COPIES : null;
  }

  judge(a: Body, b: Body): Outcome {
    const outcome = new Outcome();
    if (this.whyNotCompared(a, b)) return outcome;
    if (!this.listsAll && (isPlainCorner(a, b, this.site) || isAtOwnPoint(a, b, this.site))) {
      outcome.counted = JOINT;
      return outcome;
    }
    for (const verdict of [this.holdingVerdict(a, b), this.holdingVerdict(b, a)])
      if (verdict) this.excuser.settle(Conflict.of(verdict), outcome);
    // Most neighbours in a corridor lie at other levels, and cannot overlap.
    if (
      (b.kind === 'keepout' ? !a.flat || b.flat : !a.flat && !b.flat) &&
      boundsGap(a.bounds, b.bounds) <= NO_OVERLAP.reachM
    )
      this.addWhereFree(outcome, [new Conflict(wholeOf(a), wholeOf(b), NO_OVERLAP)]);

    // Two convex solids that clash are near each other nowhere else.
    const isSettled = outcome.findings.length > 0 && soleStraight(a.shapes) && soleStraight(b.shapes);
    if (!hasDistances(a, b) || isSettled) return outcome;
    const conflicts = (a.flat || b.flat ? [] : this.access.demandsOf(a, b)).map(
      (demand) => new Conflict(wholeOf(a), wholeOf(b), demand),
    );
    for (const ofA of a.stretches) {
      for (const ofB of b.stretches) {
        for (const demand of this.figuresFor(ofA, ofB))
          conflicts.push(new Conflict(ofA, ofB, demand, conflicts.at(-1)));
        const height = this.headroom.demandOverTrack(ofA, ofB);
        if (height) conflicts.push(new Conflict(ofA, ofB, height));
      }
    }
    // A place has one finding, so a distance beside a clash would be measured in vain.
    const isHidden = (conflict: Conflict) => outcome.findings.some((clash) => conflict.liesWhollyAt(clash));
    if (!conflicts.every(isHidden)) this.addWhereFree(outcome, conflicts);
    this.addLaying(outcome, a, b);
    return outcome;
  }

  /** What a body is asked by the ground, and by buildings that it passes beneath without coming under any part. */
  judgeAlone(a: Body): Outcome {
    const outcome = new Outcome();
    if (!a.isService || a.isSliver) return outcome;
    const line = a.stretches.find(isBuried);
    for (const { beneath, part } of line ? floorlessOver(line, this.site.beneath.get(a) ?? []) : []) {
      const { set, figures } = this.rulebook.termsFor(beneath, wholeOf(part));
      if (figures.horizontal)
        this.excuser.settle(new Conflict(beneath, wholeOf(part), beneathDemand(set, figures.horizontal)), outcome);
    }
    for (const verdict of [...this.cover.judge(a), ...this.headroom.overRoads(a), ...this.slopes.judge(a)])
      this.excuser.settle(Conflict.of(verdict), outcome);
    return outcome;
  }

  /** For a verdict that was found by other means. */
  settle(verdict: Verdict): Outcome {
    const outcome = new Outcome();
    this.excuser.settle(Conflict.of(verdict), outcome);
    return outcome;
  }

  /** More room would not mend these, so they stand beside a distance. Only a clash, or any finding over advice, hides one. */
  private addLaying(outcome: Outcome, a: Body, b: Body): void {
    for (const verdict of b.isService ? this.order.judge(a, b) : this.tracks.judge(a, b)) {
      const hides = (other: Verdict) =>
        (other.kind === 'hard' || (verdict.kind === 'order' && verdict.isAdvice)) && areAtOnePlace(verdict, other);
      if (!outcome.findings.some(hides)) this.excuser.settle(Conflict.of(verdict), outcome);
    }
  }

  /** A place has one finding: an overlap before a distance, and lying along before crossing. */
  private addWhereFree(outcome: Outcome, conflicts: readonly Conflict[]): void {
    if (conflicts.length === 0) return;
    const added = new Outcome();
    for (const conflict of conflicts) this.excuser.settle(conflict, added);
    outcome.counted ??= added.counted;
    // So it is at most crossings, which meet their vertical figure.
    if (added.findings.length + outcome.findings.length === 0) {
      outcome.excused.push(...added.excused);
      return;
    }
    const isFreeOf = (others: readonly Verdict[]) => (verdict: Verdict) =>
      !others.some((other) => areAtOnePlace(verdict, other));
    const isVertical = ({ direction }: Verdict) => direction === 'vertical';
    const along = added.findings.filter(({ direction }) => direction === 'horizontal');
    const fresh = added.findings.filter((verdict) => !isVertical(verdict) || isFreeOf(along)(verdict));
    const earlier = [...outcome.findings];
    for (const verdict of fresh.filter(isFreeOf(earlier)).sort(bySeverity)) {
      if (verdict.kind !== 'clearance' || isFreeOf(outcome.findings)(verdict)) outcome.findings.push(verdict);
    }
    const isOwnPlace = (verdict: Verdict) => verdict.kind !== 'clearance' || isFreeOf(outcome.findings)(verdict);
    outcome.excused.push(...added.excused.filter(isOwnPlace));
  }

  private holdingVerdict(content: Body, container: Body): Verdict | null {
    const holding =
      container.isContainer && this.site.holdings.get(content)?.find((own) => own.container === container);
    return holding ? holdingVerdict(holding) : null;
  }

  private figuresFor(a: Stretch, b: Stretch): Demand[] {
    const isFlat = a.body.flat !== null || b.body.flat !== null;
    if (isFlat && !meetInPlan(a, b)) return [];
    let terms = isFlat ? inPlanOnly(this.rulebook.termsFor(a, b)) : this.rulebook.termsFor(a, b);
    let { horizontal, vertical } = terms.figures;
    if (horizontal && isBuried(a) && this.site.buildingOf.has(b.body)) return [standingDemand(terms.set, horizontal)];
    if (!horizontal || !vertical) {
      // A plan's kerb or wall has no depth to keep a distance from.
      if (!horizontal || b.body.isService || !b.body.flat) this.noteMissingFigure(a, b, terms);
      terms = this.rulebook.withAdvice(terms, a, b);
      if (isFlat) terms = inPlanOnly(terms);
      ({ horizontal, vertical } = terms.figures);
    }
    const demands: Demand[] = [];
    if (horizontal?.metres) demands.push(horizontalDemand(terms, horizontal, this.footprints));
    if (lacksLevelAt(a, b, this.site.surroundings.ground)) {
      if (vertical || b.body.isService || !b.body.flat) demands.push(unknownLevelDemand(terms, this.footprints));
    } else if (vertical?.metres) demands.push(verticalDemand(terms, vertical, b.body, this.footprints));
    return demands;
  }

  private noteMissingFigure(a: Stretch, b: Stretch, terms: Terms): void {
    const { horizontal, vertical } = terms.figures;
    const [first, second] = [a, b].map(({ body }) => body.classification.category).sort();
    const direction = horizontal ? ('vertical' as const) : vertical ? ('horizontal' as const) : null;
    const pair = { a: first, b: second, set: terms.set.name, ...(direction && { direction }) };
    if (this.missingFigures.has(pair) || !sharePassage(a, b, this.site)) return;
    const near = (lacksLevel(a.body, b.body) ? planGapBetween : gapBetween)(a.shapes, b.shapes, NO_FIGURE_NEAR_M);
    if (!near) return;
    const place = { a: { body: a.body, at: near.onA }, b: { body: b.body, at: near.onB } };
    if (neighbourZone(this.routes)?.covers(place)) return;
    if (!direction || direction === this.directionNeeded(a, b, terms)) this.missingFigures.add(pair);
  }

  /** The figure for how two stretches lie. */
  directionNeeded(a: Stretch, b: Stretch, terms: Terms): Direction {
    const crossing = layoutOfCrossing(a, b, terms, this.footprints);
    const isStanding = isBuried(a) && this.site.buildingOf.has(b.body);
    const isAlong = !crossing || (terms.barsStacking && crossing.areLines && crossing.course !== 'across');
    return isStanding || isAlong ? 'horizontal' : 'vertical';
  }
}

export const hasDistances = (a: Body, b: Body): boolean =>
  a.isService && b.kind !== 'keepout' && b.traits.hasFigures && !a.isSliver && !b.isSliver;

export const NEITHER_IS_A_PIPE: Text = {
  en: 'Neither is a pipe or a fitting, and obstacles are not checked against each other.',
  zh: '两者都不是管线或管件，障碍物之间不做检查。',
};
const ARE_COPIES: Text = {
  en: 'One is a copy of the other, which is a finding of its own.',
  zh: '其中一个是另一个的重复构件，已单独列为问题。',
};
