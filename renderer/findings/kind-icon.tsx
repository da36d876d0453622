import {
  IconAlertOctagonFilled,
  IconArrowAutofitWidth,
  IconArrowBarToUp,
  IconBan,
  IconCircleDashed,
  IconCopy,
} from '@tabler/icons-react';
import type { FindingKind } from '../../shared/api/result.ts';
import { FINDING_COLOURS } from '../viewer/colours.ts';

const ICONS = {
  hard: IconAlertOctagonFilled,
  clearance: IconArrowAutofitWidth,
  duplicate: IconCopy,
  cover: IconArrowBarToUp,
  keepout: IconBan,
} satisfies Record<FindingKind, unknown>;

/** Each kind has a shape as well as a colour. */
export function KindIcon({ kind, size = 16 }: { kind: FindingKind | 'opening'; size?: number }) {
  const [Icon, colour] = kind === 'opening' ? [IconCircleDashed, 'currentColor'] : [ICONS[kind], FINDING_COLOURS[kind]];
  return <Icon size={size} color={colour} style={{ flex: 'none' }} aria-hidden />;
}
