// The bytes and numbers of text DXF.

/** An enum, since the bundler writes its values in place; it would make variables of constants. */
export enum Byte {
  lf = 10,
  cr = 13,
  space = 32,
  minus = 45,
  point = 46,
  zero = 48,
  nine = 57,
}

/** Each is exact, so a whole number of digits divided by one is rounded as the written number would be. */
export const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** Any number, or NaN. DXF has no thousands separator, so a comma is a decimal mark that the writer's locale put there. */
export const writtenNumber = (bytes: Buffer, start: number, end: number): number =>
  Number(bytes.toString('latin1', start, end).replace(',', '.').trim() || Number.NaN);
