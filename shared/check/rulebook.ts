import { cached } from '../collections.ts';
import type { Classification, Form } from '../model/part.ts';
import type { Body, Stretch } from '../network/body.ts';
import { FigureBook, type Figures, type Requirement } from '../rules/figures.ts';
import { ANY_CATEGORY, type RuleSet, type Setting, type Standards } from '../rules/rule.ts';
import { FigureStack } from '../rules/stack.ts';
import { UNCLASSIFIED } from '../rules/taxonomy.ts';
import type { Assembly } from '../site/assemble.ts';
import { isRail } from '../site/swept-gauge.ts';
import type { Terms } from './measure/clearance.ts';
import { isLinear } from './measure/footprints.ts';

/** How a cable or a heating main is laid, once it is known to run in a container. */
const LAYINGS: Partial<Record<Form, readonly string[]>> = {
  sleeve: ['power_duct', 'telecom_duct'],
  conduit: ['power_duct', 'telecom_duct'],
  trench: ['power_trench', 'telecom_duct', 'heat_trench'],
};

const NOTHING_KNOWN = [UNCLASSIFIED];

/** Which set and which categories judge each pair of a site. */
export class Rulebook {
  readonly books: Readonly<Record<Setting, FigureStack>>;
  private readonly advice: Figures | null;
  private readonly hasOverheadSets: boolean;
  private readonly standingFor = new Map<Body, readonly Classification[]>();
  private readonly alone = new Map<Classification, readonly Classification[]>();
  private readonly present: readonly Classification[];
  private readonly reaches = new Map<FigureStack, Map<Classification, number>>();
  private readonly reachesToOverhead = new Map<Classification, number>();

  constructor(
    private readonly site: Assembly,
    standards: Standards,
  ) {
    const bookOf = (setting: Setting) => new FigureStack(standards, setting, site.taxonomy);
    this.books = { buried: bookOf('buried'), indoor: bookOf('indoor'), overhead: bookOf('overhead') };
    const { sets, stacked, advice } = standards;
    this.advice = advice ? FigureBook.of(advice, site.taxonomy).forPair(UNCLASSIFIED, UNCLASSIFIED) : null;
    this.hasOverheadSets = sets.overhead.name !== sets.buried.name || stacked?.overhead !== undefined;
    const present = new Set<Classification>();
    for (const body of site.bodies) for (const classification of this.classesOf(body)) present.add(classification);
    for (const classification of [...present]) present.add(this.belowFoundation(classification));
    this.present = [...present];
  }

  /** Its own classification and, toward everything outside a container, those of its contents. */
  classesOf(body: Body): readonly Classification[] {
    const { classification, contents, sharedWith } = body;
    if (contents.length + sharedWith.length === 0)
      return this.alone.get(classification) ?? cached(this.alone, classification, () => [classification]);
    return cached(this.standingFor, body, () => {
      const laying = (body.form && LAYINGS[body.form]) ?? [];
      const held = body.contents.filter((content) => content.kind === 'pipe' || body.form === 'manhole');
      return [
        ...new Set([
          body.classification,
          ...sharedWith,
          ...held.map(({ classification }) => this.site.taxonomy.refine(classification, laying)),
        ]),
      ];
    });
  }

  private belowFoundation(classification: Classification): Classification {
    return classification.service === 'building'
      ? this.site.taxonomy.refine(classification, ['building_pipe_deeper'])
      : classification;
  }

  /** An obstacle has no setting of its own: a buried run is held to its figures wherever it stands. */
  bookFor(a: Stretch, b: Stretch): FigureStack {
    if (a.holder && b.holder) return this.books.indoor;
    if (b.setting === null || a.setting === b.setting) return this.books[a.setting ?? 'buried'];
    return this.books[a.setting === 'indoor' || b.setting === 'indoor' ? 'indoor' : 'overhead'];
  }

  /** `a` is a service. */
  termsFor(a: Stretch, b: Stretch): Terms {
    const book = this.bookFor(a, b);
    const own = this.classesOf(a.body);
    const figures = book.between(own, this.classesFacing(a, b.body, book.set));
    // A height over a track is a demand of its own, and asks nothing of a cable that passes beneath the rails.
    const isHeight = book === this.books.overhead && this.hasOverheadSets && this.heightOver(a, b.body) !== null;
    const vertical = isHeight ? book.between(own, NOTHING_KNOWN).vertical : figures.vertical;
    return termsOf(a, b, book.set, isHeight ? { ...figures, vertical } : figures);
  }

