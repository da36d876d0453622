import { xmlSafe } from '../../xml-safe.ts';
import type { Pixel } from './panel.ts';

export const INK = '#212529';
export const FAINT_INK = '#5c636a';
export const ACTUAL_COLOUR = '#c92a2a';
export const REQUIRED_COLOUR = '#2b8a3e';

type Attributes = Readonly<Record<string, string | number | undefined>>;

const round = (value: number): number => Math.round(value * 10) / 10;

export function tag(name: string, attributes: Attributes, content = ''): string {
  const pairs = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : ` ${key}="${typeof value === 'number' ? round(value) : value}"`,
  );
  return `<${name}${pairs.join('')}${content ? `>${content}</${name}>` : '/>'}`;
}

export const polyline = (pixels: readonly Pixel[]): string =>
  pixels.map(([x, y], i) => `${i ? 'L' : 'M'}${round(x)} ${round(y)}`).join('');

export const polygon = (pixels: readonly Pixel[]): string => (pixels.length > 0 ? `${polyline(pixels)}z` : '');

export const path = (d: string, attributes: Attributes): string => (d ? tag('path', { d, ...attributes }) : '');

/** Text stays text: markup is escaped. `y` is the baseline. */
export function text([x, y]: Pixel, words: string, attributes: Attributes = {}): string {
  const safe = xmlSafe(words).replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
  return tag('text', { x, y, fill: INK, ...attributes }, safe);
}

/** An estimate, since the font is not at hand: a Chinese character is square, and the others narrower. */
export function textWidth(words: string, size: number): number {
  let ems = 0;
  for (const character of words) {
    if (character > '\u2e7f') ems += 1;
    else ems += /[A-Z_Ø×≥]/.test(character) ? 0.66 : /[ .,:ilftrj·]/.test(character) ? 0.32 : 0.57;
  }
  return ems * size;
}

export function shorten(words: string, size: number, width: number): string {
  if (textWidth(words, size) <= width) return words;
  const kept = [...words].slice(0, Math.ceil(width / (0.3 * size)));
  while (kept.length > 0 && textWidth(kept.join(''), size) > width - size) kept.pop();
  return `${kept.join('')}…`;
}

/** Words centred on a white patch. */
export function label([x, y]: Pixel, words: string, size: number, fill: string): string {
  const width = textWidth(words, size) + 6;
  const patch = tag('rect', { x: x - width / 2, y: y - 0.6 * size, width, height: 1.2 * size, rx: 2, fill: '#fff' });
  return patch + text([x, y + 0.36 * size], words, { 'font-size': size, 'text-anchor': 'middle', fill });
}

/** A side's letter in a coloured disc. */
export function badge([x, y]: Pixel, letter: string, fill: string): string {
  const disc = tag('circle', { cx: x, cy: y, r: 8.5, fill, stroke: '#fff' });
  return disc + text([x, y + 4.4], letter, { 'font-size': 12, 'text-anchor': 'middle', fill: '#fff' });
}
