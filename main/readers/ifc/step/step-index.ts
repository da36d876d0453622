import { InputError } from '../../../../shared/input-error.ts';
import { afterBlanks, EQUALS, endOfStatement, HASH, NINE, OPEN, SEMICOLON, SLASH, wordsOf, ZERO } from './bytes.ts';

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
  /** Between these places lie all the records. */
  readonly dataStart: number;
  readonly dataEnd: number;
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

/** One pass over the bytes. `path` is for messages. */
export function indexStep(bytes: Buffer, path: string): StepIndex {
  // Pages that no record touches cost no memory.
  const capacity = (bytes.length >>> 3) + 2 ** 16;
  const Memory = bytes.buffer instanceof SharedArrayBuffer ? SharedArrayBuffer : ArrayBuffer;
  const places = new Uint32Array(new Memory(4 * capacity));
  const types = new Uint16Array(new Memory(2 * capacity));
  const strays = new Map<number, { place: number; type: number }>();
  const words = wordsOf(bytes);
  const table = new TypeTable(bytes, words);
  const firstIds = [0];
  let schema = '';
  let largest = 0;
  let repeats = 0;
  let isInData = false;
  let [dataStart, dataEnd] = [0, 0];

  for (let at = afterBlanks(bytes, 0); at < bytes.length; at = afterBlanks(bytes, at + 1)) {
    const start = at;
    if (bytes[at] !== HASH) {
      at = endOfStatement(bytes, words, at);
      // A name in the header may hold a stray quote.
      while (at < bytes.length && bytes[at] !== SEMICOLON) at++;
      const statement = bytes.toString('latin1', start, Math.min(at, start + 400)).toUpperCase();
      if (statement.startsWith('FILE_SCHEMA'))
        schema = /'\s*([^']*)'/.exec(statement.replace(/\/\*.*?\*\//gs, ''))?.[1] ?? '';
      else if (statement.startsWith('END-ISO')) break;
      else if (statement.startsWith('ENDSEC')) [isInData, dataEnd] = [false, at];
      else if (/^DATA\b/.test(statement)) [isInData, dataStart] = [true, dataStart || at];
      else if (isInData && statement && at < bytes.length) throw damaged(bytes, start, path);
      continue;
    }

    let id = 0;
    for (at++; bytes[at] >= ZERO && bytes[at] <= NINE; at++) id = id * 10 + (bytes[at] - ZERO);
    at = afterBlanks(bytes, at);
    const hasEquals = bytes[at] === EQUALS;
    at = afterBlanks(bytes, at + 1);
    const nameStart = at;
    let hash = 0;
    for (let byte = bytes[at]; byte > SLASH; byte = bytes[++at]) hash = (Math.imul(hash, 31) + byte) | 0;
    const type = table.numberOf(nameStart, at - nameStart, hash);
    at = afterBlanks(bytes, at);
    const place = at;
    at = endOfStatement(bytes, words, at);
    if (at === bytes.length) break;
    if (!hasEquals || type === 0 || bytes[place] !== OPEN || bytes[at] !== SEMICOLON) throw damaged(bytes, start, path);

    if (type === firstIds.length) firstIds.push(id);
    if (id === 0) continue;
    if (id >= capacity) {
      if (strays.has(id)) repeats++;
      strays.set(id, { place, type });
      continue;
    }
    if (places[id] !== 0) repeats++;
    places[id] = place;
    types[id] = type;
    if (id > largest) largest = id;
  }

  // Text has no zero in it, and a bad copy leaves blocks of them.
  const zero = bytes.subarray(0, isInData ? bytes.length : dataEnd).indexOf(0);
  if (zero >= 0) throw damaged(bytes, zero, path);
  if (isInData || dataStart === 0) {
    throw new InputError(path, {
      en: 'the IFC file is cut short; export or copy it again',
      zh: 'IFC 文件不完整（已被截断），请重新导出或复制',
    });
  }
  const used = largest + 1;
  return {
    schema,
    places: places.subarray(0, used),
    types: types.subarray(0, used),
    strays,
    typeNames: table.names,
    firstIds,
    repeats,
    dataStart,
    dataEnd,
  };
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
