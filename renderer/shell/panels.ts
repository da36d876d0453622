import { IconListDetails } from '@tabler/icons-react';
import { FindingsPanel } from '../findings/findings-panel.tsx';
import type { PanelSpec } from './panel-spec.ts';

/** In the order of the work. */
export const PANELS: readonly PanelSpec[] = [
  {
    id: 'findings',
    label: { en: 'Findings', zh: '问题' },
    icon: IconListDetails,
    Panel: FindingsPanel,
    width: 'clamp(400px, 32vw, 560px)',
  },
];
