import type { Vec3 } from '../../../shared/geometry/vector.ts';
import { InputError } from '../../../shared/input-error.ts';
import { Texts } from './texts.ts';

const BINARY_SIGNATURE = Buffer.from('AutoCAD Binary DXF\r\n\x1a\0', 'latin1');
const UTF8_MARK = Buffer.from('\ufeff');
const [LF, CR, SPACE, PLUS, COMMA, MINUS, POINT, ZERO] = Buffer.from('\n\r +,-.0');
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** Beyond any drawing, and small enough that products of such numbers stay finite. */
export const MAX_MAGNITUDE = 1e15;

/** How binary DXF stores the value of each code: its width in bytes, or one of these. */
const [ZERO_ENDED, COUNTED, DOUBLE] = [0, -1, -8];
const STORAGE = new Int8Array(1072).fill(ZERO_ENDED);
for (const [storage, ranges] of [
  [DOUBLE, '10-59 110-149 210-239 460-469 1010-1059'],
  [1, '290-299'],
  [2, '60-79 170-179 270-289 370-389 400-409 1060-1070'],
  [4, '90-99 420-429 440-459 1071-1071'],
  [8, '160-169'],
  [COUNTED, '310-319 1004-1004'],
] as const) {
  for (const [first, last] of ranges.split(' ').map((range) => range.split('-').map(Number))) {
    STORAGE.fill(storage, first, last + 1);
  }
}

/**
 * Steps through a text or binary DXF file. A record is a type (code 0) and the groups up to the next one. Values stay
 * in the file's bytes until they are asked for.
 */
export class Records {
  /** Upper case; empty once the bytes have run out. */
  type = '';
  /** How many groups the record has. */
  count = 0;
  readonly codes: number[] = [];
  /** Where the record starts, for `copyAt`. */
  offset = 0;
  /** Set when a value that should be a number is not. */
  hasBadNumber = false;
  readonly isBinary: boolean;
  readonly hasUtf8Mark: boolean;

  private readonly hasWideCodes: boolean;
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private position: number;
  private groupOffset = 0;
  private valueStart = 0;
  private valueEnd = 0;
  private code: number | null;

  constructor(
    readonly path: string,
    private readonly bytes: Buffer,
    readonly texts = new Texts(bytes),
    offset?: number,
  ) {
    const startsWith = (mark: Buffer) => mark.equals(bytes.subarray(0, mark.length));
    this.isBinary = startsWith(BINARY_SIGNATURE);
    this.hasUtf8Mark = startsWith(UTF8_MARK);
    // The first code is 0, in one byte up to R12 and in two since.
    this.hasWideCodes = bytes[BINARY_SIGNATURE.length + 1] === 0;
    this.position = offset ?? (this.isBinary ? BINARY_SIGNATURE.length : this.hasUtf8Mark ? UTF8_MARK.length : 0);
    do this.code = this.readGroup();
    while (this.code !== 0 && this.code !== null);
    this.next();
  }

  /** A second cursor, on the record at `offset`. */
  copyAt(offset?: number): Records {
    return new Records(this.path, this.bytes, this.texts, offset);
  }

  next(): void {
    this.count = 0;
    this.offset = this.groupOffset;
    if (this.code === null) {
      this.type = '';
      return;
    }
    this.type = this.texts.between(this.valueStart, this.valueEnd).toUpperCase() || '?';
    // Whatever follows the end mark is no part of the drawing.
    let code = this.type === 'EOF' ? null : this.readGroup();
    for (; code !== 0 && code !== null; code = this.readGroup()) {
      this.codes[this.count] = code;
      this.starts[this.count] = this.valueStart;
      this.ends[this.count++] = this.valueEnd;
    }
    this.code = code;
  }

  is(type: string): boolean {
    return this.type === type;
  }

  /** The index of the first group with this code, or -1. */
  find(code: number, from = 0): number {
    for (let i = from; i < this.count; i++) if (this.codes[i] === code) return i;
    return -1;
  }

  number(code: number, fallback = 0): number {
    const index = this.find(code);
    return index < 0 ? fallback : this.numberAt(index);
  }

  text(code: number): string {
    const index = this.find(code);
    return index < 0 ? '' : this.textAt(index);
  }

  /** The point in `code`, `code + 10` and `code + 20`. */
  point(code: number, factor = 1): Vec3 {
    return [this.number(code) * factor, this.number(code + 10) * factor, this.number(code + 20) * factor];
  }

  /** Every point that starts with `code`, among the groups from `from` up to `to`. */
  points(code: number, factor: number, from = 0, to = this.count): Vec3[] {
    const points: [number, number, number][] = [];
    for (let i = from; i < to; i++) {
      const axis = (this.codes[i] - code) / 10;
      if (axis === 0) points.push([this.numberAt(i) * factor, 0, 0]);
      else if ((axis === 1 || axis === 2) && points.length > 0)
        points[points.length - 1][axis] = this.numberAt(i) * factor;
    }
    return points;
  }

  numbers(code: number, from = 0, to = this.count): number[] {
    const numbers: number[] = [];
    for (let i = from; i < to; i++) if (this.codes[i] === code) numbers.push(this.numberAt(i));
    return numbers;
  }

