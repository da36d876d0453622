// Each kind of sheet, as rows of plain data.

import type { Element } from '../../../shared/model/element.ts';
import { statesSize } from '../../../shared/model/element.ts';
import type { Level, PipeRow, PropertyRow, SurveyLine, SurveyPoint } from '../../../shared/model/table-rows.ts';
import type { Text } from '../../../shared/text.ts';
import type { Records, TableRecord } from '../../tables/records.ts';
import type { Key } from './columns.ts';
import { attributesIn, depthDatumOf, type FirstAxis, hasPlan, levelOf, pointOf, statedOf } from './fields.ts';
import { createPipeMaker } from './pipes.ts';

/** A sheet's records, and its name or its file's. */
export type Named = Records<Key> & { readonly name: string };

/** Point numbers match in any letter case and width. */
const foldPoint = (text: string): string => text.normalize('NFKC').toUpperCase();

const TOTAL = /^(?:(?:sub|grand)?[ -]?total|sum|[合小总共]\s*计)[:：]?$/i;

/** A total; or a subheading or note, whose one text a merged cell repeats. */
const isNote = ({ row }: TableRecord<Key>): boolean => {
  const filled = row.cells.filter((cell) => cell !== '');
  return TOTAL.test(String(filled[0])) || filled.every((cell) => cell === filled[0]);
};

const dataOf = ({ records }: Named) => records.filter((record) => !isNote(record));

function createRowReader({ columns, name: sheetName }: Named) {
  const attributes = attributesIn(columns);
  const hasDepths = Boolean(columns[':depth'] ?? columns['start:depth']);
  const taken = new Set<string>();
  return (record: TableRecord<Key>, fallbackId: string, fallbackLayer = sheetName): PipeRow => {
    const { stated, wallM } = statedOf(record, columns, attributes);
    const service = stated.systems?.[0].name ?? record.text('kind');
    const layer = record.text('layer') || service || fallbackLayer;
    // As a system, the service would keep the pipe from joining one that another model calls differently.
    if (service === layer) delete stated.systems;
    else if (service) stated.systems = [{ name: service }];
    const wanted = record.text('id') || fallbackId;
    const id = taken.has(wanted) ? `${wanted} #${record.row.number}` : wanted;
    taken.add(id);
    return {
      id,
      sheetName,
      name: record.text('name') || wanted,
      layer,
      stated,
      wallM,
      hasDepths,
      depthTo: depthDatumOf(record),
    };
  };
}

export function readSchedule(sheet: Named, firstAxis: FirstAxis): Element[] {
  const [readRow, makePipe] = [createRowReader(sheet), createPipeMaker()];
  return dataOf(sheet).flatMap((record, index) => {
    const row = readRow(record, record.text('name') || `#${index + 1}`);
    const both = sheet.columns['start:z'] && !row.hasDepths ? {} : levelOf(record, sheet.columns, '');
    const ends = (['start', 'end'] as const).map((end) => {
      const point = pointOf(record, sheet.columns, end, firstAxis);
      return point && { ...point, ...completed(point, both) };
    });
    const isAside = ends.every((end) => end === null) && Object.keys(row.stated).length === 0;
    const number = record.row.number;
    return isAside
      ? []
      : makePipe(row, ends, { en: `row ${number} lacks a coordinate`, zh: `第 ${number} 行缺少坐标` });
  });
}

const givesHeight = ({ height, depthM }: Level): boolean => height !== undefined || depthM !== undefined;

/** The level of an end, with what its point or its whole row says where it says nothing itself. */
export function completed(own: Level, general: Level): Level {
  const { height, depthM } = givesHeight(own) ? own : general;
  return { height, depthM, groundM: own.groundM ?? general.groundM, zM: own.zM ?? general.zM };
}

const pointKeyOf = ({ columns }: Named): Key =>
  (['start:point', ':point', 'id', 'name'] as const).find((key) => columns[key]) ?? ':point';

export function readPoints(sheet: Named, firstAxis: FirstAxis): Map<string, SurveyPoint> {
  const points = new Map<string, SurveyPoint>();
  const key = pointKeyOf(sheet);
  for (const record of dataOf(sheet)) {
    const [id, point] = [foldPoint(record.text(key)), pointOf(record, sheet.columns, '', firstAxis)];
    if (id === '' || !point) continue;
    const earlier = points.get(id);
    if (!earlier) points.set(id, point);
    else if (earlier.eastM !== point.eastM || earlier.northM !== point.northM) {
      throw record.error({
        en: `the point ${id} is listed above at another place`,
        zh: `点号 ${id} 与前面的行重复，且坐标不同`,
      });
    }
  }
  return points;
}

/**
 * A table of lines, or a survey's one-sheet form. There each row is a point and one that it connects to, with the
 * depth at the first; further rows of a point may leave its number out, and a line may be listed from both ends.
 */
export function readLines(sheet: Named): SurveyLine[] {
  const readRow = createRowReader(sheet);
  const isOneSheet = hasPlan(sheet.columns, '');
  const key = pointKeyOf(sheet);
  const lines: SurveyLine[] = [];
  const awaitingReverse = new Map<string, number>();
  let from = '';
  for (const record of dataOf(sheet)) {
    from = foldPoint(record.text(key)) || (isOneSheet ? from : '');
    const to = foldPoint(record.text('end:point'));
    if (to === '' && (isOneSheet || from === '')) continue;
    const general = levelOf(record, sheet.columns, '');
    const start = { point: from, level: completed(levelOf(record, sheet.columns, 'start'), general) };
    const end = { point: to, level: completed(levelOf(record, sheet.columns, 'end'), isOneSheet ? {} : general) };

    const reverse = awaitingReverse.get(`${to}\n${from}`);
    if (reverse !== undefined) {
      const [first, last] = lines[reverse].ends;
      lines[reverse] = { ...lines[reverse], ends: [first, { ...last, level: completed(last.level, start.level) }] };
      awaitingReverse.delete(`${to}\n${from}`);
      continue;
    }
    if (isOneSheet) awaitingReverse.set(`${from}\n${to}`, lines.length);
    // Surveyors begin a point's number with the initials of its service.
    const initials = /[A-Z]{2}(?=[-_ ]?\d)/.exec(from)?.[0];
    lines.push({
      ...readRow(record, `${from}-${to}`, initials ? `${sheet.name} ${initials}` : sheet.name),
      ends: [start, end],
    });
  }
  return lines;
}

export function readProperties(sheet: Named): { rows: PropertyRow[]; warnings: Text[] } {
  const attributes = attributesIn(sheet.columns);
  const unread: TableRecord<Key>[] = [];
  const rows = dataOf(sheet)
    .filter((record) => record.text('id') !== '')
    .map((record) => {
      const { stated } = statedOf(record, sheet.columns, attributes);
      const hasText = (['outer', 'nominal', 'size', 'bore'] as const).some((key) =>
        /[\p{L}\p{N}]/u.test(record.text(key)),
      );
      if (hasText && !statesSize(stated)) unread.push(record);
      return { id: record.text('id'), model: record.text('model'), stated };
    });
  const first = unread[0]?.row.number;
  const warning = {
    en: `${unread.length} of its sizes could not be read, the first in row ${first}; write them like 219, DN200 or 400x200`,
    zh: `有 ${unread.length} 个尺寸无法识别，第一个在第 ${first} 行；请写成 219、DN200 或 400x200 的形式`,
  };
  return { rows, warnings: unread.length > 0 ? [warning] : [] };
}
