import { Resvg } from '@resvg/resvg-js';

/** A PNG's size, and the means to read its colours. */
export function decodePng(png) {
  const bytes = Buffer.from(png);
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  const image = `<image width="${width}" height="${height}" href="data:image/png;base64,${bytes.toString('base64')}"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${image}</svg>`;
  const { pixels } = new Resvg(svg, { font: { loadSystemFonts: false } }).render();
  const at = (x, y) => {
    const offset = 4 * (Math.round(y) * width + Math.round(x));
    return [pixels[offset], pixels[offset + 1], pixels[offset + 2]];
  };
  /** The pixels whose colour passes the test, within a rectangle. */
  const find = (test, [left, top, right, bottom] = [0, 0, width, height]) => {
    const found = [];
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) if (test(at(x, y), x, y)) found.push([x, y]);
    return found;
  };
  return { width, height, at, find };
}

export const isOrange = ([r, g, b]) => r > g + 40 && g > b + 25;
export const isBlue = ([r, g, b]) => b > g + 20 && g > r + 30;
export const differ = (one, other) => one.some((value, i) => Math.abs(value - other[i]) > 12);