  numberAt(index: number): number {
    const value = this.isBinary ? this.storedNumber(index) : this.writtenNumber(this.starts[index], this.ends[index]);
    if (Math.abs(value) <= MAX_MAGNITUDE) return value;
    this.hasBadNumber = true;
    return 0;
  }

  textAt(index: number): string {
    if (this.isBinary && this.storageAt(index) !== ZERO_ENDED) return String(this.storedNumber(index));
    return this.texts.between(this.starts[index], this.ends[index]);
  }

  /** The value as it stands in the file; binary data that a text file spells in hex is decoded. */
  bytesAt(index: number): Buffer {
    const value = this.bytes.subarray(this.starts[index], this.ends[index]);
    return !this.isBinary && this.storageAt(index) === COUNTED ? Buffer.from(value.toString('latin1'), 'hex') : value;
  }

  private storageAt(index: number): number {
    return STORAGE[this.codes[index]] ?? ZERO_ENDED;
  }

  private storedNumber(index: number): number {
    const [storage, start] = [this.storageAt(index), this.starts[index]];
    if (storage === DOUBLE) return this.bytes.readDoubleLE(start);
    return storage > 0 ? this.bytes.readIntLE(start, Math.min(storage, 6)) : Number.NaN;
  }

  /** Most numbers are short enough for one exact division, which spares making a string. */
  private writtenNumber(start: number, end: number): number {
    const { bytes } = this;
    let at = start;
    while (at < end && bytes[at] === SPACE) at++;
    const sign = bytes[at] === MINUS ? -1 : 1;
    if (sign < 0 || bytes[at] === PLUS) at++;
    const first = at;
    let digits = 0;
    let pointAt = -1;
    for (; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
      else if (pointAt < 0 && (bytes[at] === POINT || bytes[at] === COMMA)) pointAt = at;
      else break;
    }
    const decimals = pointAt < 0 ? 0 : end - pointAt - 1;
    if (at === end && end > first && digits <= Number.MAX_SAFE_INTEGER && decimals < POWERS_OF_TEN.length) {
      return (sign * digits) / POWERS_OF_TEN[decimals];
    }
    // DXF has no thousands separator, so a comma is a decimal mark that the writer's locale put there.
    return Number(bytes.toString('latin1', start, end).replace(',', '.').trim() || Number.NaN);
  }

  /** The next group's code, or null where the bytes run out. */
  private readGroup(): number | null {
    this.groupOffset = this.position;
    return this.isBinary ? this.readStoredGroup() : this.readWrittenGroup();
  }

  private readWrittenGroup(): number | null {
    const { bytes } = this;
    const size = bytes.length;
    let at = this.position;
    while (at < size && bytes[at] <= SPACE) at++;
    if (at >= size) return null;
    const sign = bytes[at] === MINUS ? -1 : 1;
    if (sign < 0) at++;
    const first = at;
    let code = 0;
    for (; at < size && bytes[at] >= ZERO && bytes[at] <= ZERO + 9; at++) code = code * 10 + bytes[at] - ZERO;
    const digits = at - first;
    while (at < size && bytes[at] <= SPACE && bytes[at] !== LF && bytes[at] !== CR) at++;
    if (at >= size) return null;
    if (digits === 0 || digits > 4 || bytes[at] > SPACE) throw this.notAGroup(first);

    at += bytes[at] === CR && bytes[at + 1] === LF ? 2 : 1;
    this.valueStart = at;
    while (at < size && (bytes[at] > CR || (bytes[at] !== LF && bytes[at] !== CR))) at++;
    this.valueEnd = at;
    this.position = at;
    return sign * code;
  }

  private readStoredGroup(): number | null {
    const { bytes } = this;
    let at = this.position;
    if (at + 3 > bytes.length) return null;
    if (!this.hasWideCodes && bytes[at] === 255) at++;
    const isWide = this.hasWideCodes || at > this.position;
    const code = isWide ? bytes.readUInt16LE(at) : bytes[at];
    at += isWide ? 2 : 1;
    if (code >= STORAGE.length) throw this.notAGroup(this.position);
    const storage = STORAGE[code];
    this.valueStart = storage === COUNTED ? at + 1 : at;
    if (storage === ZERO_ENDED) this.valueEnd = bytes.indexOf(0, at);
    else this.valueEnd = this.valueStart + (storage === COUNTED ? bytes[at] : Math.abs(storage));
    this.position = this.valueEnd + Number(storage === ZERO_ENDED);
    return this.valueEnd >= 0 && this.valueEnd <= bytes.length ? code : null;
  }

  private notAGroup(offset: number): InputError {
    let line = 1;
    for (let at = 0; at < offset; at++) if (this.bytes[at] === LF) line++;
    const place = this.isBinary
      ? { en: `byte ${offset}`, zh: `第 ${offset} 字节` }
      : { en: `line ${line}`, zh: `第 ${line} 行` };
    return new InputError(this.path, {
      en: `${place.en} should hold a DXF group code; the file is damaged or is not DXF`,
      zh: `${place.zh}应为 DXF 组码；文件已损坏或不是 DXF`,
    });
  }
}
