import type { Box, Cylinder } from '../../shared/geometry/shape.ts';
import type { Vec3 } from '../../shared/geometry/vector.ts';

// The depot as plain data, in metres on its own grid: x runs along the tracks, and the ground is near z = 0.

export type Outline = readonly (readonly [number, number])[];

/** A round pipe bent through less than a half turn, about `centre`. */
export interface Bend {
  readonly type: 'bend';
  readonly from: Vec3;
  readonly to: Vec3;
  readonly centre: Vec3;
  readonly radiusM: number;
}

/** An anticlockwise outline swept from `from` to `to`. Its x is `across`, and its y is the sweep's direction × `across`. */
export interface Prism {
  readonly type: 'prism';
  readonly from: Vec3;
  readonly to: Vec3;
  readonly across: Vec3;
  readonly outline: Outline;
  readonly holes: readonly Outline[];
}

export interface Faces {
  readonly type: 'faces';
  readonly points: readonly Vec3[];
  /** Three numbers into `points` a triangle, anticlockwise from outside. */
  readonly indices: readonly number[];
}

export type Solid = Cylinder | Box | Bend | Prism | Faces;

/** One straight cylinder or box each. */
export type SegmentKind = 'pipe' | 'cable' | 'tray' | 'duct' | 'sleeve';
export type FittingKind = 'bend' | 'tee' | 'valve' | 'hydrant' | 'sprinkler' | 'manhole' | 'cabinet';
export type StructureKind = 'wall' | 'floor' | 'roof' | 'column' | 'beam' | 'footing';
export type SiteKind = 'rail' | 'sleeper' | 'kerb' | 'trench' | 'pole' | 'tree' | 'gauge';
export type GroundKind = 'terrain' | 'pavement' | 'ballast';
export type ItemKind = SegmentKind | FittingKind | StructureKind | SiteKind | GroundKind;

/** Each trade hands in one file. */
export const MODEL_NAMES = ['site', 'track', 'buildings', 'water', 'drainage', 'energy', 'cables'] as const;
export type ModelName = (typeof MODEL_NAMES)[number];

export interface Layer {
  /** In Chinese and English. It tells what its items are, so a format without classes loses nothing. */
  readonly name: string;
  readonly model: ModelName;
  /** Red, green and blue, from 0 to 255. */
  readonly colour: Vec3;
}

export interface Item {
  readonly kind: ItemKind;
  readonly name: string;
  readonly layer: Layer;
  readonly solids: readonly Solid[];
  readonly system?: string;
  readonly material?: string;
  /** The name of the building that it is a part of. */
  readonly building?: string;
}
