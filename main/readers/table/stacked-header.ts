import { readingsOf } from '../../tables/headings.ts';
import { isNumeric } from '../../tables/numbers.ts';
import type { Row, Sheet } from '../../tables/table.ts';
import { END_WORDS } from './columns.ts';

const GROUPS = new Set(
  [...END_WORDS.start, ...END_WORDS.end, '']
    .flatMap((end) => ['', 'point', 'coordinates', '坐标', '平面坐标', '高程', '标高'].map((what) => end + what))
    .filter(Boolean),
);
const UNDER_A_GROUP = /^(?:[xy]|[xy]坐标|easting|northing|点号|point|埋深|depth)$/;
const ROWS_SEARCHED = 50;

const groupIn = (cell: string) => readingsOf(cell).find(({ name }) => GROUPS.has(name));

/** Printed tables set `Start` over `X`, `Y` and `Z`. Joins two such rows into one header. */
export function withOneHeaderRow(sheet: Sheet): Sheet {
  const { rows } = sheet;
  const isLowerHalf = ({ cells }: Row) =>
    !cells.some(isNumeric) &&
    cells.some((cell) => readingsOf(String(cell)).some(({ name }) => UNDER_A_GROUP.test(name)));
  const index = rows
    .slice(0, Math.min(ROWS_SEARCHED, rows.length - 1))
    .findIndex(({ cells }, i) => cells.some((cell) => groupIn(String(cell))) && isLowerHalf(rows[i + 1]));
  if (index < 0) return sheet;

  const [upper, lower] = [rows[index], rows[index + 1]];
  let above = '';
  const cells = Array.from({ length: Math.max(upper.cells.length, lower.cells.length) }, (_, column) => {
    const [own, below] = [upper, lower].map((row) => String(row.cells[column] ?? ''));
    // Saved as text, a merged cell leaves its value in the first column only.
    above = own || above;
    const group = groupIn(above);
    if (below === '' || below === own || !group) return below || own;
    const hasOwnUnit = readingsOf(below).length > 1;
    return `${group.name} ${below}${group.unit && !hasOwnUnit ? ` (${group.unit})` : ''}`;
  });
  return { ...sheet, rows: rows.toSpliced(index, 2, { number: lower.number, cells }) };
}
