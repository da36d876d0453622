import { MAX_ELEMENTS, MAX_NESTING } from '../../limits.ts';
import { NESTS_TOO_DEEP, Refusal, TOO_MANY_ELEMENTS } from './damage.ts';
import { type DgnRecord, type Drawing, TYPE } from './drawing.ts';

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
