import { cached, groupBy } from '../collections.ts';
import type { Classification } from '../model/part.ts';
import { ANY_CATEGORY, type Category, type Direction, type Figure, type Rule, type RuleSet } from './rule.ts';
import { Taxonomy } from './taxonomy.ts';

export interface Requirement extends Figure {
  readonly set: RuleSet;
  readonly rule: Rule;
  /** It rests on a subclass that the model does not state. */
  readonly isAssumed: boolean;
  /** Those subclasses. */
  readonly assumed: readonly Pick<Category, 'id' | 'name'>[];
}

export type Figures = Readonly<Record<Direction, Requirement | null>>;

interface Match {
  readonly rule: Rule;
  /** The row's categories, in the order of the pair. */
  readonly pair: readonly [string, string];
  readonly assumed: readonly string[];
}

const books = new WeakMap<RuleSet, FigureBook>();

/** Chooses the figures of one rule set for pairs of classifications, and remembers them. */
export class FigureBook {
  private readonly rows: ReadonlyMap<string, readonly Omit<Match, 'assumed'>[]>;
  private readonly known = new Map<Classification, Map<Classification, Figures>>();
  private readonly categories = new Map<Classification, Map<string, boolean>>();

  /** One book for a set and a site, however often the site is checked. */
  static of(set: RuleSet, taxonomy: Taxonomy): FigureBook {
    const known = books.get(set);
    const book = known?.taxonomy === taxonomy ? known : new FigureBook(set, taxonomy);
    books.set(set, book);
    return book;
  }

  private constructor(
    readonly set: RuleSet,
    private readonly taxonomy: Taxonomy,
  ) {
    const bothWays = set.rules.flatMap((rule) => [
      { rule, pair: [rule.categoryA, rule.categoryB] as const },
      { rule, pair: [rule.categoryB, rule.categoryA] as const },
    ]);
    this.rows = groupBy(bothWays, ({ pair }) => pair[0]);
  }

  forPair(a: Classification, b: Classification): Figures {
    return (
      this.known.get(a)?.get(b) ??
      cached(
        cached(this.known, a, () => new Map()),
        b,
        () => this.choose(a, b),
      )
    );
  }

  private choose(a: Classification, b: Classification): Figures {
    const [ofA, ofB] = [a, b].map((own) => cached(this.categories, own, () => this.categoriesOf(own)));
    const matches = this.match(ofA, ofB);
    // A subclass that no row of this pair names is judged as its facet's default.
    const named = new Set(matches.flatMap(({ pair }) => pair));
    const withDefaults = (classification: Classification, plain: Map<string, boolean>) => {
      const unnamed = classification.subclasses.filter(
        (id) => !this.taxonomy.lineage(id).some((step) => named.has(step) && this.taxonomy.get(step)?.facet),
      );
      const defaults = unnamed.flatMap((id) => this.taxonomy.defaultBeside(id) ?? []);
      if (defaults.length === 0) return plain;
      return this.categoriesOf({ ...classification, assumed: [...classification.assumed, ...defaults] });
    };
    const figureFor = (direction: Direction) =>
      this.strictest(matches, direction) ??
      this.strictest(this.match(withDefaults(a, ofA), withDefaults(b, ofB)), direction);
    return { horizontal: figureFor('horizontal'), vertical: figureFor('vertical') };
  }

  /** Every category that a row may name for it, and whether that is assumed. */
  private categoriesOf({ service, subclasses, assumed }: Classification): Map<string, boolean> {
    const entries = (ids: readonly string[], isAssumed: boolean) =>
      ids.flatMap((id) => this.taxonomy.lineage(id)).map((id) => [id, isAssumed] as const);
    return new Map([
      ...entries(assumed, true),
      ...entries([ANY_CATEGORY, ...subclasses, ...(service ? [service] : [])], false),
    ]);
  }

  private match(ofA: Map<string, boolean>, ofB: Map<string, boolean>): Match[] {
    const matches: Match[] = [];
    ofA.forEach((isAAssumed, a) => {
      for (const { rule, pair } of this.rows.get(a) ?? []) {
        if (ofB.has(pair[1]))
          matches.push({ rule, pair, assumed: pair.filter((id, side) => (side ? ofB.get(id) : isAAssumed)) });
      }
    });
    return matches;
  }

  private strictest(matches: readonly Match[], direction: Direction): Requirement | null {
    const stating = matches.filter(({ rule }) => rule[direction]);
    const isWithin = (id: string, general: string) => general === ANY_CATEGORY || this.taxonomy.isWithin(id, general);
    const refines = ({ pair: special }: Match, { pair: general }: Match) =>
      isWithin(special[0], general[0]) &&
      isWithin(special[1], general[1]) &&
      (special[0] !== general[0] || special[1] !== general[1]);
    const left = stating.filter((match) => !stating.some((other) => refines(other, match)));
    const { set } = this;
    const requirementOf = ({ rule, assumed: ids }: Match) => {
      const assumed = [...new Set(ids)].map((id) => ({ id, name: this.taxonomy.get(id)?.name ?? { en: id, zh: id } }));
      return rule[direction] && { ...rule[direction], set, rule, isAssumed: assumed.length > 0, assumed };
    };
    return largest(left.map(requirementOf));
  }
}

export const largestOf = (all: readonly Figures[]): Figures => ({
  horizontal: largest(all.map((figures) => figures.horizontal)),
  vertical: largest(all.map((figures) => figures.vertical)),
});

function largest(requirements: readonly (Requirement | null)[]): Requirement | null {
  const stated = requirements.filter((requirement) => requirement !== null);
  return stated.sort((a, b) => b.metres - a.metres || Number(a.isAssumed) - Number(b.isAssumed))[0] ?? null;
}

/** The figures that a set gives for two categories, with the usual subclasses assumed. */
export function queryFigures(categories: readonly Category[], set: RuleSet, idA: string, idB: string): Figures {
  const taxonomy = new Taxonomy(categories, [set]);
  return FigureBook.of(set, taxonomy).forPair(taxonomy.classify(idA, [], 'name'), taxonomy.classify(idB, [], 'name'));
}
