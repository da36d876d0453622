import { useMemo } from 'react';
import type { Finding } from '../../shared/api/result.ts';
import { type Group, groupsOf } from '../../shared/clash/groups-of.ts';
import type { Text } from '../../shared/text.ts';

/** A row of the list that opens to its findings. Without a title it shows its head's sentence. */
export interface Gathered extends Group {
  readonly title?: Text;
}

/** In the header, and always mounted. */
export const ProjectControls = () => null;

/** Between the list's filters and its rows. It acts on the store's `chosenIds`. */
export const ReviewBar = () => null;

/** The last column of a finding's details, about 250 px wide and 170 px high. */
export const FindingReview = (_: { finding: Finding }) => null;

/** `findings` are those that pass the list's filters, worst first. */
export const useGathering = (findings: readonly Finding[]): readonly Gathered[] =>
  useMemo(() => groupsOf(findings), [findings]);
