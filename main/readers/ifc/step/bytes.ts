// The characters of ISO 10303-21, and the two things that may hide any of them: strings and comments.

import type { References } from './references.ts';

export const SPACE = 0x20;
export const HASH = 0x23;
export const QUOTE = 0x27;
export const OPEN = 0x28;
export const CLOSE = 0x29;
export const STAR = 0x2a;
export const PLUS = 0x2b;
export const COMMA = 0x2c;
export const MINUS = 0x2d;
export const DOT = 0x2e;
export const SLASH = 0x2f;
export const ZERO = 0x30;
export const NINE = 0x39;
export const SEMICOLON = 0x3b;
export const EQUALS = 0x3d;
export const LETTER_A = 0x41;
export const LETTER_E = 0x45;
export const LETTER_F = 0x46;
export const LETTER_S = 0x53;
export const BACKSLASH = 0x5c;
/** Clears the bit that makes a letter small. */
export const TO_CAPITAL = 0xdf;

/** The place after the string that opens at `at`, or the end of the bytes. A doubled quote does not close it. */
export function afterString(bytes: Buffer, at: number): number {
  for (let i = at + 1; i < bytes.length; i++) {
    if (bytes[i] !== QUOTE) continue;
    if (bytes[i + 1] === QUOTE) i++;
    else if (!isShiftedQuote(bytes, i)) return i + 1;
  }
  return bytes.length;
}

/** `\S\'` spells §, and ArchiCAD leaves that quote single. A folder named S also ends so, but a separator follows it. */
function isShiftedQuote(bytes: Buffer, at: number): boolean {
  const isShifted = bytes[at - 1] === BACKSLASH && bytes[at - 2] === LETTER_S && bytes[at - 3] === BACKSLASH;
  return isShifted && bytes[at + 1] !== COMMA && bytes[at + 1] !== CLOSE;
}

/** The first place from `at` on that is neither white space nor a comment. */
export function afterBlanks(bytes: Buffer, at: number): number {
  return bytes[at] <= SPACE || bytes[at] === SLASH ? skipBlanks(bytes, at) : at;
}

function skipBlanks(bytes: Buffer, at: number): number {
  let i = at;
  for (;;) {
    while (bytes[i] <= SPACE) i++;
    if (bytes[i] !== SLASH || bytes[i + 1] !== STAR) return i;
    const end = bytes.indexOf('*/', i + 2, 'latin1');
    if (end < 0) return bytes.length;
    i = end + 2;
  }
}

/** Whether four bytes are free of semicolons, equals signs, hashes, quotes and slashes. The last three and + differ in two bits. */
function isPlain(word: number): boolean {
  const semicolons = word ^ 0x3b3b3b3b;
  const equals = word ^ 0x3d3d3d3d;
  const others = (word | 0x0c0c0c0c) ^ 0x2f2f2f2f;
  // Taking one from each byte borrows only where a byte is zero.
  const zeros =
    ((semicolons - 0x01010101) & ~semicolons) | ((equals - 0x01010101) & ~equals) | ((others - 0x01010101) & ~others);
  return (zeros & 0x80808080) === 0;
}

const IS_MARK = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number([SEMICOLON, EQUALS, HASH, QUOTE, SLASH].includes(byte)),
);

export const wordsOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/**
 * The place of the semicolon that ends the statement in which `at` lies, or the end of the bytes. It stops short where
 * a lost quote or semicolon shows, since the records that followed would vanish into this one. The records that it
 * refers to are added to `references`.
 */
export function endOfStatement(bytes: Buffer, words: DataView, at: number, references?: References): number {
  const { length } = bytes;
  let i = at;
  while (i < length) {
    let byte = bytes[i];
    if (byte === HASH) {
      let id = 0;
      for (byte = bytes[++i]; byte >= ZERO && byte <= NINE; byte = bytes[++i]) id = id * 10 + (byte - ZERO);
      references?.add(id);
      if (byte === COMMA) i++;
    } else if (byte === SEMICOLON || byte === EQUALS) return i;
    else if (byte === QUOTE) {
      i = afterBlanks(bytes, afterString(bytes, i));
      if (bytes[i] !== COMMA && bytes[i] !== CLOSE) return i;
    } else if (byte === SLASH && bytes[i + 1] === STAR) i = afterBlanks(bytes, i);
    else {
      for (i++; i + 4 <= length && isPlain(words.getInt32(i, true)); ) i += 4;
      while (i < length && !IS_MARK[bytes[i]]) i++;
    }
  }
  return length;
}
