import { displayWidth } from '../display-width.ts';
import type { CellStyle, ColumnLayout, RowSpec } from './sheet-spec.ts';

const LINE_PT = 13;
const PADDING_PT = 5;
/** Excel's own limit. */
const MAX_ROW_PT = 409;
/** A line may break after a space or a hyphen, and around any Chinese character. */
const WORDS = /[!-,.-\u2e7f]+-? ?|./gsu;

export const styleAt = ({ styles }: RowSpec, index: number): CellStyle =>
  Array.isArray(styles) ? styles[index] : (styles as CellStyle);

/** Fits a row to its wrapped text. LibreOffice does not on opening a file, and no spreadsheet does for merged cells. */
export function heightOf(row: RowSpec, columns: readonly ColumnLayout[]): number {
  let lines = 1;
  for (const [index, value] of row.values.entries()) {
    if (typeof value !== 'string') continue;
    const { wrapText, textRotation } = styleAt(row, index).alignment ?? {};
    if (!wrapText || textRotation) continue;
    const isStretched = row.isMerged && index === row.values.length - 1;
    const width = isStretched ? columns.slice(index).reduce((sum, each) => sum + each.width, 0) : columns[index].width;
    if (value.length * 2 <= width && !value.includes('\n')) continue;
    lines = Math.max(
      lines,
      value.split('\n').reduce((sum, paragraph) => sum + countLines(paragraph, width), 0),
    );
  }
  return Math.min(MAX_ROW_PT, Math.max(row.leastHeightPt ?? 0, lines * LINE_PT + PADDING_PT));
}

function countLines(paragraph: string, width: number): number {
  if (displayWidth(paragraph) <= width) return 1;
  let [lines, used] = [1, 0];
  for (const word of paragraph.match(WORDS) ?? []) {
    const length = displayWidth(word);
    if (used > 0 && used + length > width + Number(word.endsWith(' '))) [lines, used] = [lines + 1, 0];
    // A word longer than the column is cut.
    for (used += length; used > width + 1; used -= width) lines++;
  }
  return lines;
}
