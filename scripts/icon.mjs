// Renders the icon for electron-builder, which makes each platform's sizes and format from one PNG.
import { readFileSync, writeFileSync } from 'node:fs';
import { Resvg } from '@resvg/resvg-js';

const inPackaging = (name) => new URL(`../packaging/${name}`, import.meta.url);
const icon = new Resvg(readFileSync(inPackaging('icon.svg')), { font: { loadSystemFonts: false } });
writeFileSync(inPackaging('icon.png'), icon.render().asPng());
