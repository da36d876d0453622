import { decodeText } from '../../../decode-text.ts';
import {
  afterBlanks,
  afterString,
  BACKSLASH,
  CLOSE,
  COMMA,
  DOT,
  endOfStatement,
  HASH,
  LETTER_A,
  LETTER_E,
  LETTER_F,
  MINUS,
  NINE,
  OPEN,
  PLUS,
  QUOTE,
  SEMICOLON,
  SLASH,
  SPACE,
  STAR,
  TO_CAPITAL,
  wordsOf,
  ZERO,
} from './bytes.ts';
import { type StepIndex, sortByType } from './step-index.ts';
import { decodeStepText } from './step-text.ts';

const NO_CHARACTER = '\ufffd';
const LAST_ASCII = 0x7f;
const RECENT_TEXTS = 2048;
const POWERS_OF_TEN = Array.from({ length: 309 }, (_, power) => Number(`1e${power}`));

/**
 * Reads attributes straight from a STEP file's bytes, by record number and by place in the record, from 0.
 * What is unset, absent or of another kind reads as 0, NaN, '' or an empty list.
 */
export class StepFile {
  hasGarbledText = false;
  /** Where the last number ended. */
  private cursor = 0;
  // Attributes are mostly read in order, so the search goes on from the last one.
  private lastId = 0;
  private lastAttribute = 0;
  private lastPlace = 0;
  private idsByType: Uint32Array[] | undefined;
  // Names repeat. Decoding each once saves the time, and lets elements share the string.
  private readonly recentPlaces = new Uint32Array(RECENT_TEXTS);
  private readonly recentTexts: string[] = new Array(RECENT_TEXTS).fill('');

  constructor(
    readonly bytes: Buffer,
    readonly index: StepIndex,
    /** Of text that is not escaped, where that is not UTF-8 as IFC wants it. */
    private readonly encoding?: string,
  ) {}

  /** In capitals, as `IFCPIPESEGMENT`; '' if there is no such record. */
  type(id: number): string {
    const { types, typeNames, strays } = this.index;
    return typeNames[id < types.length ? types[id] : (strays.get(id)?.type ?? 0)];
  }

  /** The records of these types, in rising order. */
  all(...names: string[]): number[] {
    const { typeNames, strays } = this.index;
    this.idsByType ??= sortByType(this.index);
    const lists = this.idsByType.filter((_, type) => type > 0 && names.includes(typeNames[type]));
    const ids: number[] = [];
    for (const list of lists) for (let i = 0; i < list.length; i++) ids.push(list[i]);
    const large = [...strays.keys()].filter((id) => names.includes(this.type(id)));
    return lists.length > 1 || large.length > 0 ? ids.concat(large).sort((a, b) => a - b) : ids;
  }

  /** One record of a type that the file uses. */
  first(name: string): number {
    return this.index.firstIds[this.index.typeNames.indexOf(name)];
  }

  ref(id: number, attribute: number): number {
    const at = this.find(id, attribute);
    return this.bytes[at] === HASH ? this.digitsAt(at + 1) : 0;
  }

  /** Every record that the attribute names, alone or in lists. */
  refs(id: number, attribute: number): number[] {
    return this.refsAt(this.find(id, attribute));
  }

  /** A plain or typed number, or the first of a list. */
  number(id: number, attribute: number): number {
    return this.numberAt(this.firstValueAt(this.find(id, attribute)));
  }

  /** Every number of the attribute, however its lists nest. */
  numbers(id: number, attribute: number): number[] {
    const values: number[] = [];
    this.readNumbers(this.find(id, attribute), values);
    return values;
  }

  /** The two or three numbers of a point or a direction, times `factor`. A third that is absent is 0. */
  triple(id: number, factor: number): [number, number, number] {
    const { bytes } = this;
    const start = this.find(id, 0);
    const x = bytes[start] === OPEN ? this.numberAt(afterBlanks(bytes, start + 1)) : Number.NaN;
    let at = afterBlanks(bytes, this.cursor);
    const y = bytes[at] === COMMA ? this.numberAt(afterBlanks(bytes, at + 1)) : Number.NaN;
    at = afterBlanks(bytes, this.cursor);
    const z = bytes[at] === COMMA ? this.numberAt(afterBlanks(bytes, at + 1)) : bytes[at] === CLOSE ? 0 : Number.NaN;
    return [x * factor, y * factor, z * factor];
  }

