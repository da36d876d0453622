// The values of one row.

import type { Datum, Level, Stated, SurveyPoint } from '../../../shared/model/table-rows.ts';
import { INCH_M } from '../../../shared/units.ts';
import { metresIn } from '../../tables/headings.ts';
import { isNumeric, valueError } from '../../tables/numbers.ts';
import type { Records, TableRecord } from '../../tables/records.ts';
import {
  ATTRIBUTE_NAMES,
  type Attribute,
  type AttributeValues,
  bareUnitM,
  isTextAttribute,
  statedByValues,
} from '../cad/attributes.ts';
import { DATUMS, type End, type Key } from './columns.ts';

export type FirstAxis = 'easting' | 'northing';
export type Columns = Records<Key>['columns'];

/** Survey coordinates with a zone number in front come to 5e7. */
const FARTHEST_M = 1e9;
const DATUM_WORDS: readonly (readonly [Datum, RegExp])[] = [
  ['top', /top|crown|cover|顶/i],
  ['centre', /cent|中/i],
  ['bottom', /bottom|外底/i],
  ['invert', /invert|底/i],
];

export const attributesIn = (columns: Columns): Attribute[] =>
  (Object.keys(ATTRIBUTE_NAMES) as Attribute[]).filter((attribute) => columns[attribute]);

export const hasNamedAxes = (columns: Columns, end: End): boolean =>
  Boolean(columns[`${end}:east`] && columns[`${end}:north`]);

export const hasPlan = (columns: Columns, end: End): boolean =>
  hasNamedAxes(columns, end) || Boolean(columns[`${end}:x`] && columns[`${end}:y`]);

export const hasLevel = (columns: Columns, end: End): boolean =>
  [...DATUMS, 'z', 'depth'].some((field) => columns[`${end}:${field}` as Key]);

function lengthOf(record: TableRecord<Key>, key: Key): number | undefined {
  if (record.cell(key) === '') return undefined;
  const metres = record.length(key) ?? undefined;
  if (metres && !(Math.abs(metres) < FARTHEST_M)) {
    throw valueError(record.place(key), record.cell(key), { en: 'is too large', zh: '数值过大' });
  }
  return metres;
}

export function levelOf(record: TableRecord<Key>, columns: Columns, end: End): Level {
  const [zM, depthM, groundM] = (['z', 'depth', 'ground'] as const).map((field) => lengthOf(record, `${end}:${field}`));
  const [height] = DATUMS.flatMap((datum) => {
    const metres = lengthOf(record, `${end}:${datum}`);
    return metres === undefined ? [] : [{ datum, metres }];
  });
  const isZOfGround = !columns[`${end}:ground`] && (columns[`${end}:depth`] ?? columns[':depth']);
  return isZOfGround ? { height, depthM, groundM: zM } : { height, depthM, groundM, zM };
}

/** Null where the row leaves a coordinate out. */
export function pointOf(
  record: TableRecord<Key>,
  columns: Columns,
  end: End,
  firstAxis: FirstAxis,
): SurveyPoint | null {
  const fields = hasNamedAxes(columns, end)
    ? (['east', 'north'] as const)
    : firstAxis === 'easting'
      ? (['x', 'y'] as const)
      : (['y', 'x'] as const);
  const [eastM, northM] = fields.map((field) => lengthOf(record, `${end}:${field}`));
  return eastM === undefined || northM === undefined ? null : { eastM, northM, ...levelOf(record, columns, end) };
}

export function depthDatumOf(record: TableRecord<Key>): Datum | null {
  const text = record.text('depthTo');
  const datum = text === '' ? null : DATUM_WORDS.find(([, words]) => words.test(text))?.[0];
  if (datum !== undefined) return datum;
  throw valueError(record.place('depthTo'), text, {
    en: 'should be top, centre, invert or bottom',
    zh: '应为管顶、管中心、管内底或管外底',
  });
}

export function statedOf(
  record: TableRecord<Key>,
  columns: Columns,
  attributes: readonly Attribute[],
): { stated: Stated; wallM: number } {
  const values: AttributeValues = {};
  for (const attribute of attributes) {
    const text = record.text(attribute);
    if (text === '') continue;
    const [, digits = '', unit = ''] = /^(.*?\d)\s*(\p{L}*|")$/u.exec(text.slice(0, 40).normalize('NFKC')) ?? [];
    if (isTextAttribute(attribute) || !isNumeric(digits)) values[attribute] = text;
    else if (unit === '"') values[attribute] = Number(digits) * INCH_M;
    else if (unit && !metresIn(unit)) values[attribute] = text;
    else {
      const isBare = !unit && !metresIn(columns[attribute]?.unit ?? '');
      values[attribute] =
        record.length(attribute, isBare ? bareUnitM(attribute, record.number(attribute) ?? 0) : 1) ?? text;
    }
  }
  return { stated: statedByValues(values), wallM: typeof values.wall === 'number' ? values.wall : 0 };
}
