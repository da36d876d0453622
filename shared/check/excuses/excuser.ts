import { groupBy } from '../../collections.ts';
import type { Conflict } from '../measure/conflict.ts';
import { copyOf, type ExcusedVerdict, type Verdict } from '../verdict.ts';
import type { Circumstances, Excuse } from './excuse.ts';
import { EXCUSES } from './table.ts';

/** What became of some conflicts. */
export class Outcome {
  findings: Verdict[] = [];
  excused: ExcusedVerdict[] = [];
  /** The first excuse that is only counted, if one was needed. */
  counted: Excuse | null = null;
}

/** Takes from a conflict what each excuse covers, in the table's order. The rest is a finding. */
export class Excuser {
  private readonly excuses: readonly { readonly excuse: Excuse; readonly zoneOf: ReturnType<Excuse['prepare']> }[];
  private readonly overruled: ReadonlyMap<string, readonly (readonly [string, string])[]>;

  constructor(
    circumstances: Circumstances,
    /** Whether to measure and list what is otherwise only counted. */
    private readonly listsAll = false,
  ) {
    this.excuses = EXCUSES.map((excuse) => ({ excuse, zoneOf: excuse.prepare(circumstances) }));
    const pairs = circumstances.options.overruled ?? [];
    this.overruled = groupBy(
      pairs.flatMap(([a, b]) => [[a, b] as const, [b, a] as const]),
      ([first]) => first,
    );
  }

  settle(conflict: Conflict, outcome: Outcome): void {
    if (conflict.isPossible) this.settleFrom(0, conflict, outcome);
  }

  private settleFrom(first: number, conflict: Conflict, outcome: Outcome): void {
    for (let row = first; row < this.excuses.length; row++) {
      const { excuse, zoneOf } = this.excuses[row];
      // Most conflicts are plain joints and neighbours, which need no exact measuring. All others do.
      if (excuse.isListed && !conflict.verdict) return;
      const zone = zoneOf(conflict);
      if (!zone) continue;
      const { inside, outside } = conflict.dividedBy(zone);
      if (inside.length === 0) continue;
      if (!excuse.isListed) outcome.counted ??= excuse;
      const grounds = { reason: excuse.reason, why: zone.why ?? excuse.why };
      for (const verdict of excuse.isListed || this.listsAll ? inside.flatMap((part) => part.verdicts()) : []) {
        if (excuse.isListed && this.isOverruled(verdict))
          outcome.findings.push({ ...verdict, tags: [...(verdict.tags ?? []), 'overruled'] });
        else outcome.excused.push(Object.assign(copyOf(verdict), { excuse: grounds }));
      }
      for (const rest of outside) this.settleFrom(row + 1, rest, outcome);
      return;
    }
    outcome.findings.push(...conflict.verdicts());
  }

  private isOverruled({ a, b }: Verdict): boolean {
    return (
      this.overruled.size > 0 &&
      a.parts.some(({ element }) =>
        this.overruled.get(element.id)?.some(([, id]) => b.parts.some((part) => part.element.id === id)),
      )
    );
  }
}
