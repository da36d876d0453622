import { createWriteStream } from 'node:fs';
import { finished } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import ExcelJS from 'exceljs';
import { xmlSafe } from '../../../shared/xml-safe.ts';
import { replaceFile } from '../../files.ts';
import type { Cell } from '../table.ts';
import { heightOf, styleAt } from './row-height.ts';
import type { ColumnLayout, Picture, RowSpec, SheetSpec } from './sheet-spec.ts';
import { keepCharactersWhole } from './whole-characters.ts';

/** Excel's own limits. Beyond either it asks to repair the file. */
export const MAX_SHEET_ROWS = 2 ** 20;
const MAX_CELL_CHARACTERS = 32_767;

const A4 = 9;
/** One character of column width is 7 pixels. */
const CHARACTER_PT = 5.25;
/** A sheet wider than this prints in landscape. */
const PORTRAIT_CHARACTERS = 135;
/** Between the margins of A4. */
const PAGE_WIDTH_PT = { portrait: 537, landscape: 784 };
/** Programs pad their columns, each by its own amount. */
const COLUMN_SLACK = 1.14;
const PICTURE_MARGIN_PT = 3;
const [PIXEL_PT, EMU_PER_PT] = [0.75, 12_700];
const PNG_WIDTH_OFFSET = 16;
const ROWS_A_TURN = 8;
const FOOTER_TITLE_CHARACTERS = 80;
/** Each sheet's view refers to it. In twentieths of a point. */
const WINDOW = { x: 0, y: 0, width: 28_000, height: 15_000, firstSheet: 0, activeTab: 0, visibility: 'visible' };

export interface WorkbookOptions {
  /** At the foot of each page. */
  readonly title: string;
  /** Streams its rows, so that memory stays small. exceljs writes no pictures that way. */
  readonly isLarge?: boolean;
}

/** Writes the sheets to an xlsx file that prints on A4. Text is never taken for a formula. */
export function writeWorkbook(path: string, sheets: readonly SheetSpec[], options: WorkbookOptions): Promise<void> {
  const title = xmlSafe(options.title);
  const properties = { creator: 'PipeClear', lastModifiedBy: 'PipeClear', title, views: [WINDOW] };
  const zip = { compressionOptions: { level: 4 }, zlib: { level: 4 } };
  return replaceFile(path, async (temporaryPath) => {
    const stream = createWriteStream(temporaryPath);
    const written = finished(stream);
    const write = async () => {
      const streamed = options.isLarge && new ExcelJS.stream.xlsx.WorkbookWriter({ stream, useStyles: true, zip });
      const workbook = Object.assign(streamed || keepCharactersWhole(new ExcelJS.Workbook()), properties);
      for (const spec of sheets) {
        const sheet = await writeSheet(workbook, spec, title);
        if (streamed) sheet.commit();
      }
      await (streamed ? streamed.commit() : workbook.xlsx.write(stream, { zip }));
    };
    try {
      await Promise.all([write(), written]);
    } finally {
      // Windows removes no file that is open.
      stream.destroy();
      await written.catch(() => undefined);
    }
  });
}

async function writeSheet(workbook: ExcelJS.Workbook, spec: SheetSpec, title: string): Promise<ExcelJS.Worksheet> {
  const { columns, headerRows = 0 } = spec;
  const sheet = workbook.addWorksheet(spec.name, sheetOptions(spec, title));
  sheet.columns = columns.map(({ width, isHidden }) => ({ width, hidden: isHidden }));
  // A row is held back until the next tells whether it heads a folded group.
  let held: ExcelJS.Row | undefined;
  for await (const content of spec.rows) {
    if (held && content.isFolded && !held.hidden) Object.defineProperty(held, 'collapsed', { value: true });
    held?.commit();
    held = addRow(sheet, content, columns);
    if (content.picture) addPicture(sheet, held, content.picture);
    // The packer works only between turns, and rows that wait for it fill memory.
    if (held.number % ROWS_A_TURN === 0) await setImmediate();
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
  return sheet;
}

/** As large as its cell allows. */
function addPicture(sheet: ExcelJS.Worksheet, row: ExcelJS.Row, { png, column }: Picture): void {
  const header = new DataView(png.buffer, png.byteOffset + PNG_WIDTH_OFFSET);
  const [width, height] = [header.getUint32(0), header.getUint32(4)];
  const widthPt = (sheet.getColumn(column + 1).width ?? 0) * CHARACTER_PT;
  const scale = Math.min((widthPt - 2 * PICTURE_MARGIN_PT) / width, (row.height - 2 * PICTURE_MARGIN_PT) / height);
  const corner = {
    col: column,
    row: row.number - 1,
    nativeCol: column,
    nativeRow: row.number - 1,
    nativeColOff: PICTURE_MARGIN_PT * EMU_PER_PT,
    nativeRowOff: Math.round(((row.height - height * scale) / 2) * EMU_PER_PT),
  };
  const image = sheet.workbook.addImage({ buffer: new Uint8Array(png).buffer, extension: 'png' });
  sheet.addImage(image, {
    tl: corner,
    ext: { width: (width * scale) / PIXEL_PT, height: (height * scale) / PIXEL_PT },
  });
}

function sheetOptions(spec: SheetSpec, title: string): Partial<ExcelJS.AddWorksheetOptions> {
  const { columns, headerRows = 0, frozenColumns = 0, printedColumns } = spec;
  const printedWidth = columns.slice(0, printedColumns).reduce((sum, { width }) => sum + width, 0);
  const orientation = printedWidth > PORTRAIT_CHARACTERS ? 'landscape' : 'portrait';
  const percent = Math.floor((100 * PAGE_WIDTH_PT[orientation]) / (printedWidth * CHARACTER_PT * COLUMN_SLACK));
  const footerTitle = [...title].slice(0, FOOTER_TITLE_CHARACTERS).join('').replaceAll('&', '&&');
  return {
    properties: {
      dyDescent: 0.25,
      ...(spec.hasFoldedRows && {
        outlineLevelRow: 1,
        outlineProperties: { summaryBelow: false, summaryRight: false },
      }),
    },
    views: [headerRows ? { state: 'frozen', xSplit: frozenColumns, ySplit: headerRows } : { showGridLines: false }],
    pageSetup: {
      paperSize: A4,
      orientation,
      // exceljs writes "fit to page" and an outline in an order that Excel refuses, so a sheet has only one of them.
      ...(spec.hasFoldedRows
        ? { scale: Math.min(100, Math.max(10, percent)) }
        : { fitToPage: true, fitToWidth: 1, fitToHeight: 0 }),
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