  /** The least height of a line over the top of a rail, if a set has one. */
  heightOver({ body }: Stretch, rail: Body): Requirement | null {
    return isRail(rail) ? this.headroom(body, rail.classification) : null;
  }

  /** A row for any pair is a gap, and no height. */
  headroom(line: Body, beneath: Classification): Requirement | null {
    const { vertical } = this.books.overhead.between(this.classesOf(line), [beneath]);
    const namesIt = (id: string) => id !== ANY_CATEGORY && this.site.taxonomy.fits(beneath, id);
    return vertical && (namesIt(vertical.rule.categoryA) || namesIt(vertical.rule.categoryB)) ? vertical : null;
  }

  /** The same terms, with advice in place of a figure that two buried lines lack. */
  withAdvice(terms: Terms, a: Stretch, b: Stretch): Terms {
    const isLine = (stretch: Stretch) => isBuried(stretch) && stretch.body.kind === 'pipe';
    if (!this.advice || !isLine(a) || !isLine(b)) return terms;
    const { horizontal, vertical } = terms.figures;
    const [one, other] = [a.body.classification.service, b.body.classification.service];
    // A standard that spaces the crossings of one service, and no more, lets its pipes share a trench.
    if (!this.site.taxonomy.conflict(one, other) && (horizontal || vertical)) return terms;
    return termsOf(a, b, terms.set, {
      horizontal: horizontal ?? this.advice.horizontal,
      vertical: vertical ?? this.advice.vertical,
    });
  }

  private classesFacing(line: Stretch, body: Body, { measure }: RuleSet): readonly Classification[] {
    const building = this.site.buildingOf.get(body);
    if (!building) return this.classesOf(body);
    // A buried line's distance from a building means nothing for one inside it, whatever set was chosen.
    if (measure === 'plan' && line.setting === 'indoor') return NOTHING_KNOWN;
    return line.bounds.min[2] < building.bounds.min[2]
      ? [this.belowFoundation(body.classification)]
      : this.classesOf(body);
  }

  /** The books that may judge a body. */
  booksOf({ stretches }: Body): FigureStack[] {
    const { buried, indoor, overhead } = this.books;
    return stretches.some(({ setting }) => (setting ?? 'buried') === 'buried')
      ? [buried, indoor, overhead]
      : [indoor, overhead];
  }

  hasFigureForAnyPair(body: Body): boolean {
    return this.booksOf(body).every((book) => {
      const { horizontal, vertical } = book.between(NOTHING_KNOWN, NOTHING_KNOWN);
      return horizontal !== null && vertical !== null;
    });
  }

  /** The largest figure that a body has against anything on the site. */
  reachOf(body: Body): number {
    const { advice, books, site } = this;
    let reachM = advice && body.stretches.some(isBuried) ? largestFigureOf(advice) : 0;
    const isOverhead = body.stretches.some(({ setting }) => setting === 'overhead');
    for (const book of this.booksOf(body)) {
      // What is not overhead itself meets the overhead figures only against a line that is.
      const facesLines = book === books.overhead && !isOverhead;
      const known = facesLines ? this.reachesToOverhead : cached(this.reaches, book, () => new Map());
      for (const own of this.classesOf(body)) {
        const ownM = cached(known, own, () => {
          const isFaced = ({ service }: Classification) =>
            !facesLines || site.taxonomy.traitsByTree(service, null).footprint !== 'track';
          return largestFigureOf(book.between([own], this.present.filter(isFaced)));
        });
        reachM = Math.max(reachM, ownM);
      }
    }
    return reachM;
  }
}

const largestFigureOf = ({ horizontal, vertical }: Figures): number =>
  Math.max(horizontal?.metres ?? 0, vertical?.metres ?? 0);

function termsOf(a: Stretch, b: Stretch, usual: RuleSet, figures: Figures): Terms {
  const set = figures.horizontal?.set ?? usual;
  const isOnGround = isBuried(a) && (b.setting ?? 'buried') === 'buried' && (isLinear(a.body) || isLinear(b.body));
  return { set, figures, barsStacking: set.measure === 'plan' || isOnGround };
}

/** In the ground itself, and not in a container there. */
export const isBuried = ({ setting, holder }: Stretch): boolean => setting === 'buried' && !holder;
