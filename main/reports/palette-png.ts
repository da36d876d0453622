import { promisify } from 'node:util';
import { crc32, deflate } from 'node:zlib';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
/** Eight bits a pixel, from a palette; no interlacing. */
const PIXEL_FORMAT = [8, 3, 0, 0, 0];
const PALETTE_SIZE = 256;
/** Colours that differ only in the two lowest bits of each channel count as one. */
const KEPT_BITS = 0xfcfcfc;

interface ColourClass {
  colour: number;
  longest: number;
  count: number;
  /** In the palette. */
  index: number;
}

/** Opaque RGBA pixels as a PNG of their commonest colours. For a line drawing that is under half the usual size. */
export async function encodePalettePng(rgba: Uint8Array, width: number, height: number): Promise<Uint8Array> {
  const pixels = new Int32Array(rgba.buffer, rgba.byteOffset, width * height);
  const runEnds = endsOfRuns(pixels, width);

  // The colour of its longest run stands for each class, so that flat areas keep theirs exactly.
  const classes = new Map<number, ColourClass>();
  const classOfRun = runEnds.map((end, run) => {
    const length = end - (run > 0 ? runEnds[run - 1] : 0);
    const colour = pixels[end - 1] & 0xffffff;
    const known = classes.get(colour & KEPT_BITS) ?? { colour, longest: 0, count: 0, index: 0 };
    if (known.count === 0) classes.set(colour & KEPT_BITS, known);
    if (length > known.longest) {
      known.colour = colour;
      known.longest = length;
    }
    known.count += length;
    return known;
  });
  const ranked = [...classes.values()].sort((a, b) => b.count - a.count);
  const palette = Int32Array.from(ranked.slice(0, PALETTE_SIZE), ({ colour }) => colour);
  ranked.forEach((entry, rank) => {
    entry.index = rank < PALETTE_SIZE ? rank : nearestIn(palette, entry.colour);
  });

  // Each row starts with one more byte, zero, for no filter.
  const rows = new Uint8Array((width + 1) * height);
  classOfRun.forEach(({ index }, run) => {
    const start = run > 0 ? runEnds[run - 1] : 0;
    const filters = Math.floor(start / width) + 1;
    if (index > 0) for (let at = start; at < runEnds[run]; at++) rows[at + filters] = index;
  });
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', Buffer.concat([bigEndian(width), bigEndian(height), Buffer.from(PIXEL_FORMAT)])),
    chunk('PLTE', Buffer.from([...palette].flatMap((colour) => [colour & 255, (colour >> 8) & 255, colour >> 16]))),
    chunk('IDAT', await promisify(deflate)(rows, { level: 4 })),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** Where each run of one colour ends. None goes on into the next row. */
function endsOfRuns(pixels: Int32Array, width: number): number[] {
  const ends: number[] = [];
  for (let rowEnd = width; rowEnd <= pixels.length; rowEnd += width) {
    for (let at = rowEnd - width + 1; at < rowEnd; at++) if (pixels[at] !== pixels[at - 1]) ends.push(at);
    ends.push(rowEnd);
  }
  return ends;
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
