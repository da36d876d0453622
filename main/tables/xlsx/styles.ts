import type { CellStyle } from './sheet-spec.ts';

interface Look {
  readonly size?: number;
  readonly isBold?: boolean;
  /** RRGGBB. */
  readonly colour?: string;
  readonly fill?: string;
  /** A number's format. Without one the cell is text, and stays so whatever is typed in it. */
  readonly format?: string;
  readonly align?: 'left' | 'center' | 'right';
  readonly isPlain?: boolean;
  readonly isOneLine?: boolean;
}

const LINE = { style: 'thin', color: { argb: 'FFC5CCD6' } } as const;

export function cellStyle({ size = 10, colour = '1B2430', format = '@', ...look }: Look = {}): CellStyle {
  return {
    font: { name: 'Calibri', size, bold: look.isBold, color: { argb: `FF${colour}` } },
    alignment: { vertical: look.isPlain ? 'bottom' : 'middle', horizontal: look.align, wrapText: !look.isOneLine },
    numFmt: format,
    ...(look.fill && { fill: { type: 'pattern', pattern: 'solid', fgColor: { argb: `FF${look.fill}` } } }),
    ...(!look.isPlain && { border: { top: LINE, left: LINE, bottom: LINE, right: LINE } }),
  };
}

export const HEADER_STYLE = cellStyle({ isBold: true, colour: 'FFFFFF', fill: '24466B', align: 'center' });
export const CAPTION_STYLE = cellStyle({ size: 12, isBold: true, colour: '24466B', isPlain: true, isOneLine: true });
export const TEXT_STYLE = cellStyle();
