import { type Affine, affineOf } from '../geometry/affine.ts';
import { boundsOf } from '../geometry/bounds.ts';
import type { Axes } from '../geometry/fit-frame.ts';
import type { Bounds, Shape } from '../geometry/shape.ts';
import { tessellate } from '../geometry/tessellate.ts';
import { transformShape } from '../geometry/transform-shape.ts';
import { cornersOf } from '../geometry/triangles.ts';
import { addScaled, cross, dot, length, normalize, scale, subtract, UP, type Vec3 } from '../geometry/vector.ts';

/** `min` and `max` are measured along `axes`. */
export interface OrientedBox extends Bounds {
  readonly axes: Axes;
}

export const SITE_AXES: Axes = [[1, 0, 0], [0, 1, 0], UP];

const SAMPLED_SHAPES = 400;
const SAMPLED_TRIANGLES = 1500;
const FACES_TRIED = 6;
/** A grid square to the site, or else upright, is easier to read: a turn must save this share of the volume. */
const WORTHWHILE_SAVING = 0.05;

type Triangle = readonly [Vec3, Vec3, Vec3];

/** The smallest of the boxes that lie along the site, the largest faces, or the principal axes. It holds every shape. */
export function orientedBoxOf(shapes: readonly Shape[]): OrientedBox {
  const triangles = sampleTriangles(shapes);
  const points = triangles.flat();
  const faces = triangles.map((corners) => ({ corners, area: length(areaOf(corners)) }));
  const largest = faces.sort((a, b) => b.area - a.area).slice(0, FACES_TRIED);
  const alongEdges = largest.flatMap(({ corners }) =>
    corners.map((corner, i) => frameOf(areaOf(corners), subtract(corners[(i + 1) % 3], corner))),
  );
  const tilted = [...alongEdges, principalAxes(triangles)].filter((axes) => axes !== null);
  const upright = tilted.map(([x]) => frameOf(UP, x)).filter((axes) => axes !== null);

  let best = boxAlong(SITE_AXES, shapes);
  for (const frames of [upright, tilted]) {
    const [smallest] = frames
      .map((axes) => ({ axes, cost: costOf(axes.map((axis) => spreadAlong(axis, points))) }))
      .sort((a, b) => a.cost - b.cost);
    const box = smallest && boxAlong(nearestToSite(smallest.axes), shapes);
    if (box && costOf(sidesOf(box)) < (1 - WORTHWHILE_SAVING) * costOf(sidesOf(best))) best = box;
  }
  return best;
}

/** The share of the shapes' surface that runs along a direction, as a pipe's wall does along its axis. */
export function shareAlong(direction: Vec3, shapes: readonly Shape[]): number {
  const areas = sampleTriangles(shapes).map(areaOf);
  const total = (some: Vec3[]) => some.reduce((sum, area) => sum + length(area), 0);
  return total(areas.filter((area) => Math.abs(dot(area, direction)) < 0.01 * length(area))) / total(areas);
}

export const cubeAbout = (centre: Vec3, halfSideM: number): OrientedBox => ({
  axes: SITE_AXES,
  min: addScaled(centre, [1, 1, 1], -halfSideM),
  max: addScaled(centre, [1, 1, 1], halfSideM),
});

export const sidesOf = ({ min, max }: Bounds): Vec3 => subtract(max, min);

/** From the site to coordinates along `axes`, with `corner` (measured along them) as origin, in units of `unitM`. */
export function intoFrame([x, y, z]: Axes, corner: Vec3, unitM: number): Affine {
  const [first, second, third] = [0, 1, 2].map((k) => scale([x[k], y[k], z[k]], 1 / unitM));
  return affineOf(first, second, third, scale(corner, -1 / unitM));
}

function boxAlong(axes: Axes, shapes: readonly Shape[]): OrientedBox {
  const turn = intoFrame(axes, [0, 0, 0], 1);
  return { axes, ...boundsOf(shapes.map((shape) => transformShape(shape, turn))) };
}

/** The volume, but with some thickness given to a flat box, so that its area still counts. */
function costOf(sides: readonly number[]): number {
  const padding = Math.max(...sides) / 1000;
  return sides.reduce((product, side) => product * (side + padding), 1);
}

function spreadAlong(axis: Vec3, points: readonly Vec3[]): number {
  let [low, high] = [Infinity, -Infinity];
  for (const point of points) {
    low = Math.min(low, dot(axis, point));
    high = Math.max(high, dot(axis, point));
  }
  return high - low;
}

const areaOf = ([a, b, c]: Triangle): Vec3 => cross(subtract(b, a), subtract(c, a));

/** Steps by the golden ratio, which falls in with no pattern of a mesh. */
const spreadOut = (count: number, most: number): number[] =>
  Array.from({ length: Math.min(count, most) }, (_, i) =>
    count <= most ? i : Math.floor(((i * 0.6180339887498949) % 1) * count),
  );

function sampleTriangles(shapes: readonly Shape[]): Triangle[] {
  const chosen = spreadOut(shapes.length, SAMPLED_SHAPES);
  return chosen.flatMap((shape) => {
    const surface = tessellate(shapes[shape], 8);
    const most = Math.ceil(SAMPLED_TRIANGLES / chosen.length);
    return spreadOut(surface.indices.length / 3, most).map((triangle) => cornersOf(surface, triangle));
  });
}

/** Null where the two directions are one. */
function frameOf(normal: Vec3, along: Vec3): Axes | null {
  const z = normalize(normal);
  const y = cross(z, normalize(along));
  return length(y) < 1e-6 ? null : [cross(normalize(y), z), normalize(y), z];
}

/** Of the surface, by orthogonal iteration on its covariance. */
function principalAxes(triangles: readonly Triangle[]): Axes | null {
  const weighted = triangles.flatMap((corners) => corners.map((point) => ({ point, area: length(areaOf(corners)) })));
  const sum = (term: (point: Vec3) => Vec3): Vec3 =>
    weighted.reduce<Vec3>((total, { point, area }) => addScaled(total, term(point), area), [0, 0, 0]);
  const mean = scale(
    sum((point) => point),
    1 / (sum(() => UP)[2] || 1),
  );
  const rows = [0, 1, 2].map((k) => sum((point) => scale(subtract(point, mean), point[k] - mean[k])));
  const stretch = (v: Vec3): Vec3 => normalize([dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)]);

  let [x, y]: Vec3[] = [normalize([3, 2, 1]), normalize([-1, 1, 1])];
  for (let round = 0; round < 200; round++) {
    x = stretch(x);
    y = normalize(cross(cross(x, stretch(y)), x));
  }
  return frameOf(cross(x, y), x);
}

/** The same box, with its axes named after the site's nearest ones. */
function nearestToSite(axes: Axes): Axes {
  const nearest = (choices: readonly Vec3[], k: number) =>
    choices.reduce((best, axis) => (Math.abs(axis[k]) > Math.abs(best[k]) ? axis : best));
  const vertical = nearest(axes, 2);
  const eastward = nearest(
    axes.filter((axis) => axis !== vertical),
    0,
  );
  const [x, z] = [scale(eastward, eastward[0] < 0 ? -1 : 1), scale(vertical, Math.sign(vertical[2]))];
  return [x, cross(z, x), z];
}
