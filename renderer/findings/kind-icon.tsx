import { Center } from '@mantine/core';
import { IconCircleDashed } from '@tabler/icons-react';
import type { FindingKind } from '../../shared/api/result.ts';
import { MarkerIcon } from '../viewer/toolbar.tsx';

/** The same shape as its marker in the 3D view, so the list is the view's legend. */
export const KindIcon = ({ kind }: { kind: FindingKind | 'opening' }) => (
  <Center>{kind === 'opening' ? <IconCircleDashed size={14} aria-hidden /> : <MarkerIcon kind={kind} />}</Center>
);
