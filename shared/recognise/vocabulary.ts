// The words by which designers name their layers, systems and parts.
import { groupBy } from '../collections.ts';
import type { Form } from '../model/part.ts';

/** What the words of a row say. `docs/names.md` explains each. */
export type Sense =
  | ServiceSense
  | 'initials'
  | 'acronym'
  | 'code'
  | 'suffix'
  | 'subclass'
  | 'from'
  | 'above'
  | 'beyond'
  | 'state'
  | 'thing'
  | 'place'
  | 'premises'
  | 'pipe'
  | 'wire'
  | 'annotation'
  | 'link'
  | 'none';

export const SERVICE_SENSES = ['service', 'general', 'use', 'cable', 'trade'] as const;
type ServiceSense = (typeof SERVICE_SENSES)[number];

/** A row of `rules-db/names.csv`. */
export interface WordRow {
  readonly sense: Sense;
  /** A category or a state. */
  readonly means: string | null;
  readonly form: Form | null;
  /** The categories that an earlier word may make of it: "water" after "cooling" is no water main. */
  readonly yieldsTo: readonly string[];
  readonly words: readonly string[];
}

/** Where one of a row's words stands in a folded name. */
export interface Said {
  readonly row: WordRow;
  readonly start: number;
  readonly end: number;
}

/** Of a name in lower case. A Unicode class would say the same, but is slow to compile. */
export const LETTER = '[a-zß-ž]';
const NO_WORDS: readonly number[] = [];
const IS_LETTER = new RegExp(LETTER);

/** In lower case, with one space between words and one `-` between the parts of the name. */
export const foldWords = (name: string): string =>
  name
    .normalize('NFKC')
    .replace(/([a-z]{2})([A-Z][a-z])/g, '$1 $2')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/ ?[_\-—–:|$()[\]【】][ _\-—–:|$()[\]【】]*/g, '-')
    .replace(/^[ -]|[ -]$/g, '');

/** Latin words stand alone, with or without a plural. Others are found anywhere. */
function sourceOf(word: string): string {
  if (word.startsWith('[')) return `(?<=^[\\d -]*)${sourceOf(word.slice(1, -1))}(?=[\\d -]*$)`;
  const source = word.replaceAll(' ', '[ -]?').replaceAll('*', `${LETTER}*`);
  return IS_LETTER.test(word[0]) || word[0] === '*' ? `(?<!${LETTER})${source}(?:e?s)?(?!${LETTER})` : source;
}

/** Finds every word of the rows in a folded name, in the order of the rows. */
export function createWordFinder(rows: readonly WordRow[]): (text: string) => Said[] {
  // A word's pattern is made only once a name holds its first letters, so most are never made.
  const words = rows.flatMap((row) =>
    row.words.map((word) => ({ row, word, stem: /[^[\]* ]+/.exec(word)?.[0] ?? word, pattern: null as RegExp | null })),
  );
  const byStart = groupBy(words.keys(), (word) => words[word].stem.slice(0, 2));
  return (text) => {
    const held = new Set<number>();
    for (let at = 0; at < text.length; at++) {
      for (const word of byStart.get(text[at]) ?? NO_WORDS) held.add(word);
      for (const word of byStart.get(text.slice(at, at + 2)) ?? NO_WORDS)
        if (text.startsWith(words[word].stem, at)) held.add(word);
    }
    const found: Said[] = [];
    for (const word of [...held].sort((a, b) => a - b)) {
      const entry = words[word];
      entry.pattern ??= new RegExp(sourceOf(entry.word), 'g');
      for (let said = entry.pattern.exec(text); said; said = entry.pattern.exec(text))
        found.push({ row: entry.row, start: said.index, end: entry.pattern.lastIndex });
    }
    return found;
  };
}

export const covers = (outer: Said, inner: Said): boolean => outer.start <= inner.start && outer.end >= inner.end;

/** Without those that are only part of a longer one. */
export const longestOf = (found: readonly Said[]): Said[] =>
  found.filter((inner) => !found.some((outer) => covers(outer, inner) && !covers(inner, outer)));

export const withSense = (found: readonly Said[], ...senses: readonly Sense[]): Said[] =>
  found.filter(({ row }) => senses.includes(row.sense));

/** Whether `second` overlaps the end of `first`, or follows it within one part of the name. */
export const isFollowedBy = (text: string, first: Said, second: Said): boolean =>
  second.end > first.end && (second.start <= first.end || text.slice(first.end, second.start) === ' ');
