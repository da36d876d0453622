import { feelOf } from '../../shared/haptics/feel.ts';
import type { Touchable } from '../../shared/haptics/window.ts';
import { isServiceKind, type Part } from '../../shared/model/part.ts';
import type { Material } from '../../shared/voxel/materials.ts';

/** A keep-out volume is only air. */
export const isPhysical = ({ kind }: Part): boolean => kind !== 'keepout';

/** At its outer size, insulation included, as the check sees it. */
export const thingOf = (part: Part, material: Material | null, run = part.index): Touchable => ({
  part: part.index,
  shapes: part.shapes,
  run: isServiceKind(part.kind) ? run : null,
  ...feelOf(part, material),
});
