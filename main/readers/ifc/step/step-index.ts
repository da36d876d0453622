import { InputError } from '../../../../shared/input-error.ts';
import { afterBlanks, EQUALS, endOfStatement, HASH, NINE, OPEN, SEMICOLON, SLASH, wordsOf, ZERO } from './bytes.ts';

import { References } from './references.ts';

/** Where each record of a STEP file lies, and its type. Nothing else is parsed until it is asked for. */
export interface StepIndex {
  readonly schema: string;
  /** By record number: the place of the bracket that opens its attributes, or 0. */
  readonly places: Uint32Array;
  /** By record number: its place in `typeNames`. */
  readonly types: Uint16Array;
  /** Records whose numbers are too large for those two arrays. */
  readonly strays: ReadonlyMap<number, { readonly place: number; readonly type: number }>;
  /** In capitals. The first is '', the type of a record that does not exist. */
  readonly typeNames: readonly string[];
  /** The first record of each type. */
  readonly firstIds: readonly number[];
  /** How many numbers stand for more than one record. The last record holds. */
  readonly repeats: number;
  readonly references: References;
}

/** IFC has under a thousand types. */
const TYPE_SLOTS = 2 ** 14;

/** Numbers each spelling of a type's name without making a string of it. */
class TypeTable {
  readonly names = [''];
  private readonly firstPlaces = new Uint32Array(TYPE_SLOTS);
  private readonly lengths = new Uint32Array(TYPE_SLOTS);
  private readonly numbers = new Uint16Array(TYPE_SLOTS);
  private spellings = 0;

  constructor(
    private readonly bytes: Buffer,
    private readonly words: DataView,
  ) {}

  /** 0 if the table is full. */
  numberOf(start: number, length: number, hash: number): number {
    const { bytes, words } = this;
    let slot = (hash ^ (hash >>> 15)) & (TYPE_SLOTS - 1);
    for (; this.numbers[slot] !== 0; slot = (slot + 1) & (TYPE_SLOTS - 1)) {
      if (this.lengths[slot] !== length) continue;
      const first = this.firstPlaces[slot];
      let same = 0;
      while (same + 4 <= length && words.getInt32(first + same, true) === words.getInt32(start + same, true)) same += 4;
      while (same < length && bytes[first + same] === bytes[start + same]) same++;
      if (same === length) return this.numbers[slot];
    }
    if (++this.spellings > TYPE_SLOTS / 4) return 0;
    // As a property's key the name is interned, so that a switch on it compares pointers.
    const [name] = Object.keys({ [bytes.toString('latin1', start, start + length).toUpperCase()]: 0 });
    if (!this.names.includes(name, 1)) this.names.push(name);
    this.firstPlaces[slot] = start;
    this.lengths[slot] = length;
    this.numbers[slot] = this.names.indexOf(name, 1);
    return this.numbers[slot];
  }
}

/** Whether each of four bytes is a digit or comes after the digits, as letters do. */
const areOfName = (word: number): boolean => ((word - 0x30303030) & ~word & 0x80808080) === 0;

/** Takes in a file's records, one by one. */
class Records {
  private readonly places: Uint32Array;
  private readonly types: Uint16Array;
  private readonly strays = new Map<number, { place: number; type: number }>();
  private readonly table: TypeTable;
  private readonly firstIds = [0];
  private readonly references: References;
  private largest = 0;
  private repeats = 0;

  constructor(
    private readonly bytes: Buffer,
    private readonly words: DataView,
    private readonly path: string,
  ) {
    // Pages that no record touches cost no memory.
    const capacity = (bytes.length >>> 3) + 2 ** 16;
    this.places = new Uint32Array(capacity);
    this.types = new Uint16Array(capacity);
    this.references = new References(capacity);
    this.table = new TypeTable(bytes, words);
  }

