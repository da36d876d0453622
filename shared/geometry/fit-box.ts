import { type Axes, fitToleranceM, inFrame, isWhole } from './fit-frame.ts';
import type { Box, Triangles } from './shape.ts';
import { vertexAt } from './triangles.ts';
import { addScaled } from './vector.ts';

/** The box along `axes` whose faces the triangles cover, or null. `areas` holds each triangle's area vector. */
export function fitBox(
  { positions, indices }: Triangles,
  areas: Float64Array,
  axes: Axes,
  isPipe: boolean,
): Box | null {
  const origin = vertexAt(positions, 0);
  const { local, min, max } = inFrame(positions, origin, axes);
  const size = [max[0] - min[0], max[1] - min[1], max[2] - min[2]];
  const toleranceM = fitToleranceM(Math.min(...size));
  if (!(toleranceM > 0)) return null;

  const covered = [0, 0, 0, 0, 0, 0];
  for (let i = 0; i < indices.length; i += 3) {
    const areaM2 = Math.sqrt(areas[i] ** 2 + areas[i + 1] ** 2 + areas[i + 2] ** 2);
    let face = 0;
    for (; face < 6; face++) {
      const k = face >> 1;
      const plane = face & 1 ? max[k] : min[k];
      if (
        Math.abs(local[indices[i] * 3 + k] - plane) <= toleranceM &&
        Math.abs(local[indices[i + 1] * 3 + k] - plane) <= toleranceM &&
        Math.abs(local[indices[i + 2] * 3 + k] - plane) <= toleranceM
      ) {
        break;
      }
    }
    if (face < 6) covered[face] += areaM2;
    else if (!isPipe && areaM2 > toleranceM ** 2) return null;
  }

  const open = [0, 1, 2].filter((k) => {
    const [a, b] = [size[(k + 1) % 3], size[(k + 2) % 3]];
    const slackM2 = 2 * toleranceM * (a + b);
    return !isWhole(covered[2 * k], a * b, slackM2) || !isWhole(covered[2 * k + 1], a * b, slackM2);
  });
  if (open.length > (isPipe ? 1 : 0)) return null;

  const along = open[0] ?? size.indexOf(Math.max(...size));
  let [wide, high] = [(along + 1) % 3, (along + 2) % 3];
  if (Math.abs(axes[wide][2]) > Math.abs(axes[high][2])) [wide, high] = [high, wide];
  const middle = addScaled(
    addScaled(origin, axes[wide], (min[wide] + max[wide]) / 2),
    axes[high],
    (min[high] + max[high]) / 2,
  );
  return {
    type: 'box',
    from: addScaled(middle, axes[along], min[along]),
    to: addScaled(middle, axes[along], max[along]),
    across: axes[wide],
    widthM: size[wide],
    heightM: size[high],
  };
}
