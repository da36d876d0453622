import type { DgnRecord } from './drawing.ts';

/** Turns 8-bit text into a string, by the code page that the user chose. */
export type Decode = (bytes: Buffer) => string;

/** Where each of the record's linkages of one kind starts. */
export function linkagesOf({ bytes, linkagesAt }: DgnRecord, kind: number): number[] {
  const found: number[] = [];
  for (let at = linkagesAt; at + 4 <= bytes.length; ) {
    const head = bytes.readUInt16LE(at);
    const [low, shift] = [head & 0xff, (head >> 8) & 0xf];
    const isUsers = (head & 0x1000) !== 0;
    const size = !isUsers ? 8 : head & 0x4000 ? 2 * (low << shift) : 2 * (low + 1);
    if (size === 0 || at + size > bytes.length) break;
    if (isUsers && bytes.readUInt16LE(at + 2) === kind) found.push(at);
    at += size;
  }
  return found;
}

const STRING_LINKAGE = 0x56d2;

/** The text that a V8 record keeps under a key, or the empty string. */
export function stringOf(record: DgnRecord, key: number, decode: Decode): string {
  const { bytes } = record;
  const at = linkagesOf(record, STRING_LINKAGE).find((start) => bytes.readUInt16LE(start + 4) === key);
  return at === undefined ? '' : textAt(bytes.subarray(at + 12, at + 12 + bytes.readUInt32LE(at + 8)), 0, decode).text;
}

/** The text that runs from `start` to a zero or to the end, and where the next field starts. */
export function textAt(bytes: Buffer, start: number, decode: Decode): { text: string; next: number } {
  const isMarked = bytes[start] === 0xff && (bytes[start + 1] === 0xfe || bytes[start + 1] === 0xfd);
  const isLatin = isMarked && bytes[start + 1] === 0xfe && bytes[start + 2] === 1 && bytes[start + 3] === 0;
  const width = isMarked && !isLatin ? 2 : 1;
  const first = start + (isLatin ? 4 : isMarked ? 2 : 0);
  let end = first;
  while (end + width <= bytes.length && (bytes[end] || bytes[end + width - 1])) end += width;
  const text = isMarked
    ? bytes.toString(isLatin ? 'latin1' : 'utf16le', first, end)
    : decode(bytes.subarray(first, end));
  return { text: text.trim(), next: end + width };
}
