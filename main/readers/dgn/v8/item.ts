// An item's values are kept as Bentley's binary XML: a table of strings, then tokens that refer to it.

import { isOutOfBounds, listOf } from '../damage.ts';
import type { PropertySet } from '../drawing.ts';

const SIGNATURE = Buffer.from('BECXML\0');
const TOKEN = { open: 0x02, openWithAttributes: 0x03, close: 0x04, attribute: 0x05, endOfAttributes: 0x06 };
const [NUMBER_VALUE, TEXT_VALUE, STRING_TABLE] = [0x10, 0x11, 0x30];
const [SHORT_STRING, LONG_STRING] = [0xfa, 0xfb];

/** Null where the data is no item. One that cannot be read to its end gives the values before the fault. */
export function readItem(data: Buffer): PropertySet | null {
  const start = data.indexOf(SIGNATURE);
  if (start < 0) return null;
  const values: PropertySet['values'] = [];
  let itemName: string | undefined;
  let at = start + 16;

  const byte = () => data.readUInt8(at++);
  const take = (count: number) => {
    at += count;
    return at - count;
  };
  const number = (): number => {
    const kind = byte();
    if (kind <= 0xf0) return kind;
    if (kind <= 0xf4)
      return kind === 0xf4 ? data.readInt32LE(take(4)) : data.readUIntLE(take(kind - 0xf0), kind - 0xf0);
    if (kind <= 0xf6) return Number(data.readBigInt64LE(take(8)));
    return kind === 0xf7 ? data.readDoubleLE(take(8)) : kind === 0xf8 ? data.readFloatLE(take(4)) : Number.NaN;
  };
  const string = () => {
    const kind = byte();
    const size = kind === SHORT_STRING ? byte() : kind === LONG_STRING ? data.readUInt16LE(take(2)) : data.length;
    return data.toString('utf8', take(size), at);
  };

  try {
    const strings: string[] = [];
    const open: string[] = [];
    let isInAttributes = false;
    while (at < data.length) {
      const token = byte();
      if (token === STRING_TABLE) for (const text of listOf(number(), string)) strings.push(text);
      else if (token === TOKEN.open || token === TOKEN.openWithAttributes) {
        open.push(unescapeName(strings[number()] ?? ''));
        itemName ??= open[0];
        isInAttributes = token === TOKEN.openWithAttributes;
      } else if (token === TOKEN.attribute) number();
      else if (token === TOKEN.endOfAttributes) isInAttributes = false;
      else if (token === TOKEN.close) open.pop();
      else if (token === NUMBER_VALUE || token === TEXT_VALUE) {
        const value = token === TEXT_VALUE ? (strings[number()] ?? '') : number();
        if (!isInAttributes && open.length > 1) values.push([open[open.length - 1], value]);
      } else break;
    }
  } catch (error) {
    if (!isOutOfBounds(error)) throw error;
  }
  return itemName ? { name: itemName, values } : null;
}

/** A name holds only letters, digits and underscores; `__x0020__` is a space, and `__x7ED9__` is 给. */
const unescapeName = (name: string): string =>
  name.replace(/__x([\da-f]{4})__/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
