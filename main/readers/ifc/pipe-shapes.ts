import type { Affine } from '../../../shared/geometry/affine.ts';
import { recogniseSolid } from '../../../shared/geometry/fit-solid.ts';
import type { Box, Shape } from '../../../shared/geometry/shape.ts';
import { tessellate } from '../../../shared/geometry/tessellate.ts';
import { FIT_MAX_M } from '../../../shared/geometry/tolerances.ts';
import { transformShape } from '../../../shared/geometry/transform-shape.ts';
import { joinTriangles } from '../../../shared/geometry/triangles.ts';
import { addScaled, cross, directionOf, distance, dot, lerp, type Vec3 } from '../../../shared/geometry/vector.ts';
import { withoutEnclosed } from './geometry/enclosure.ts';

/** A pipe has a few items. One with more is a long chain, which no single solid fits. */
const MOST_PIECES = 64;

export const placePipe = (shapes: readonly Shape[], placement: Affine): Shape[] =>
  simplify(shapes).map((shape) => transformShape(shape, placement));

/**
 * A pipe's items as few exact solids as will hold them. It may be drawn as a wall and two caps, a core in a sheath,
 * the same body twice, or one mesh with a socket.
 */
function simplify(shapes: readonly Shape[]): readonly Shape[] {
  if (shapes.length < 2 || shapes.length > MOST_PIECES) return shapes;
  const outer = withoutEnclosed(shapes);
  if (outer.length === 1 || outer.every(({ type }) => type === 'cylinder')) return outer;
  const solid = recogniseSolid(joinTriangles(outer.map((shape) => tessellate(shape))), true);
  return solid ? [solid] : outer;
}

/**
 * The same box about the centre line of the duct that it stands for: Revit often extrudes a duct across its length.
 * The line is the one that ends at `ends` (ports, or those of a drawn axis), else has the stated length, else is longest.
 */
export function alongDuct(box: Box, ends: readonly Vec3[], statedLengthM?: number): Box {
  const { sizesM, endOf } = framing(box);
  const nearM = Math.min(...sizesM) / 4;
  const scores = sizesM.map((sizeM, k) => {
    const metEnds = [-1, 1].filter((sign) => ends.some((end) => distance(end, endOf(k, sign)) < nearM)).length;
    const hasLength = Math.abs(sizeM - (statedLengthM ?? 0)) <= 2 * FIT_MAX_M;
    return 4 * metEnds + 2 * Number(hasLength) + Number(sizeM >= Math.max(...sizesM) - FIT_MAX_M);
  });
  return aboutAxis(box, scores.indexOf(Math.max(...scores)));
}

/** The same box, about that one of its three centre lines which runs most nearly along a unit vector. */
export function turnedAlong(box: Box, way: Vec3): Box {
  const cosines = framing(box).axes.map((axis) => Math.abs(dot(axis, way)));
  return aboutAxis(box, cosines.indexOf(Math.max(...cosines)));
}

function framing(box: Box) {
  const along = directionOf(box.from, box.to);
  const axes = [along, box.across, cross(along, box.across)];
  const sizesM = [distance(box.from, box.to), box.widthM, box.heightM];
  const centre = lerp(box.from, box.to, 0.5);
  return { axes, sizesM, endOf: (k: number, sign: number) => addScaled(centre, axes[k], (sign * sizesM[k]) / 2) };
}

function aboutAxis(box: Box, k: number): Box {
  const { axes, sizesM, endOf } = framing(box);
  const [wide, high] = [(k + 1) % 3, (k + 2) % 3].sort((a, b) => Math.abs(axes[a][2]) - Math.abs(axes[b][2]));
  if (k === 0 && wide === 1) return box;
  return {
    type: 'box',
    from: endOf(k, -1),
    to: endOf(k, 1),
    across: axes[wide],
    widthM: sizesM[wide],
    heightM: sizesM[high],
  };
}
