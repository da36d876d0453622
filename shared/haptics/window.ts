import { turnAndShift } from '../geometry/affine.ts';
import { boundsOf } from '../geometry/bounds.ts';
import { BOX_STRIDE, type Bvh, buildBvh, searchBvh } from '../geometry/bvh.ts';
import type { Shape, Triangles } from '../geometry/shape.ts';
import { tessellate } from '../geometry/tessellate.ts';
import { transformShape } from '../geometry/transform-shape.ts';
import { clamp, scale, type Vec3 } from '../geometry/vector.ts';
import { buildOctree } from '../voxel/build-octree.ts';
import type { Octree } from '../voxel/octree.ts';
import type { Feel } from './feel.ts';

/** Something to touch. */
export interface Touchable extends Feel {
  /** The caller's number for it. */
  readonly part: number;
  readonly shapes: readonly Shape[];
  /** The lengths and fittings of one pipe share a number. Null for what is no service. */
  readonly run: number | null;
}

export interface TouchScene {
  readonly things: readonly Touchable[];
  readonly bvh: Bvh;
}

/** A thing's triangles in a window: from `start` up to `end`, within `box`. */
export interface Patch extends Omit<Touchable, 'shapes'> {
  readonly start: number;
  readonly end: number;
  readonly box: readonly number[];
}

/** The triangles around the probe. Its coordinates are the site's less `origin`. Plain data, for another thread. */
export interface TouchWindow {
  readonly origin: Vec3;
  /** A box within which no triangle is missing. It has no end on a side where the site has ended. */
  readonly limits: Float64Array;
  readonly halfSideM: number;
  readonly octree: Octree;
  readonly patches: readonly Patch[];
  /** For each triangle, its place in `patches`. */
  readonly patchOf: Uint32Array;
  /** For each patch, its stiffness and friction. */
  readonly feels: Float64Array;
}

export const WINDOW_HALF_SIDE_M = 4;
export const DEFAULT_LEAVES = 256;
/** How far a pipe's facets stand inside its circle: under what a hand feels, or the readout shows. */
const FACET_SAG_M = 1e-4;

export function touchSceneOf(things: readonly Touchable[]): TouchScene {
  const boxes = new Float64Array(BOX_STRIDE * things.length);
  for (const [index, { shapes }] of things.entries()) {
    const { min, max } = boundsOf(shapes);
    boxes.set([...min, ...max], BOX_STRIDE * index);
  }
  return { things, bvh: buildBvh(boxes) };
}

/** The things whose boxes meet a cube, in the scene's order. */
export function thingsNear({ things, bvh }: TouchScene, centre: Vec3, halfSideM: number): Touchable[] {
  const found: number[] = [];
  searchBvh(bvh, searchBox(centre, halfSideM), (item) => found.push(item));
  return found.sort((a, b) => a - b).map((item) => things[item]);
}

const searchBox = (centre: Vec3, halfSideM: number): number[] =>
  [-1, 1].flatMap((side) => centre.map((value) => value + side * halfSideM));

/** Indexes a cube about `centre`. One that would be empty grows, so that open ground is crossed in a few windows. */
export function cutWindow(
  scene: TouchScene,
  centre: Vec3,
  leastHalfSideM = WINDOW_HALF_SIDE_M,
  leaves = DEFAULT_LEAVES,
): TouchWindow {
  const isEmpty = (halfM: number) => !searchBvh(scene.bvh, searchBox(centre, halfM), () => true);
  let halfSideM = leastHalfSideM;
  while (scene.things.length > 0 && isEmpty(2 * halfSideM)) halfSideM *= 2;

  const cube = searchBox(centre, halfSideM);
  const site = scene.bvh.nodeBoxes;
  const [x, y, z] = [0, 1, 2].map((k) => clamp(site[k], cube[k], cube[k + 3]));
  const origin: Vec3 = [x, y, z];
  const sideM = Math.max(1e-3, ...origin.map((low, k) => Math.min(site[k + 3], cube[k + 3]) - low));
  const limits = Float64Array.from(cube, (end, k) => {
    if (k < 3) return end < site[k] ? -Infinity : end - origin[k];
    return end > site[k] ? Infinity : end - origin[k - 3];
  });

  const toWindow = turnAndShift(0, scale(origin, -1));
  const things = thingsNear(scene, centre, halfSideM);
  const surfaces = things.map(({ shapes }) => shapes.map((shape) => facetsOf(transformShape(shape, toWindow))));
  const all = new Float64Array(surfaces.flat().reduce((sum, { indices }) => sum + 3 * indices.length, 0));
  let end = 0;
  const patches = things.map(({ shapes: _, ...thing }, index): Patch => {
    const start = end;
    const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    for (const surface of surfaces[index]) end = copyWithin(surface, sideM, all, end, box);
    return { ...thing, start, end, box };
  });

  const patchOf = new Uint32Array(end);
  for (const [index, patch] of patches.entries()) patchOf.fill(index, patch.start, patch.end);
  const feels = Float64Array.from(patches.flatMap(({ stiffnessNPerM, friction }) => [stiffnessNPerM, friction]));
  const octree = buildOctree(all.slice(0, 9 * end), sideM, leaves);
  return { origin, limits, halfSideM, octree, patches, patchOf, feels };
}

function facetsOf(shape: Shape): Triangles {
  const sides = shape.type === 'cylinder' ? Math.PI * Math.sqrt(shape.radiusM / (2 * FACET_SAG_M)) : 0;
  return tessellate(shape, 4 * clamp(Math.ceil(sides / 4), 3, 64));
}

/** Appends the triangles whose boxes meet the window's cube, grows `box` about them, and returns the new count. */
function copyWithin({ positions, indices }: Triangles, sideM: number, to: Float64Array, count: number, box: number[]) {
  const borderM = 1e-6;
  let at = 9 * count;
  for (let i = 0; i < indices.length; i += 3) {
    let isWithin = true;
    for (let k = 0; k < 3; k++) {
      for (let corner = 0; corner < 3; corner++) to[at + 3 * corner + k] = positions[3 * indices[i + corner] + k];
      isWithin &&= Math.max(to[at + k], to[at + 3 + k], to[at + 6 + k]) >= -borderM;
      isWithin &&= Math.min(to[at + k], to[at + 3 + k], to[at + 6 + k]) <= sideM + borderM;
    }
    if (!isWithin) continue;
    for (const stop = at + 9; at < stop; at++) {
      box[at % 3] = Math.min(box[at % 3], to[at]);
      box[(at % 3) + 3] = Math.max(box[(at % 3) + 3], to[at]);
    }
  }
  return at / 9;
}
