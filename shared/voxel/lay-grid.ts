import type { Shape } from '../geometry/shape.ts';
import { addScaled, scale } from '../geometry/vector.ts';
import { castRays, rayTargetOf } from './cast-rays.ts';
import { forEachStretch } from './fill-solid.ts';
import { axesByLength } from './grid.ts';
import { intoFrame, type OrientedBox, orientedBoxOf, shareAlong, sidesOf } from './oriented-box.ts';
import { join, surfaceInGrid } from './surface-in-grid.ts';
import { gridSizeOf } from './voxelize.ts';

/** Among more shapes than this, the errors of their sections cancel by themselves. */
const FEW_SHAPES = 32;
const MOST_RAYS = 500_000;
const MOST_SHIFTS = 16;
/** The centred grid is kept while its volume is this near the mean. */
const GOOD_FRACTION = 0.001;

/**
 * The box for a grid of `resolution` cells: the oriented one. A pipe that lies along it meets the same cells in every
 * section, so that their error never averages out, and reaches several percent. There the grid is tried at shifts of
 * a fraction of a cell, and takes the one whose count is nearest the mean of them all.
 */
export function layGrid(shapes: readonly Shape[], resolution: number): OrientedBox {
  const box = orientedBoxOf(shapes);
  const { size, cellM } = gridSizeOf(box, resolution);
  const [axis, rowAxis, columnAxis] = axesByLength(sidesOf(box));
  const shifts = Math.min(MOST_SHIFTS, Math.floor(Math.sqrt(MOST_RAYS / (size[rowAxis] * size[columnAxis]))));
  const hasRoom = shifts > 1 && size[rowAxis] < resolution;
  if (!hasRoom || shapes.length > FEW_SHAPES || !(shareAlong(box.axes[axis], shapes) > 0.5)) return box;

  // Fine rays along the pipe. Every `shifts`th one, from the first, goes through a centre of the centred grid.
  const stepM = cellM / shifts;
  const centred = addScaled(addScaled(box.min, sidesOf(box), 0.5), size, -cellM / 2);
  const corner = addScaled(centred, [1, 1, 1], -(cellM + stepM) / 2);
  const toGrid = intoFrame(box.axes, corner, cellM);
  const { positions, indices } = join(shapes.map((shape) => surfaceInGrid(shape, toGrid)));
  const target = rayTargetOf({ positions: positions.map((cells) => cells * shifts), indices });
  const range = { min: [0, 0, 0], max: scale(addScaled(size, [1, 1, 1], 2), shifts) };
  const volumes = new Float64Array(shifts * shifts);
  castRays(target, range, axis, rowAxis, (row, column, hits) =>
    forEachStretch(hits, false, 0, Infinity, (from, to) => {
      volumes[(row % shifts) * shifts + (column % shifts)] += to - from;
    }),
  );
  const mean = volumes.reduce((sum, volume) => sum + volume) / volumes.length;
  const errors = volumes.map((volume) => Math.abs(volume - mean));
  const best = errors.indexOf(Math.min(...errors));
  if (errors[0] - errors[best] <= GOOD_FRACTION * mean) return box;

  const [min, max]: [number, number, number][] = [[...box.min], [...box.max]];
  for (const [k, shift] of [
    [rowAxis, Math.floor(best / shifts)],
    [columnAxis, best % shifts],
  ]) {
    const line = centred[k] + shift * stepM;
    min[k] = line + cellM * Math.floor((min[k] - line) / cellM);
    max[k] = line + cellM * Math.ceil((max[k] - line) / cellM);
  }
  return { axes: box.axes, min, max };
}
