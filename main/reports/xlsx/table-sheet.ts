import type { Language } from '../../../shared/text.ts';
import type { RowSpec, SheetSpec } from '../../tables/xlsx/sheet-spec.ts';
import { cellStyle, HEADER_STYLE } from '../../tables/xlsx/styles.ts';
import { type Column, inLanguage, type ReportTable } from '../content/report-table.ts';

export const MARKED_COLOUR = 'B3261E';
const INPUT_FILL = 'FFFBE6';
const FOLDED_FILL = 'F3F5F8';
const MESSAGE_STYLE = cellStyle({ isPlain: true, isOneLine: true });
/** Two lines, and room for the filter's button. */
const HEADER_HEIGHT_PT = 42;

/** Nothing where the table is empty and has nothing to say about it. */
export function tableSheet<Row>(table: ReportTable<Row>, language: Language): SheetSpec[] {
  if (table.rows.length === 0 && !table.whenEmpty) return [];
  const columns = [...table.columns, ...(table.details ?? [])];
  return [
    {
      name: table.name[language],
      columns: columns.map(({ width, role, choices }) => ({
        width,
        isHidden: role === 'hidden',
        choices: table.rows.length > 0 ? choices?.map((choice) => choice[language]) : undefined,
      })),
      rows: rowsOf(table, columns, language),
      headerRows: 1,
      frozenColumns: table.details ? 1 : 0,
      hasFilter: true,
      hasFoldedRows: table.isFolded && table.rows.some(table.isFolded),
      printedColumns: table.details && table.columns.length,
    },
  ];
}

function* rowsOf<Row>(
  table: ReportTable<Row>,
  columns: readonly Column<Row>[],
  language: Language,
): Generator<RowSpec> {
  yield {
    values: columns.map(({ heading }) => heading[language]),
    styles: HEADER_STYLE,
    leastHeightPt: HEADER_HEIGHT_PT,
  };
  if (table.rows.length === 0) yield { values: [inLanguage(table.whenEmpty, language)], styles: MESSAGE_STYLE };
  const [headStyles, foldedStyles] = [false, true].map((isFolded) =>
    columns.map((column) => stylesOf(column, isFolded)),
  );
  for (const row of table.rows) {
    const isFolded = table.isFolded?.(row);
    const styles = isFolded ? foldedStyles : headStyles;
    yield {
      values: columns.map(({ value, decimals }) => {
        const cell = inLanguage(value(row), language);
        // One digit more than is shown keeps float noise out of filters and sums.
        return typeof cell === 'number' ? Number(cell.toFixed((decimals ?? 0) + 1)) : cell;
      }),
      styles: columns.map(({ isMarked }, index) => styles[index][isMarked?.(row) ? 'marked' : 'plain']),
      isFolded,
    };
  }
}

function stylesOf<Row>({ decimals, role, align }: Column<Row>, isFolded: boolean) {
  const look = {
    align,
    format: decimals === undefined ? undefined : `${(0).toFixed(decimals)}_ `,
    fill: role === 'input' ? INPUT_FILL : isFolded ? FOLDED_FILL : undefined,
    isOneLine: decimals !== undefined || role === 'list' || role === 'hidden',
  };
  return { plain: cellStyle(look), marked: cellStyle({ ...look, colour: MARKED_COLOUR, isBold: true }) };
}
