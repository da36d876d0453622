import type { Finding, Side } from '../api/result.ts';
import { cached } from '../collections.ts';
import { SAME_PLACE_M, WORSE_M } from '../geometry/tolerances.ts';
import { distance, lerp, type Vec3 } from '../geometry/vector.ts';

/** How sure a match is, the surest first. */
const BY_ELEMENTS = 0;
const BY_PLACE = 1;
/** CAD programs number their elements afresh on export, so a number that turns up elsewhere proves little. */
const BY_NUMBERS_ELSEWHERE = 2;

interface Candidate {
  readonly earlier: number;
  readonly current: number;
  readonly rank: number;
  readonly apartM: number;
}

/** An IFC GlobalId names one element in all the world. Other ids hold only within one export of one file. */
export const isGlobalId = (id: string): boolean => /^[0-3][\w$]{21}$/.test(id);

export const placeOf = ({ link }: Finding): Vec3 => lerp(link[0], link[1], 0.5);

/**
 * For each current finding, the index of the earlier one that it continues, or undefined. None is continued twice.
 * `siteHolds` tells whether an element with that GlobalId is in the current site.
 */
export function matchFindings(
  earlier: readonly Finding[],
  current: readonly Finding[],
  siteHolds: (globalId: string) => boolean,
): (number | undefined)[] {
  const matches: (number | undefined)[] = current.map(() => undefined);
  const taken = new Set<number>();
  const settle = (candidates: Candidate[]) => {
    // Of equals the later one wins: it has the fresher decisions.
    candidates.sort((x, y) => x.rank - y.rank || x.apartM - y.apartM || y.earlier - x.earlier);
    for (const candidate of candidates) {
      if (matches[candidate.current] !== undefined || taken.has(candidate.earlier)) continue;
      matches[candidate.current] = candidate.earlier;
      taken.add(candidate.earlier);
    }
  };
  const pairUp = (keysOfEarlier: (finding: Finding) => string[], keysOfCurrent: typeof keysOfEarlier) => {
    const index = new Map<string, number[]>();
    for (const [i, finding] of earlier.entries()) {
      if (taken.has(i)) continue;
      for (const key of keysOfEarlier(finding)) cached(index, key, () => []).push(i);
    }
    return current.flatMap((finding, j) => {
      if (matches[j] !== undefined) return [];
      return [...new Set(keysOfCurrent(finding).flatMap((key) => index.get(key) ?? []))].flatMap((i) => {
        const apartM = distance(placeOf(earlier[i]), placeOf(finding));
        const rank = rankOf(earlier[i], finding, apartM <= SAME_PLACE_M, siteHolds);
        return rank === null ? [] : [{ earlier: i, current: j, rank, apartM }];
      });
    });
  };

  // Most findings are as they were, and are settled without a search.
  const ownId = ({ id }: Finding) => [id];
  settle(pairUp(ownId, ownId).filter(({ rank }) => rank === BY_ELEMENTS));
  settle(
    pairUp(
      (finding) => [finding.a.ids[0], finding.b.ids[0], cellOf(finding, 0, 0)],
      (finding) => [
        ...finding.a.ids,
        ...finding.b.ids,
        ...STEPS.flatMap((x) => STEPS.map((y) => cellOf(finding, x, y))),
      ],
    ),
  );
  return matches;
}

const STEPS = [-1, 0, 1];

function cellOf(finding: Finding, stepX: number, stepY: number): string {
  const [x, y] = placeOf(finding);
  return `${Math.floor(x / SAME_PLACE_M) + stepX} ${Math.floor(y / SAME_PLACE_M) + stepY}`;
}

/** A gap that closes to an overlap is still the same problem. */
const problemOf = ({ kind }: Finding) => (kind === 'hard' ? 'clearance' : kind);

function rankOf(
  earlier: Finding,
  current: Finding,
  isNear: boolean,
  siteHolds: (id: string) => boolean,
): number | null {
  if (problemOf(earlier) !== problemOf(current)) return null;
  const sideRank = (was: Side, is: Side): number => {
    const isGlobal = isGlobalId(was.ids[0] ?? '');
    const isAlike = was.category === is.category && (was.category !== null || was.layer === is.layer);
    if ((isAlike || was.layer === is.layer) && sharesElement(was, is)) {
      if (isNear || isGlobal) return BY_ELEMENTS;
      if (was.model === is.model) return BY_NUMBERS_ELSEWHERE;
    }
    // If the old element is still there, this is its neighbour, and must not take over its approval.
    const isReplaced = !(isGlobal && siteHolds(was.ids[0]));
    const isSameSize = Math.abs((was.diameter ?? 0) - (is.diameter ?? 0)) <= WORSE_M;
    return isNear && isAlike && isSameSize && isReplaced ? BY_PLACE : Infinity;
  };
  const rank = Math.min(
    Math.max(sideRank(earlier.a, current.a), sideRank(earlier.b, current.b)),
    Math.max(sideRank(earlier.a, current.b), sideRank(earlier.b, current.a)),
  );
  return rank === Infinity ? null : rank;
}

const idSets = new WeakMap<Side, ReadonlySet<string>>();

function sharesElement(was: Side, is: Side): boolean {
  if (was.ids[0] === is.ids[0]) return true;
  const ids = idSets.get(is) ?? new Set(is.ids);
  idSets.set(is, ids);
  return was.ids.some((id) => ids.has(id));
}
