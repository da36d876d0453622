import type ExcelJS from 'exceljs';
import { xmlSafe } from '../../../shared/xml-safe.ts';
import { replaceFile } from '../../files.ts';
import type { Cell } from '../table.ts';
import type { PlacedPicture } from './drawing.ts';
import { heightOf, styleAt } from './row-height.ts';
import type { ColumnLayout, RowSpec, SheetSpec } from './sheet-spec.ts';
import { WorkbookStream } from './workbook-stream.ts';

/** Excel's own limits. Beyond either it asks to repair the file. */
export const MAX_SHEET_ROWS = 2 ** 20;
const MAX_CELL_CHARACTERS = 32_767;

const A4 = 9;
/** One character of column width is 7 pixels. */
const CHARACTER_PT = 5.25;
/** A sheet wider than this prints in landscape. */
const PORTRAIT_CHARACTERS = 135;
const FOOTER_TITLE_CHARACTERS = 80;
/** Each sheet's view refers to it. In twentieths of a point. */
const WINDOW = { x: 0, y: 0, width: 28_000, height: 15_000, firstSheet: 0, activeTab: 0, visibility: 'visible' };

export interface WorkbookOptions {
  /** At the foot of each page. */
  readonly title: string;
  /** Writes text in its cells, in place of one table of strings that must be held until the end. */
  readonly isLarge?: boolean;
}

/** Streams the sheets to an xlsx file that prints on A4. Text is never taken for a formula. */
export function writeWorkbook(path: string, sheets: readonly SheetSpec[], options: WorkbookOptions): Promise<void> {
  return replaceFile(path, async (temporaryPath) => {
    const stream = new WorkbookStream(temporaryPath, !options.isLarge);
    const title = xmlSafe(options.title);
    Object.assign(stream.workbook, { creator: 'PipeClear', lastModifiedBy: 'PipeClear', title, views: [WINDOW] });
    try {
      for (const sheet of sheets) await writeSheet(stream, sheet, title);
      await stream.end();
    } catch (error) {
      await stream.abort();
      throw error;
    }
  });
}

async function writeSheet(stream: WorkbookStream, spec: SheetSpec, title: string): Promise<void> {
  const { columns, headerRows = 0 } = spec;
  const sheet = stream.workbook.addWorksheet(spec.name, sheetOptions(spec, title));
  sheet.columns = columns.map(({ width, isHidden }) => ({ width, hidden: isHidden }));
  const pictures: PlacedPicture[] = [];
  // A row is held back until the next tells whether it heads a folded group.
  let held: ExcelJS.Row | undefined;
  for await (const content of spec.rows) {
    if (held && content.isFolded && !held.hidden) Object.defineProperty(held, 'collapsed', { value: true });
    held?.commit();
    held = addRow(sheet, content, columns);
    if (content.picture) {
      const { png, column, description } = content.picture;
      const cell = { cellWidthPt: columns[column].width * CHARACTER_PT, cellHeightPt: held.height };
      pictures.push({ png, column, description: xmlSafe(description), row: held.number - 1, ...cell });
    }
    await stream.keepPace();
  }

  const lastRow = held?.number ?? 1;
  const letter = (column: number) => sheet.getColumn(column).letter;
  if (spec.printedColumns) sheet.pageSetup.printArea = `A$1:${letter(spec.printedColumns)}$${lastRow}`;
  if (lastRow > headerRows) {
    // Sorting moves only the cells under the filter, so it spans the hidden columns too.
    if (spec.hasFilter) sheet.autoFilter = `A${headerRows}:${letter(columns.length)}${lastRow}`;
    for (const [index, { choices }] of columns.entries()) {
      if (choices) offerChoices(sheet, `${letter(index + 1)}${headerRows + 1}:${letter(index + 1)}${lastRow}`, choices);
    }
  }
  stream.endSheet(sheet, pictures);
}

function sheetOptions(spec: SheetSpec, title: string): Partial<ExcelJS.AddWorksheetOptions> {
  const { columns, headerRows = 0, frozenColumns = 0, printedColumns } = spec;
  const printedWidth = columns.slice(0, printedColumns).reduce((sum, { width }) => sum + width, 0);
  const footerTitle = [...title].slice(0, FOOTER_TITLE_CHARACTERS).join('').replaceAll('&', '&&');
  return {
    properties: {
      dyDescent: 0.25,
      outlineLevelRow: spec.hasFoldedRows ? 1 : 0,
      outlineProperties: { summaryBelow: false, summaryRight: false },
    },
    views: [headerRows ? { state: 'frozen', xSplit: frozenColumns, ySplit: headerRows } : { showGridLines: false }],
    pageSetup: {
      paperSize: A4,
      orientation: printedWidth > PORTRAIT_CHARACTERS ? 'landscape' : 'portrait',
      fitToPage: true,
      fitToWidth: 1,
      fitToHeight: 0,
      printTitlesRow: headerRows ? `1:${headerRows}` : undefined,
      margins: { left: 0.4, right: 0.4, top: 0.65, bottom: 0.65, header: 0.3, footer: 0.3 },
    },
    // The space keeps a title's first digits out of the font size.
    headerFooter: { oddHeader: headerRows ? '&L&B&14&A' : undefined, oddFooter: `&L&9 ${footerTitle}&R&9&P / &N` },
  };
}

function addRow(sheet: ExcelJS.Worksheet, content: RowSpec, columns: readonly ColumnLayout[]): ExcelJS.Row {
  const { values, isFolded, isMerged } = content;
  const row = sheet.addRow([]);
  for (let index = 0; index < values.length; index++) {
    const cell = row.getCell(index + 1);
    cell.value = cellValue(values[index]);
    cell.style = styleAt(content, index);
  }
  row.height = heightOf(content, columns);
  if (isMerged && values.length < columns.length)
    sheet.mergeCells(row.number, values.length, row.number, columns.length);
  if (isFolded) {
    row.outlineLevel = 1;
    row.hidden = true;
    // exceljs would mark the folded rows, where Excel marks the row that they fold under.
    Object.defineProperty(row, 'collapsed', { value: false });
  }
  return row;
}

function offerChoices(sheet: ExcelJS.Worksheet, range: string, choices: readonly string[]): void {
  const { dataValidations } = sheet as unknown as { dataValidations: { add(range: string, rule: object): void } };
  dataValidations.add(range, {
    type: 'list',
    allowBlank: true,
    showErrorMessage: true,
    formulae: [`"${choices.join()}"`],
  });
}

function cellValue(value: Cell | null): Cell | null {
  if (typeof value !== 'string') return Number.isFinite(value) ? value : null;
  const fitted = value.length > MAX_CELL_CHARACTERS ? `${value.slice(0, MAX_CELL_CHARACTERS - 1)}…` : value;
  // Excel reads `_x0041_` as the letter A unless its underscore is escaped likewise.
  return xmlSafe(fitted).replace(/_(?=x[0-9a-f]{4}_)/gi, '_x005F_') || null;
}
