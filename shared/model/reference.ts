import type { Affine } from '../geometry/affine.ts';
import type { Vec3 } from '../geometry/vector.ts';
import type { Text } from '../text.ts';

/** Another model that a drawing attaches: a DGN reference or a DXF XREF. */
export interface Reference {
  readonly id: string;
  /** As the file spells them, the likeliest first. Empty for another model of the same file. */
  readonly storedPaths: readonly string[];
  /** Absent for the file's default model. */
  readonly modelName?: string;
  /** From the attached model's metres, measured from `pivot`, to those of the model that attaches it. */
  readonly placement: Affine;
  /** In the attached model's stored units, which are known only once it is read. Absent for its own origin. */
  readonly pivot?: Vec3;
  /** Set where the attachment is not at true scale: the metres that one stored unit then counts for. */
  readonly storedUnitM?: number;
  /** Set by a DXF file, whose inserts count a unit of the attached drawing as one of their own: the metres in it. */
  readonly drawingUnitM?: number;
  /** How many further levels of references come with it. */
  readonly nestDepth: number;
  /** Left out when the model that attaches it is itself a reference. */
  readonly isOverlay?: boolean;
  /** Where the check departs from what the drawing shows. Each completes a sentence about the reference. */
  readonly cautions?: readonly Text[];
}

/** How a DGN model stores a point: `metres = (stored - origin) * unitM`. */
export interface Storage {
  readonly unitM: number;
  readonly origin: Vec3;
}
