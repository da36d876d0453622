import { Color } from 'three';
import { type Grid, REGION_SHIFT, TOUCHED } from '../../shared/voxel/grid.ts';

/** A shell cell has its region's colour, this much as bright. */
const SHELL_BRIGHTNESS = 0.58;

/** The grid's axes that run to the right in a slice, upwards in it, and through it. */
export const sliceAxes = (axis: number): number[] => [...[0, 1, 2].filter((k) => k !== axis), axis];

/** One pixel a cell, clear where it is outside. */
export function paintSlice(
  canvas: HTMLCanvasElement,
  grid: Grid,
  axis: number,
  level: number,
  colours: readonly string[],
) {
  const [[width, height], [across, up, through]] = [grid.size, grid.strides].map((values) =>
    sliceAxes(axis).map((k) => values[k]),
  );
  const rgbs = colours.map((colour) => new Color(colour).getHex());
  const picture = new ImageData(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const cell = grid.cells[x * across + y * up + level * through];
      if (cell === 0) continue;
      const at = 4 * ((height - 1 - y) * width + x);
      const brightness = cell & TOUCHED ? SHELL_BRIGHTNESS : 1;
      for (let k = 0; k < 3; k++)
        picture.data[at + k] = brightness * ((rgbs[cell >>> REGION_SHIFT] >> (16 - 8 * k)) & 255);
      picture.data[at + 3] = 255;
    }
  }
  Object.assign(canvas, { width, height }).getContext('2d')?.putImageData(picture, 0, 0);
}
