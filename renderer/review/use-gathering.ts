import { useMemo } from 'react';
import type { Finding } from '../../shared/api/result.ts';
import { type Gathered, gather } from '../../shared/review/gather.ts';
import { useCategories } from '../store.ts';
import { useReview, useStandings } from './review-store.ts';

/** `findings` are those that pass the list's filters, worst first. */
export function useGathering(findings: readonly Finding[]): readonly Gathered[] {
  const by = useReview((state) => state.gathering);
  const categories = useCategories();
  const standings = useStandings();
  return useMemo(() => gather(findings, by, { categories, standings }), [findings, by, categories, standings]);
}
