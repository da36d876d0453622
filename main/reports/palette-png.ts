import { promisify } from 'node:util';
import { crc32, deflate } from 'node:zlib';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
/** Eight bits a pixel, from a palette; no interlacing. */
const PIXEL_FORMAT = [8, 3, 0, 0, 0];
const PALETTE_SIZE = 256;
/** Colours that differ only in the two lowest bits of each channel count as one. */
const KEPT_BITS = 0xfcfcfc;

/** Opaque RGBA pixels as a PNG of their commonest colours. For a line drawing that is under half the usual size. */
export async function encodePalettePng(rgba: Uint8Array, width: number, height: number): Promise<Uint8Array> {
  const pixels = new Int32Array(rgba.buffer, rgba.byteOffset, width * height);
  const forEachRun = (visit: (colour: number, row: number, start: number, end: number) => void) => {
    for (let row = 0; row < height; row++) {
      const rowEnd = (row + 1) * width;
      for (let start = row * width, end = start; start < rowEnd; start = end) {
        const pixel = pixels[start];
        while (end < rowEnd && pixels[end] === pixel) end++;
        visit(pixel & 0xffffff, row, start, end);
      }
    }
  };

  // The colour of its longest run stands for each class, so that flat areas keep theirs exactly.
  const classes = new Map<number, { colour: number; longest: number; count: number; index: number }>();
  forEachRun((colour, _, start, end) => {
    const known = classes.get(colour & KEPT_BITS) ?? { colour, longest: 0, count: 0, index: 0 };
    if (known.count === 0) classes.set(colour & KEPT_BITS, known);
    if (end - start > known.longest) [known.colour, known.longest] = [colour, end - start];
    known.count += end - start;
  });
  const ranked = [...classes.values()].sort((a, b) => b.count - a.count);
  const palette = Int32Array.from(ranked.slice(0, PALETTE_SIZE), ({ colour }) => colour);
  ranked.forEach((entry, rank) => {
    entry.index = rank < PALETTE_SIZE ? rank : nearestIn(palette, entry.colour);
  });

  // Each row starts with one more byte, zero, for no filter.
  const rows = new Uint8Array((width + 1) * height);
  forEachRun((colour, row, start, end) => {
    const index = classes.get(colour & KEPT_BITS)?.index ?? 0;
    if (index > 0) for (let at = start; at < end; at++) rows[at + row + 1] = index;
  });
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', Buffer.concat([bigEndian(width), bigEndian(height), Buffer.from(PIXEL_FORMAT)])),
    chunk('PLTE', Buffer.from([...palette].flatMap((colour) => [colour & 255, (colour >> 8) & 255, colour >> 16]))),
    chunk('IDAT', await promisify(deflate)(rows, { level: 4 })),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

function nearestIn(palette: Int32Array, colour: number): number {
  let nearest = 0;
  let leastSq = Infinity;
  for (let index = 0; index < palette.length; index++) {
    const red = (palette[index] & 255) - (colour & 255);
    const green = ((palette[index] >> 8) & 255) - ((colour >> 8) & 255);
    const blue = (palette[index] >> 16) - (colour >> 16);
    const differenceSq = red * red + green * green + blue * blue;
    if (differenceSq >= leastSq) continue;
    nearest = index;
    leastSq = differenceSq;
  }
  return nearest;
}

const bigEndian = (value: number): Buffer => Buffer.from([value >>> 24, value >>> 16, value >>> 8, value]);

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([bigEndian(data.length), body, bigEndian(crc32(body))]);
}
