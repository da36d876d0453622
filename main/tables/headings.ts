import { FOOT_M, INCH_M } from '../../shared/units.ts';

/** Folds away letter case, full-width forms, spaces and punctuation: "Category A" is `category_a`. */
export const foldName = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_\-.:*'"\u200b]/g, '');

const UNIT_NAMES: readonly (readonly [number, string])[] = [
  [1, 'm metre metres meter meters 米'],
  [0.001, 'mm millimetre millimetres millimeter millimeters 毫米'],
  [0.01, 'cm 厘米'],
  [0.1, 'dm 分米'],
  [1000, 'km 千米 公里'],
  [INCH_M, 'in inch inches 英寸'],
  [FOOT_M, 'ft foot feet 英尺'],
  [0.9144, 'yd yard yards'],
];
const METRES_BY_UNIT = new Map(UNIT_NAMES.flatMap(([metres, names]) => names.split(' ').map((name) => [name, metres])));

/** Metres in a unit of length, however it is written: `mm`, `(MM)`, `单位：毫米`. */
export function metresIn(unit: string): number | null {
  return METRES_BY_UNIT.get(foldName(unit).replace(/^[([]?(?:units?|单位)?|[)\]]$/g, '')) ?? null;
}

export interface Heading {
  /** Folded. */
  readonly name: string;
  /** What stood in brackets or as a unit after the name, folded. */
  readonly unit: string | null;
}

/** The ways to read a header cell, the literal one first: `Depth (mm)` is also `depth` in `mm`. */
export function readingsOf(cell: string): Heading[] {
  const text = cell.normalize('NFKC').trim();
  const readings: Heading[] = [{ name: foldName(text), unit: null }];
  const bracketed = /^(.+?)[([【](.*)[)\]】][\s*:]*$/s.exec(text);
  const suffixed = /^(.+?)(?:\s+in\s+|[\s_/,-]+|(?<=\p{Script=Han})(?=[a-z]))([a-z]+|\p{Script=Han}+)$/isu.exec(text);
  const [, name, unit] = bracketed ?? (suffixed && metresIn(suffixed[2]) !== null ? suffixed : []);
  if (name !== undefined) readings.push({ name: foldName(name), unit: foldName(unit) });
  return readings;
}
