import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { asText, drawing, line } from '../dxf/write.ts';
import { scratchFolder } from '../support/workspace.ts';

export const CROSSING = [500_000, 3_400_000];
export const MARKUP = '<img src=x onerror=document.title=1>';

/** A level line through a point given from the crossing. */
export function pipe(layer, axis, [east, north, height], halfLength = 20) {
  const end = (sign) => [
    CROSSING[0] + east + (axis === 'x' ? sign * halfLength : 0),
    CROSSING[1] + north + (axis === 'y' ? sign * halfLength : 0),
    height,
  ];
  return line(layer, [end(-1), end(1)].map((point) => point.join(' ')).join(', '));
}

export function writeDrawing(entities, path = join(scratchFolder(), 'site.dxf'), options = undefined) {
  writeFileSync(path, asText(drawing(entities, options)));
  return path;
}

/** As a DN400 sewer, L7 passes 0.587 - 0.15 - 0.2 = 0.237 m under the water main. */
export const WATER = pipe('WATER DN300', 'x', [0, 0, -1]);
export const UNNAMED = pipe('L7', 'y', [0, 0, -1.587]);
export const SEWER = pipe('FOUL SEWER DN400', 'y', [0, 0, -1.587]);

export const setupOf = (paths, options = {}) => ({ sources: paths.map((path) => ({ path })), ruleChoice: {}, options });
