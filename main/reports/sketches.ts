import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { renderAsync } from '@resvg/resvg-js';
import type { Finding } from '../../shared/api/result.ts';
import { SKETCH_FONT, sketchFinding } from '../../shared/clash/sketch/sketch-finding.ts';
import type { Part } from '../../shared/model/part.ts';
import type { Language } from '../../shared/text.ts';

const WIDTH_PIXELS = 800;

// The package exports only a script, which lies in a folder beside the fonts.
const fontsPackage = dirname(dirname(createRequire(import.meta.url).resolve('@embedpdf/fonts-sc')));
const font = {
  fontFiles: [join(fontsPackage, 'fonts', 'NotoSansHans-Regular.otf')],
  defaultFontFamily: SKETCH_FONT,
  // The same picture on every machine, with or without a Chinese font.
  loadSystemFonts: false,
};

/** The `sketch` of a report's input. Pictures are drawn on Node's thread pool, so ask for several at once. */
export function sketcherOf(site: { readonly parts: readonly Part[] }, language: Language) {
  return async (finding: Finding): Promise<Uint8Array> => {
    const svg = sketchFinding(site.parts, finding, language);
    const image = await renderAsync(svg, { font, fitTo: { mode: 'width', value: WIDTH_PIXELS }, logLevel: 'off' });
    return image.asPng();
  };
}
