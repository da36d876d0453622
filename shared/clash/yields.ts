import type { Finding, Side } from '../api/result.ts';

const GRAVITY = /^(sewer|channel|culvert)/;
const FLEXIBLE = /^(power|telecom|signal|tram_cable)/;

/** GB 50289: pressure yields to gravity, flexible to rigid, small to large. A structure never yields. */
export function whoYields({ a, b, kind }: Pick<Finding, 'a' | 'b' | 'kind'>): 'a' | 'b' {
  if (kind === 'duplicate') return 'b';
  const [firmnessA, firmnessB] = [firmnessOf(a), firmnessOf(b)];
  const decisive = firmnessA.findIndex((value, i) => value !== firmnessB[i]);
  return decisive >= 0 && firmnessB[decisive] < firmnessA[decisive] ? 'b' : 'a';
}

/** The criteria, the weightiest first. Of two like pipes, the one of fewer parts is taken for the branch. */
function firmnessOf({ kind, category, diameter, section, ids }: Side): number[] {
  const isFixed = (kind !== 'pipe' && kind !== 'fitting') || category === 'trench';
  const sizeMm = Math.round(1000 * (diameter ?? Math.max(0, ...(section ?? []))));
  return [
    Number(isFixed),
    Number(GRAVITY.test(category ?? '')),
    Number(!FLEXIBLE.test(category ?? '')),
    Number(kind === 'fitting'),
    sizeMm,
    ids.length,
  ];
}
