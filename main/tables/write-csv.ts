import { stringify } from 'csv-stringify/sync';
import { guardFormula } from './formula-guard.ts';
import type { Cell } from './table.ts';

/** CSV that Excel opens as UTF-8, with text kept as text. Pass `isContinued` for all but a file's first piece. */
export function formatCsv(rows: readonly (readonly (Cell | null)[])[], isContinued = false): string {
  return stringify([...rows], {
    bom: !isContinued,
    record_delimiter: 'windows',
    // Where the list separator is a semicolon, Excel would start a new, unguarded cell at an unquoted one.
    quoted_match: /[;\t\r\n]/,
    cast: { string: guardFormula },
  });
}
