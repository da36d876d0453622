import type { Affine } from './affine.ts';
import type { Vec3 } from './vector.ts';

/** A flat-ended cylinder. */
export interface Cylinder {
  readonly type: 'cylinder';
  readonly from: Vec3;
  readonly to: Vec3;
  readonly radiusM: number;
  /** Set for a tube. A pipe is checked as a solid all the same. */
  readonly boreRadiusM?: number;
}

/** A box about the centre line `from`-`to`. */
export interface Box {
  readonly type: 'box';
  readonly from: Vec3;
  readonly to: Vec3;
  /** A unit vector square to the centre line, along which `widthM` is measured. */
  readonly across: Vec3;
  readonly widthM: number;
  readonly heightM: number;
}

export interface Triangles {
  /** x, y, z of each vertex. */
  readonly positions: Float64Array;
  /** Three vertex numbers a triangle. */
  readonly indices: Uint32Array;
}

/** Any other solid or sheet. Copies share one `triangles` object. */
export interface Mesh {
  readonly type: 'mesh';
  readonly triangles: Triangles;
  readonly placement: Affine;
}

export type Straight = Cylinder | Box;
export type Shape = Straight | Mesh;

export interface Bounds {
  readonly min: Vec3;
  readonly max: Vec3;
}

export const cylinderOf = (from: Vec3, to: Vec3, radiusM: number, boreRadiusM?: number): Cylinder =>
  boreRadiusM ? { type: 'cylinder', from, to, radiusM, boreRadiusM } : { type: 'cylinder', from, to, radiusM };

export const isStraight = (shape: Shape): shape is Straight => shape.type !== 'mesh';

export const soleStraight = (shapes: readonly Shape[]): Straight | null =>
  shapes.length === 1 && isStraight(shapes[0]) ? shapes[0] : null;
