import { writeFile } from 'node:fs/promises';
import { deflateSync } from 'node:zlib';
import { transformPoint } from '../../shared/geometry/affine.ts';
import { FILLED, type Grid, REGION_SHIFT, stateOf } from '../../shared/voxel/grid.ts';
import type { PartVoxels } from '../../shared/voxel/voxelize-parts.ts';
import { replaceFile } from '../files.ts';
import type { Cell } from '../tables/table.ts';
import { formatCsv } from '../tables/write-csv.ts';

const STATE_CODES = { outside: 0, inside: 1, shell: 2 };
const ROWS_PER_PIECE = 20_000;

export function writeVoxels(path: string, format: 'vti' | 'csv', voxels: PartVoxels): Promise<void> {
  return replaceFile(path, (temporary) => writeFile(temporary, format === 'vti' ? vtiOf(voxels) : csvOf(voxels)));
}

/** The cells of one level, with x running fastest. */
function levelOf({ size, strides, cells }: Grid, k: number): Uint32Array {
  const level = new Uint32Array(size[0] * size[1]);
  for (let j = 0, at = 0; j < size[1]; j++) {
    for (let i = 0; i < size[0]; i++) level[at++] = cells[i * strides[0] + j * strides[1] + k * strides[2]];
  }
  return level;
}

/** One row for each cell that is not outside, with its centre in site coordinates. */
function* csvOf({ grid, regions }: PartVoxels): Generator<string> {
  yield formatCsv([['i', 'j', 'k', 'x', 'y', 'z', 'state', 'filled', 'region', 'material']]);
  const decimals = Math.max(3, Math.min(15, Math.ceil(3 - Math.log10(grid.cellM))));
  const rows: (Cell | null)[][] = [];
  for (let k = 0; k < grid.size[2]; k++) {
    for (const [at, cell] of levelOf(grid, k).entries()) {
      if (cell === 0) continue;
      const [i, j] = [at % grid.size[0], Math.floor(at / grid.size[0])];
      const centre = transformPoint(grid.placement, [i + 0.5, j + 0.5, k + 0.5]).map((v) =>
        Number(v.toFixed(decimals)),
      );
      const { name, material } = regions[cell >>> REGION_SHIFT];
      rows.push([i, j, k, ...centre, stateOf(cell), cell & FILLED, name, material]);
      if (rows.length === ROWS_PER_PIECE) yield formatCsv(rows.splice(0), true);
    }
  }
  yield formatCsv(rows, true);
}

/** VTK's XML image data, one compressed block a level. `region` counts into the JSON report's list, and is -1 outside. */
function* vtiOf({ grid }: PartVoxels): Generator<string> {
  const { size, cellM, placement } = grid;
  const extent = size.map((cells) => `0 ${cells}`).join(' ');
  const direction = [0, 1, 2].flatMap((row) => [0, 3, 6].map((column) => placement[column + row] / cellM));
  yield `<?xml version="1.0"?>
<VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt32" compressor="vtkZLibDataCompressor">
<ImageData WholeExtent="${extent}" Origin="${placement.slice(9).join(' ')}" Spacing="${cellM} ${cellM} ${cellM}" Direction="${direction.join(' ')}">
<Piece Extent="${extent}">
<CellData Scalars="state">
`;
  const arrays = [
    ['state', 'UInt8', Uint8Array, (cell: number) => STATE_CODES[stateOf(cell)]],
    ['filled', 'UInt8', Uint8Array, (cell: number) => cell & FILLED],
    ['region', 'Int32', Int32Array, (cell: number) => (cell === 0 ? -1 : cell >>> REGION_SHIFT)],
  ] as const;
  const levels = Array.from({ length: size[2] }, (_, k) => {
    const level = levelOf(grid, k);
    return arrays.map(([, , Values, encode]) => deflateSync(new Values(level.map(encode)), { level: 1 }));
  });
  for (const [index, [name, type, Values]] of arrays.entries()) {
    const blocks = levels.map((level) => level[index]);
    const blockBytes = size[0] * size[1] * Values.BYTES_PER_ELEMENT;
    const header = Uint32Array.from([blocks.length, blockBytes, 0, ...blocks.map(({ length }) => length)]);
    const data = Buffer.from(header.buffer).toString('base64') + Buffer.concat(blocks).toString('base64');
    yield `<DataArray type="${type}" Name="${name}" format="binary">${data}</DataArray>\n`;
  }
  yield '</CellData>\n</Piece>\n</ImageData>\n</VTKFile>\n';
}
