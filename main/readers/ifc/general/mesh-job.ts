import type { Affine } from '../../../../shared/geometry/affine.ts';
import type { Triangles } from '../../../../shared/geometry/shape.ts';

/** One representation item for web-ifc to mesh, less the openings that are cut from it. */
export interface MeshJob {
  readonly item: number;
  /** Each `placement` is in the item's coordinates, in metres, and only turns and shifts. */
  readonly openings: readonly { readonly items: readonly number[]; readonly placement: Affine }[];
}

/** In the item's coordinates, in metres. Empty where web-ifc made nothing, failed or did not end. */
export type MeshResult = readonly Triangles[];

/** What a thread is sent: a small IFC file, and the products in it to mesh. It answers once for each, in order. */
export interface MeshBatch {
  readonly bytes: Uint8Array;
  readonly products: readonly number[];
}