  /** The items of a list, each with its numbers and the type that wraps it, if any. */
  items(id: number, attribute: number): { type: string; values: number[] }[] {
    const items = [];
    let at = this.find(id, attribute);
    if (this.bytes[at] !== OPEN) return [];
    do {
      at = afterBlanks(this.bytes, at + 1);
      const values: number[] = [];
      this.readNumbers(at, values);
      items.push({ type: this.wordAt(at), values });
      at = this.afterValue(at);
    } while (this.bytes[at] === COMMA);
    return items;
  }

  /** A plain or typed string, or the first of a list, trimmed. */
  text(id: number, attribute: number): string {
    const { bytes } = this;
    const at = this.firstValueAt(this.find(id, attribute));
    if (bytes[at] !== QUOTE) return '';
    const end = afterString(bytes, at) - 1;
    let hash = 0;
    let isPlain = true;
    let isAscii = true;
    for (let i = at + 1; i < end; i++) {
      const byte = bytes[i];
      if (byte === BACKSLASH || byte === QUOTE || byte < SPACE) isPlain = false;
      else if (byte > LAST_ASCII) isAscii = false;
      hash = (Math.imul(hash, 31) + byte) | 0;
    }
    const slot = hash & (RECENT_TEXTS - 1);
    const recent = this.recentPlaces[slot];
    let same = 0;
    while (at + same <= end + 1 && bytes[recent + same] === bytes[at + same]) same++;
    if (at + same <= end + 1) {
      const written = isAscii
        ? bytes.toString('latin1', at + 1, end)
        : decodeText(bytes.subarray(at + 1, end), this.encoding);
      if (written.includes(NO_CHARACTER)) this.hasGarbledText = true;
      this.recentTexts[slot] = (isPlain ? written : decodeStepText(written)).trim();
      this.recentPlaces[slot] = at;
    }
    return this.recentTexts[slot];
  }

  /** An enumeration's word, in capitals and without its dots. */
  word(id: number, attribute: number): string {
    const at = this.find(id, attribute);
    return this.bytes[at] === DOT ? this.wordAt(at + 1) : '';
  }

  isFalse(id: number, attribute: number): boolean {
    const at = this.find(id, attribute);
    return this.bytes[at] === DOT && (this.bytes[at + 1] & TO_CAPITAL) === LETTER_F;
  }

  /** The type that wraps the value, or the first value of a list: `IFCLENGTHMEASURE`. */
  valueType(id: number, attribute: number): string {
    const at = this.find(id, attribute);
    return this.wordAt(this.bytes[at] === OPEN ? afterBlanks(this.bytes, at + 1) : at);
  }

  /** An attribute as it is written, without blanks; '' if it is unset. */
  written(id: number, attribute: number): string {
    const at = this.find(id, attribute);
    return at === 0 ? '' : this.bytes.toString('latin1', at, this.afterValue(at)).replace(/^\$|\s/g, '');
  }

  /** The record's attributes as written, brackets included, and the records that they name. */
  source(id: number): { bytes: Buffer; refs: number[] } {
    const start = this.placeOf(id);
    const end = start && endOfStatement(this.bytes, wordsOf(this.bytes), start);
    return { bytes: this.bytes.subarray(start, end), refs: this.refsAt(start) };
  }

  private placeOf(id: number): number {
    const { places, strays } = this.index;
    return id < places.length ? places[id] : (strays.get(id)?.place ?? 0);
  }

  /** The place of an attribute's first character, or 0. */
  private find(id: number, attribute: number): number {
    const { bytes } = this;
    let at = this.lastPlace;
    let reached = this.lastAttribute;
    if (id !== this.lastId || attribute < reached || at === 0) {
      at = this.placeOf(id);
      if (at === 0) return 0;
      at = afterBlanks(bytes, at + 1);
      reached = 0;
    }
    for (; reached < attribute; reached++) {
      at = this.afterValue(at);
      if (bytes[at] !== COMMA) return 0;
      at = afterBlanks(bytes, at + 1);
    }
    this.lastId = id;
    this.lastAttribute = attribute;
    this.lastPlace = at;
    return at;
  }

