import { MAX_ELEMENTS, MAX_NESTING } from '../../limits.ts';
import type { Spend } from '../cad/point-budget.ts';
import { isOutOfBounds, NESTS_TOO_DEEP, Refusal, TOO_MANY_ELEMENTS } from './damage.ts';
import { type DgnRecord, type Drawing, isThing, type Tracer, TYPE } from './drawing.ts';
import { bodyOf, placingCost } from './primitives.ts';

interface Tally {
  readonly records: number;
  readonly depth: number;
}

const ONE: Tally = { records: 1, depth: 0 };

/** A few shared cells that place one another multiply past any memory. Counting first makes the refusal quick. */
export function refuseIfTooLarge({ records, definitions, cellName }: Drawing): void {
  const tallies = new Map<DgnRecord, Tally>();

  const tallyOfAll = (siblings: Iterable<DgnRecord>, depth: number): Tally => {
    if (depth > MAX_NESTING) throw new Refusal(NESTS_TOO_DEEP);
    const sum = { records: 0, depth: 0 };
    for (const record of siblings) {
      const tally = tallyOf(record, depth + 1);
      sum.records += tally.records;
      sum.depth = Math.max(sum.depth, tally.depth);
    }
    if (sum.records > MAX_ELEMENTS) throw new Refusal(TOO_MANY_ELEMENTS);
    if (sum.depth > MAX_NESTING) throw new Refusal(NESTS_TOO_DEEP);
    return { records: sum.records, depth: sum.depth + 1 };
  };

  const tallyOf = (record: DgnRecord, depth: number): Tally => {
    if (record.type === TYPE.tag) return { records: 0, depth: 0 };
    if (record.type === TYPE.cell) return tallyOfAll(record.children, depth);
    const definition = record.type === TYPE.sharedCell && definitions.get(cellName(record).toLowerCase())?.record;
    if (!definition) return ONE;
    if (!tallies.has(definition)) {
      // Where a definition holds itself, that placing becomes one unchecked element.
      tallies.set(definition, ONE);
      tallies.set(definition, tallyOfAll(definition.children, depth));
    }
    return tallies.get(definition) ?? ONE;
  };
  if (definitions.size > 0) tallyOfAll(records, 0);
}

const HOLDERS: readonly number[] = [TYPE.cell, TYPE.complexChain, TYPE.complexShape];

/** Spends what reading the drawing would, with each body forgotten as soon as it is made. */
export function countPoints({ records, definitions, cellName, fieldsIn, storage, is3d }: Drawing, spend: Spend): void {
  const tracer: Tracer = { fields: fieldsIn(storage), spend };
  const definitionCosts = new Map<DgnRecord, number>();

  /** Of placing a copy of the records. */
  const costOfAll = (siblings: Iterable<DgnRecord>): number => {
    let sum = 0;
    for (const record of siblings) {
      try {
        if (isThing(record)) sum += costOf(record);
      } catch (error) {
        if (!isOutOfBounds(error)) throw error;
      }
    }
    return sum;
  };

  const costOf = (record: DgnRecord): number => {
    if (HOLDERS.includes(record.type)) return costOfAll(record.children);
    if (record.type !== TYPE.sharedCell) return placingCost(bodyOf(record, [], is3d, tracer) ?? { shapes: [] });
    const definition = definitions.get(cellName(record).toLowerCase())?.record;
    if (!definition) return 0;
    if (!definitionCosts.has(definition)) {
      definitionCosts.set(definition, 0);
      definitionCosts.set(definition, costOfAll(definition.children));
    }
    const cost = definitionCosts.get(definition) ?? 0;
    spend(cost);
    return cost;
  };
  costOfAll(records);
}
