import type { Finding } from '../../../shared/api/result.ts';
import { groupsOf } from '../../../shared/clash/groups-of.ts';
import type { ReportDecision, ReportInput } from '../report-input.ts';

/** A finding at its place in the report. */
export interface Entry {
  readonly finding: Finding;
  /** Its group's, from 1. */
  readonly number: number;
  /** Its place in the group, from 1. */
  readonly item: number;
  readonly groupSize: number;
  readonly decision: ReportDecision | undefined;
}

export type Entries = Readonly<Record<'findings' | 'openings' | 'resolved' | 'notRechecked', readonly Entry[]>>;

export const isHead = ({ item }: Entry): boolean => item === 1;

/** `12`, or `12.3` in a group of several. */
export const labelOf = ({ number, item, groupSize }: Entry): string =>
  groupSize > 1 ? `${number}.${item}` : `${number}`;

/** The numbers run on through the four lists, so that one names one problem in the whole report. */
export function entriesOf({ result, review }: ReportInput): Entries {
  let number = 0;
  const numbered = (groups: readonly { readonly findings: readonly Finding[] }[]) =>
    groups.flatMap(({ findings }) => {
      number++;
      return findings.map((finding, index) => ({
        finding,
        number,
        item: index + 1,
        groupSize: findings.length,
        decision: review?.decisions.get(finding.id),
      }));
    });
  const needsOpening = ({ tags }: Finding) => tags.includes('penetration');
  return {
    findings: numbered(groupsOf(result.findings.filter((finding) => !needsOpening(finding)))),
    // Each is a hole of its own to cut, so none is folded under another.
    openings: numbered(result.findings.filter(needsOpening).map((finding) => ({ findings: [finding] }))),
    resolved: numbered(groupsOf(review?.resolved ?? [])),
    notRechecked: numbered(groupsOf(review?.notRechecked ?? [])),
  };
}
