import { readFile, stat } from 'node:fs/promises';
import { InputError } from '../../shared/input-error.ts';
import { explainFileError } from '../files.ts';
import { MAX_TABLE_BYTES, MAX_TABLE_ROWS } from '../limits.ts';
import { readDelimited } from './read-delimited.ts';
import { type Table, tableTooLarge } from './table.ts';

const ZIP_SIGNATURE = Buffer.from('504b0304', 'hex');
const COMPOUND_FILE_SIGNATURE = Buffer.from('d0cf11e0', 'hex');

/** Turns CSV, TSV or xlsx bytes into rows. `findRecords` then finds the header and reads the values. */
export async function readTable(path: string, bytes: Buffer, mostRows = MAX_TABLE_ROWS): Promise<Table> {
  if (bytes.length > MAX_TABLE_BYTES) throw tableTooLarge(path, MAX_TABLE_BYTES);
  const signature = bytes.subarray(0, 4);
  if (signature.equals(COMPOUND_FILE_SIGNATURE)) {
    throw new InputError(path, {
      en: 'this is an old .xls workbook, or one with a password; save it as xlsx without a password',
      zh: '这是旧版 .xls 工作簿或带密码的工作簿，请另存为不带密码的 xlsx',
    });
  }
  const sheets = signature.equals(ZIP_SIGNATURE)
    ? await (await import('./read-workbook.ts')).readWorkbook(path, bytes)
    : [readDelimited(path, bytes, mostRows)];
  const filled = sheets.filter(({ rows }) => rows.length > 0);
  if (filled.length === 0) throw new InputError(path, { en: 'the file is empty', zh: '文件为空' });
  return { path, sheets: filled };
}

export async function readTableFile(path: string, mostRows?: number): Promise<Table> {
  try {
    if ((await stat(path)).size > MAX_TABLE_BYTES) throw tableTooLarge(path, MAX_TABLE_BYTES);
    return await readTable(path, await readFile(path), mostRows);
  } catch (error) {
    throw explainFileError(path, error);
  }
}
