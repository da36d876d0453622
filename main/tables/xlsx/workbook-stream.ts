// All that touches the inside of exceljs's streaming writer, which ignores back pressure, has no pictures,
// and orders a sheet's properties so that Excel asks to repair it. package.json pins the version for this reason.
import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { createRequire } from 'node:module';
import { PassThrough } from 'node:stream';
import { finished } from 'node:stream/promises';
import type ExcelJS from 'exceljs';
import { drawingParts, type PlacedPicture } from './drawing.ts';

interface Internals {
  readonly zip: {
    append(source: PassThrough | Buffer | string, entry: { name: string; store?: boolean }): void;
    abort(): void;
  };
  readonly sharedStrings: unknown;
  readonly _worksheets: unknown[];
  _openStream(name: string): object;
}

// The writer alone loads in half the time of the whole library.
const require = createRequire(import.meta.url);
const WorkbookWriter: typeof ExcelJS.stream.xlsx.WorkbookWriter = require('exceljs/lib/stream/xlsx/workbook-writer.js');
const ContentTypes: new () => {
  toXml(model: object): string;
} = require('exceljs/lib/xlsx/xform/core/content-types-xform.js');

const CHUNK_CHARACTERS = 2 ** 16;

/** One workbook, written a sheet at a time. */
export class WorkbookStream {
  readonly workbook: ExcelJS.stream.xlsx.WorkbookWriter & Internals;
  readonly #file;
  /** Rejects as soon as the disk refuses. */
  readonly #written: Promise<void>;
  readonly #drawings: { name: string }[] = [];
  #sheetXml = new PassThrough();
  #hasDrawing = false;

  constructor(path: string, useSharedStrings: boolean) {
    this.#file = createWriteStream(path);
    this.#written = finished(this.#file);
    this.#written.catch(() => undefined);
    const options = { stream: this.#file, useStyles: true, useSharedStrings, zip: { zlib: { level: 4 } } };
    this.workbook = new WorkbookWriter(options) as WorkbookStream['workbook'];
    this.workbook._openStream = (name) => this.#openSheetXml(name);
    this.workbook.addContentTypes = async () => this.#addContentTypes();
  }

  /** Waits while rows come faster than they are packed. */
  async keepPace(): Promise<void> {
    if (this.#sheetXml.writableNeedDrain) await Promise.race([once(this.#sheetXml, 'drain'), this.#written]);
  }

  endSheet(sheet: ExcelJS.Worksheet, pictures: readonly PlacedPicture[]): void {
    this.#hasDrawing = pictures.length > 0;
    sheet.commit();
    if (!this.#hasDrawing) return;
    this.#drawings.push({ name: `drawing${sheet.id}` });
    for (const [name, content] of drawingParts(sheet.id, pictures)) {
      const isXml = typeof content === 'string';
      this.workbook.zip.append(Buffer.from(content), { name, store: !isXml });
    }
  }

  async end(): Promise<void> {
    await Promise.all([this.workbook.commit(), this.#written]);
  }

  /** Lets go of the file, so that Windows allows its removal. */
  async abort(): Promise<void> {
    this.workbook.zip.abort();
    this.#file.destroy();
    await this.#written.catch(() => undefined);
  }

  #openSheetXml(name: string): object {
    const xml = new PassThrough({ highWaterMark: 4 * CHUNK_CHARACTERS });
    this.#sheetXml = xml;
    this.workbook.zip.append(xml, { name });
    let pending = '';
    return {
      pause: () => undefined,
      write: (piece: string | { toBuffer(): Buffer }) => {
        pending += typeof piece === 'string' ? piece : this.#mend(piece.toBuffer().toString());
        if (pending.length < CHUNK_CHARACTERS) return;
        xml.write(pending);
        pending = '';
      },
      end: () => xml.end(pending),
    };
  }

  /** Rows come as strings, and only the sheet's frame passes through here. */
  #mend(frame: string): string {
    return frame
      .replace(/(<pageSetUpPr[^>]*>)(<outlinePr[^>]*>)/, '$2$1')
      .replace('</worksheet>', this.#hasDrawing ? '<drawing r:id="rId1"/></worksheet>' : '$&');
  }

  #addContentTypes(): void {
    const { _worksheets, sharedStrings, zip } = this.workbook;
    const media = this.#drawings.map(() => ({ type: 'image', extension: 'png' }));
    const model = { worksheets: _worksheets.filter(Boolean), sharedStrings, media, drawings: this.#drawings };
    zip.append(new ContentTypes().toXml(model), { name: '[Content_Types].xml' });
  }
}
