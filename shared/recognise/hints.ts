import { cached } from '../collections.ts';
import type { Form } from '../model/part.ts';
import type { State } from '../model/state.ts';
import type { Taxonomy } from '../rules/taxonomy.ts';
import { type Code, createCodeReader } from './codes.ts';
import { createRatingClasses, RATING_UNIT, ratingsIn } from './ratings.ts';
import { type NamedService, serviceIn } from './service-in-name.ts';
import { stateIn } from './state-in-name.ts';
import {
  covers,
  createWordFinder,
  foldWords,
  longestOf,
  type Said,
  type Sense,
  type WordRow,
  withSense,
} from './vocabulary.ts';

/** A word for a thing. A `place` is where things are as often as what they are, as "workshop" and "road" are. */
export interface ThingWord {
  readonly category: string | null;
  readonly form: Form | null;
  readonly isPlace: boolean;
}

/** What the words of one name suggest. */
export interface Hints {
  /** The category of a pipe or fitting with this name, by its words or else its code. */
  readonly service: string | null;
  readonly byWords: NamedService | null;
  readonly code: Code | null;
  readonly thing: ThingWord | null;
  /** Those that do not belong to the part's service are passed over later. */
  readonly subclasses: readonly string[];
  /** The services whose highest class its rating is above. */
  readonly exceeds: readonly string[];
  readonly state: State | null;
  /** It says "pipe" or "cable", whatever the service. */
  readonly isPipe: boolean;
  readonly isCable: boolean;
  readonly isAnnotation: boolean;
}

/** Digits matter only in a pressure or a voltage. Without the rest, a million numbered names are one. */
const SERIAL_NUMBER = new RegExp(String.raw`\d+(?![\d.,/]* ?(?:${RATING_UNIT}))`, 'gi');
/** Longer names are descriptions, and say what they name early. */
const NAME_LENGTH = 300;
const BY_VOLTAGE: NamedService = { service: 'power', isAside: true, yieldsTo: [] };

/** Things that are built of walls, slabs and footings, and stay what they are: a "tower footing" is a tower's. */
export const isBuiltThing = ({ category, form }: Pick<ThingWord, 'category' | 'form'>): boolean =>
  form === 'manhole' ||
  ['trench', 'kerb', 'culvert', 'channel', 'tower', 'pole_lv', 'pipe_rack'].includes(category ?? '');

/** Remembers its answers, so it should live no longer than one site's reading. */
export function createHintReader(rows: readonly WordRow[], taxonomy: Taxonomy): (name: string) => Hints {
  const rowsOf = (...senses: Sense[]) => rows.filter(({ sense }) => senses.includes(sense));
  const findWords = createWordFinder(
    rows.filter(({ sense }) => !['initials', 'acronym', 'code', 'suffix', 'from', 'above', 'beyond'].includes(sense)),
  );
  const codeIn = createCodeReader(rows);
  const classesOf = createRatingClasses(rowsOf('from', 'above'));
  const exceededBy = createRatingClasses(rowsOf('beyond'));

  const hintsIn = (text: string): Hints => {
    const all = findWords(text);
    const masks = withSense(all, 'none');
    const found = all.filter((word) => !masks.some((mask) => covers(mask, word)));
    const says = (sense: Sense) => found.some(({ row }) => row.sense === sense);
    const ratings = ratingsIn(text);
    const code = codeIn(without(text, withSense(found, 'state', 'subclass')));
    const isLive = !code && ratings.some(({ quantity }) => quantity === 'voltage');
    const said = serviceIn(text, found, taxonomy) ?? (isLive ? BY_VOLTAGE : null);
    const isCodedCable = code && says('wire') && said?.yieldsTo.some((id) => taxonomy.isWithin(code.service, id));
    const byWords = said && isCodedCable ? { ...said, service: code.service } : said;
    return {
      service: byWords?.service ?? code?.service ?? null,
      byWords,
      code,
      thing: thingIn(found),
      subclasses: [...classesOf(ratings), ...withSense(found, 'subclass').flatMap(({ row }) => row.means ?? [])],
      exceeds: exceededBy(ratings),
      state: stateIn(text, found),
      isPipe: says('pipe'),
      isCable: says('wire'),
      isAnnotation: says('annotation') || (code?.isAnnotation ?? false),
    };
  };

  const known = new Map<string, Hints>();
  return (name) => {
    const short = name.slice(0, NAME_LENGTH);
    const key = (/[０-ｚ]/.test(short) ? short.normalize('NFKC') : short).replace(SERIAL_NUMBER, '0');
    return known.get(key) ?? cached(known, key, () => hintsIn(foldWords(key)));
  };
}

const without = (text: string, words: readonly Said[]): string =>
  words.reduce((left, { start, end }) => left.slice(0, start) + ' '.repeat(end - start) + left.slice(end), text).trim();

/** In both languages the last noun says what a thing is: a "pump house wall" is a wall, and a "wall sleeve" a sleeve. */
function thingIn(found: readonly Said[]): ThingWord | null {
  const isOfPipe = ({ row, end }: Said) =>
    row.sense === 'place' && withSense(found, 'pipe').some(({ start }) => start >= end);
  const [head, ...before] = longestOf(withSense(found, 'thing', 'place'))
    .filter((word) => !isOfPipe(word))
    .map(({ row, end }) => ({ category: row.means, form: row.form, isPlace: row.sense === 'place', end }))
    .sort((a, b) => Number(a.isPlace) - Number(b.isPlace) || b.end - a.end);
  const isMadeOfIt = (word: ThingWord) =>
    isBuiltThing(word) || (word.form === 'pavement' && !word.isPlace && head.form === 'slab');
  return (head?.category === 'building' && before.find(isMadeOfIt)) || (head ?? null);
}