  /** The place of the comma or bracket that ends the value at `start`. */
  private afterValue(start: number): number {
    const { bytes } = this;
    let depth = 0;
    for (let at = start; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte > SLASH) {
        if (byte === SEMICOLON) return at;
      } else if (byte === COMMA) {
        if (depth === 0) return at;
      } else if (byte === CLOSE) {
        if (depth-- === 0) return at;
      } else if (byte === OPEN) depth++;
      else if (byte === QUOTE) at = afterString(bytes, at) - 1;
      else if (byte === SLASH && bytes[at + 1] === STAR) at = afterBlanks(bytes, at) - 1;
    }
    return bytes.length;
  }

  /** Steps into lists and wrapping types. */
  private firstValueAt(start: number): number {
    const { bytes } = this;
    let at = start;
    while (at !== 0 && (bytes[at] === OPEN || bytes[at] >= LETTER_A)) {
      if (bytes[at] !== OPEN) while (bytes[at + 1] >= ZERO && bytes[at + 1] !== SEMICOLON) at++;
      at = afterBlanks(bytes, at + 1);
    }
    return at;
  }

  private wordAt(start: number): string {
    const { bytes } = this;
    if (start === 0 || !(bytes[start] >= LETTER_A)) return '';
    let end = start;
    while (bytes[end] >= ZERO && bytes[end] !== SEMICOLON) end++;
    return bytes.toString('latin1', start, end).toUpperCase();
  }

  private refsAt(start: number): number[] {
    const { bytes } = this;
    // An array that has been pushed to has room for sixteen more, and most lists have one item.
    let ids: number[] | undefined;
    let depth = 0;
    for (let at = start; at !== 0 && at < bytes.length; at = afterBlanks(bytes, at)) {
      const byte = bytes[at];
      if (byte === HASH) {
        if (ids) ids.push(this.digitsAt(at + 1));
        else ids = [this.digitsAt(at + 1)];
        at = this.cursor;
        continue;
      }
      if (byte === SEMICOLON || (depth === 0 && (byte === COMMA || byte === CLOSE))) break;
      if (byte === OPEN) depth++;
      else if (byte === CLOSE) depth--;
      at = byte === QUOTE ? afterString(bytes, at) : at + 1;
    }
    return ids ?? [];
  }

  private readNumbers(start: number, values: number[]): void {
    const { bytes } = this;
    let depth = 0;
    for (let at = start; at !== 0 && at < bytes.length; at = afterBlanks(bytes, at)) {
      const byte = bytes[at];
      if (byte === SEMICOLON || (depth === 0 && (byte === COMMA || byte === CLOSE))) return;
      if ((byte >= ZERO && byte <= NINE) || byte === MINUS || byte === DOT) {
        // Most are the numbers of vertices, which are whole.
        const whole = this.digitsAt(at);
        const isWhole = bytes[this.cursor] === COMMA || bytes[this.cursor] === CLOSE;
        values.push(isWhole ? whole : this.numberAt(at));
        at = Math.max(at + 1, this.cursor);
        if (depth > 0 && bytes[at] === COMMA) at++;
      } else if (byte === HASH || byte >= LETTER_A) {
        for (at++; bytes[at] >= ZERO && bytes[at] !== SEMICOLON; ) at++;
      } else {
        if (byte === OPEN) depth++;
        else if (byte === CLOSE) depth--;
        at = byte === QUOTE ? afterString(bytes, at) : at + 1;
      }
    }
  }

  private digitsAt(start: number): number {
    const { bytes } = this;
    let value = 0;
    let at = start;
    for (let byte = bytes[at]; byte >= ZERO && byte <= NINE; byte = bytes[++at]) value = value * 10 + (byte - ZERO);
    this.cursor = at;
    return value;
  }

  /** Exact for up to fifteen digits, and within a few parts in 1e16 beyond. */
  private numberAt(start: number): number {
    const { bytes } = this;
    const sign = bytes[start];
    const first = sign === MINUS || sign === PLUS ? start + 1 : start;
    let digits = this.digitsAt(first);
    let at = this.cursor;
    let count = at - first;
    let power = 0;
    if (bytes[at] === DOT) {
      for (let byte = bytes[++at]; byte >= ZERO && byte <= NINE; byte = bytes[++at], count++) {
        if (digits > 1e17) continue;
        digits = digits * 10 + (byte - ZERO);
        power--;
      }
    }
    if ((bytes[at] & TO_CAPITAL) === LETTER_E) {
      const powerSign = bytes[++at];
      if (powerSign === MINUS || powerSign === PLUS) at++;
      power += powerSign === MINUS ? -this.digitsAt(at) : this.digitsAt(at);
      at = this.cursor;
    }
    this.cursor = at;
    if (count === 0) return Number.NaN;
    const size = power < 0 ? digits / (POWERS_OF_TEN[-power] ?? Infinity) : digits * POWERS_OF_TEN[power];
    return sign === MINUS ? -size : size;
  }
}
