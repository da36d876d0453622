import { XMLBuilder } from 'fast-xml-parser';
import type { Picture } from './sheet-spec.ts';

/** A picture in its cell, whose size is in points. */
export interface PlacedPicture extends Picture {
  readonly row: number;
  readonly cellWidthPt: number;
  readonly cellHeightPt: number;
}

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const EMU_PER_PT = 12_700;
const MARGIN_PT = 3;
const PNG_WIDTH_OFFSET = 16;

const toXml = (root: object): string =>
  `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>${new XMLBuilder({ ignoreAttributes: false, attributeNamePrefix: '$' }).build(root)}`;

const relationships = (type: string, targets: readonly string[]): string =>
  toXml({
    Relationships: {
      $xmlns: `${SCHEMAS}/package/2006/relationships`,
      Relationship: targets.map(($Target, index) => ({
        $Id: `rId${index + 1}`,
        $Type: `${RELATIONSHIPS}/${type}`,
        $Target,
      })),
    },
  });

/** The parts of the package that hold a sheet's pictures, which exceljs writes only for a workbook in memory. */
export function drawingParts(sheetId: number, pictures: readonly PlacedPicture[]): [string, string | Uint8Array][] {
  const names = pictures.map((_, index) => `media/sheet${sheetId}image${index + 1}.png`);
  const drawing = {
    'xdr:wsDr': {
      '$xmlns:xdr': `${SCHEMAS}/drawingml/2006/spreadsheetDrawing`,
      '$xmlns:a': `${SCHEMAS}/drawingml/2006/main`,
      '$xmlns:r': RELATIONSHIPS,
      'xdr:oneCellAnchor': pictures.map(anchorOf),
    },
  };
  const targets = names.map((name) => `../${name}`);
  return [
    [`xl/worksheets/_rels/sheet${sheetId}.xml.rels`, relationships('drawing', [`../drawings/drawing${sheetId}.xml`])],
    [`xl/drawings/drawing${sheetId}.xml`, toXml(drawing)],
    [`xl/drawings/_rels/drawing${sheetId}.xml.rels`, relationships('image', targets)],
    ...pictures.map(({ png }, index): [string, Uint8Array] => [`xl/${names[index]}`, png]),
  ];
}

function anchorOf({ png, description, row, column, cellWidthPt, cellHeightPt }: PlacedPicture, index: number): object {
  const header = new DataView(png.buffer, png.byteOffset + PNG_WIDTH_OFFSET);
  const [width, height] = [header.getUint32(0), header.getUint32(4)];
  const scale = Math.min((cellWidthPt - 2 * MARGIN_PT) / width, (cellHeightPt - 2 * MARGIN_PT) / height);
  const emu = (points: number) => Math.round(points * EMU_PER_PT);
  const size = { $cx: emu(width * scale), $cy: emu(height * scale) };
  return {
    'xdr:from': {
      'xdr:col': column,
      'xdr:colOff': emu(MARGIN_PT),
      'xdr:row': row,
      'xdr:rowOff': emu((cellHeightPt - height * scale) / 2),
    },
    'xdr:ext': size,
    'xdr:pic': {
      'xdr:nvPicPr': {
        'xdr:cNvPr': { $id: index + 2, $name: `Picture ${index + 1}`, $descr: description },
        'xdr:cNvPicPr': { 'a:picLocks': { $noChangeAspect: 1 } },
      },
      'xdr:blipFill': { 'a:blip': { '$r:embed': `rId${index + 1}` }, 'a:stretch': { 'a:fillRect': '' } },
      'xdr:spPr': {
        'a:xfrm': { 'a:off': { $x: 0, $y: 0 }, 'a:ext': size },
        'a:prstGeom': { $prst: 'rect', 'a:avLst': '' },
      },
    },
    'xdr:clientData': '',
  };
}