  /** Reads the record whose hash is at `start`. Returns the place of its semicolon, or the end of the bytes. */
  read(start: number): number {
    const { bytes, words } = this;
    let id = 0;
    let at = start + 1;
    for (let byte = bytes[at]; byte >= ZERO && byte <= NINE; byte = bytes[++at]) id = id * 10 + (byte - ZERO);
    at = afterBlanks(bytes, at);
    const hasEquals = bytes[at] === EQUALS;
    at = afterBlanks(bytes, at + 1);
    const nameStart = at;
    let hash = 0;
    for (; at + 4 <= bytes.length; at += 4) {
      const word = words.getInt32(at, true);
      if (!areOfName(word)) break;
      hash = (Math.imul(hash, 31) + word) | 0;
    }
    for (let byte = bytes[at]; byte > SLASH; byte = bytes[++at]) hash = (Math.imul(hash, 31) + byte) | 0;
    const type = this.table.numberOf(nameStart, at - nameStart, hash);
    const place = afterBlanks(bytes, at);
    const end = endOfStatement(bytes, words, place, this.references);
    if (end === bytes.length) return end;
    if (!hasEquals || type === 0 || bytes[place] !== OPEN || bytes[end] !== SEMICOLON)
      throw damaged(bytes, start, this.path);

    if (type === this.firstIds.length) this.firstIds.push(id);
    if (id >= this.places.length) {
      if (this.strays.has(id)) this.repeats++;
      this.strays.set(id, { place, type });
    } else if (id > 0) {
      if (this.places[id] !== 0) this.repeats++;
      this.places[id] = place;
      this.types[id] = type;
      if (id > this.largest) this.largest = id;
    }
    return end;
  }

  index(schema: string): StepIndex {
    const { strays, firstIds, repeats, references } = this;
    const places = this.places.subarray(0, this.largest + 1);
    const types = this.types.subarray(0, this.largest + 1);
    return { schema, places, types, strays, typeNames: this.table.names, firstIds, repeats, references };
  }
}

/** One pass over the bytes. `path` is for messages. */
export function indexStep(bytes: Buffer, path: string): StepIndex {
  const words = wordsOf(bytes);
  const records = new Records(bytes, words, path);
  let schema = '';
  let [isInData, hasData, dataEnd] = [false, false, 0];

  for (let at = afterBlanks(bytes, 0); at < bytes.length; at = afterBlanks(bytes, at + 1)) {
    if (bytes[at] === HASH) {
      at = records.read(at);
      continue;
    }
    const start = at;
    at = endOfStatement(bytes, words, at);
    // A name in the header may hold a stray quote.
    while (at < bytes.length && bytes[at] !== SEMICOLON) at++;
    const statement = bytes.toString('latin1', start, Math.min(at, start + 400)).toUpperCase();
    if (statement.startsWith('FILE_SCHEMA'))
      schema = /'\s*([^']*)'/.exec(statement.replace(/\/\*.*?\*\//gs, ''))?.[1] ?? '';
    else if (statement.startsWith('END-ISO')) break;
    else if (statement.startsWith('ENDSEC')) [isInData, dataEnd] = [false, at];
    else if (/^DATA\b/.test(statement)) [isInData, hasData] = [true, true];
    else if (isInData && statement && at < bytes.length) throw damaged(bytes, start, path);
  }

  // Text has no zero in it, and a bad copy leaves blocks of them.
  const zero = bytes.subarray(0, isInData ? bytes.length : dataEnd).indexOf(0);
  if (zero >= 0) throw damaged(bytes, zero, path);
  if (isInData || !hasData) {
    throw new InputError(path, {
      en: 'the IFC file is cut short; export or copy it again',
      zh: 'IFC 文件不完整（已被截断），请重新导出或复制',
    });
  }
  return records.index(schema);
}

/** The records of each type, other than strays, in rising order. */
export function sortByType({ types, typeNames }: StepIndex): Uint32Array[] {
  const counts = new Uint32Array(typeNames.length);
  for (let id = 1; id < types.length; id++) if (types[id] !== 0) counts[types[id]]++;
  const lists = Array.from(counts, (count) => new Uint32Array(count));
  for (let id = types.length - 1; id > 0; id--) if (types[id] !== 0) lists[types[id]][--counts[types[id]]] = id;
  return lists;
}

function damaged(bytes: Buffer, at: number, path: string): InputError {
  let line = 1;
  for (let i = bytes.indexOf('\n'); i >= 0 && i < at; i = bytes.indexOf(0x0a, i + 1)) line++;
  return new InputError(path, {
    en: `the IFC file is damaged at line ${line}; export it again`,
    zh: `IFC 文件第 ${line} 行已损坏，请重新导出`,
  });
}
