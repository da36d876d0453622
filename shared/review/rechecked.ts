import type { CheckOptions } from '../api/check-options.ts';
import type { CheckResult, Finding, Side } from '../api/result.ts';
import { groupBy } from '../collections.ts';
import { boundsOf, holdsPoint } from '../geometry/bounds.ts';
import type { Bounds } from '../geometry/shape.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { namePattern } from '../model/name-pattern.ts';
import type { Part } from '../model/part.ts';
import { isGlobalId, placeOf } from './match-findings.ts';

/** A file of another name stands for a missing one where it has the same layer within this distance. */
const SUCCESSOR_REACH_M = 10;

export interface Coverage {
  readonly parts: readonly Part[];
  readonly unchecked: CheckResult['unchecked'];
  readonly options: CheckOptions;
}

const reaches = (box: Bounds, point: Vec3) => holdsPoint(box, point, SUCCESSOR_REACH_M);

/** Ground or a keep-out volume is checked only as such, and a part that has lost its category has no figure. */
function isJudgedAs(side: Side, { kind, classification, isContainer }: Part): boolean {
  if ([kind, side.kind].some((one) => one === 'ground' || one === 'keepout')) return kind === side.kind;
  // A sleeve has the category of what it holds.
  return side.category === null || classification.category !== null || isContainer;
}

/** Tells whether a finding that has gone was looked for. One that was not must never pass as resolved. */
export class Recheck {
  #index: { byId: Map<string, Part[]>; byLayer: Map<string, Part[]> } | undefined;
  readonly #passesFilter: (a: Side, b: Side) => boolean;

  constructor(private readonly coverage: Coverage) {
    const [isOne, isOther] = [coverage.options.layers, coverage.options.against].map((patterns) => {
      const tests = patterns?.map(namePattern) ?? [];
      return ({ layer, system }: Side) =>
        tests.length === 0 || tests.some((fits) => fits(layer) || fits(system ?? layer));
    });
    this.#passesFilter = (a, b) => (isOne(a) && isOther(b)) || (isOne(b) && isOther(a));
  }

  readonly holds = (id: string): boolean => this.#parts().byId.has(id);

  /** `modelsThen` names the models of the run that last saw the finding. */
  covers(finding: Finding, modelsThen: ReadonlySet<string>): boolean {
    const { a, b, tags } = finding;
    if (tags.includes('access') && !this.coverage.options.access?.length) return false;
    const place = placeOf(finding);
    return (
      this.#passesFilter(a, b) &&
      [a, b].every((side) => !this.#isUnchecked(side, place) && this.#isPresent(side, place, modelsThen))
    );
  }

  #isUnchecked({ model, ids, layer }: Side, place: Vec3): boolean {
    const isStillPart = this.#parts()
      .byId.get(ids[0])
      ?.some((part) => part.model.name === model);
    return this.coverage.unchecked.some((entry) => {
      if (entry.id === ids[0] && (entry.model === model || isGlobalId(entry.id))) return true;
      // After a new export the part may be among the unchecked under another id.
      return (
        !isStillPart && entry.layer === layer && (entry.range ? reaches(entry.range, place) : entry.model === model)
      );
    });
  }

  #isPresent(side: Side, place: Vec3, modelsThen: ReadonlySet<string>): boolean {
    const isJudgedAlike = (part: Part) => isJudgedAs(side, part);
    const { byId, byLayer } = this.#parts();
    const same =
      byId.get(side.ids[0])?.filter(({ model }) => model.name === side.model || isGlobalId(side.ids[0])) ?? [];
    if (same.some((part) => part.element.layer === side.layer || isGlobalId(side.ids[0])))
      return same.some(isJudgedAlike);
    return (byLayer.get(side.layer) ?? []).some(
      (part) =>
        isJudgedAlike(part) &&
        (part.model.name === side.model || (!modelsThen.has(part.model.name) && reaches(boundsOf(part.shapes), place))),
    );
  }

  /** Made on first need: a run in which nothing has changed needs none. */
  #parts() {
    const { parts } = this.coverage;
    this.#index ??= {
      byId: groupBy(parts, ({ element }) => element.id),
      byLayer: groupBy(parts, ({ element }) => element.layer),
    };
    return this.#index;
  }
}
