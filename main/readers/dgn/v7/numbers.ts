// V7 keeps the number formats of the VAX.

import type { Vec3 } from '../../../../shared/geometry/vector.ts';

/** Two little-endian words, the high one first. */
export const longAt = (bytes: Buffer, at: number): number =>
  bytes.readInt16LE(at) * 0x10000 + bytes.readUInt16LE(at + 2);

/** D-float: a sign, 8 bits of exponent and 55 of fraction, in four words. */
export function realAt(bytes: Buffer, at: number): number {
  const first = bytes.readUInt16LE(at);
  const exponent = (first >> 7) & 0xff;
  if (exponent === 0) return 0;
  const rest =
    bytes.readUInt16LE(at + 2) + (bytes.readUInt16LE(at + 4) + bytes.readUInt16LE(at + 6) / 2 ** 16) / 2 ** 16;
  return (first & 0x8000 ? -1 : 1) * (128 + (first & 0x7f) + rest / 2 ** 16) * 2 ** (exponent - 136);
}

export const longsAt = (bytes: Buffer, at: number): Vec3 => [
  longAt(bytes, at),
  longAt(bytes, at + 4),
  longAt(bytes, at + 8),
];

export const realsAt = (bytes: Buffer, at: number): Vec3 => [
  realAt(bytes, at),
  realAt(bytes, at + 8),
  realAt(bytes, at + 16),
];
