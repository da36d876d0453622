import type { Finding } from '../../shared/api/result.ts';
import type { Gathered } from '../../shared/review/gather.ts';
import type { Text } from '../../shared/text.ts';

/** A line of the list: a group, or one finding of a group that is open. */
export interface Row {
  readonly key: string;
  /** The one that a click shows. */
  readonly finding: Finding;
  /** Those that it stands for. */
  readonly findings: readonly Finding[];
  readonly title?: Text;
  /** The key of its group's row; its own, for a group. */
  readonly groupKey: string;
  /** Undefined for a row that holds nothing. */
  readonly isOpen?: boolean;
}

export function rowsOf(groups: readonly Gathered[], openKeys: ReadonlySet<string>): Row[] {
  return groups.flatMap(({ head, findings, title }) => {
    const groupKey = `group-${head.id}`;
    const isOpen = findings.length > 1 || title ? openKeys.has(groupKey) : undefined;
    const members = isOpen
      ? findings.map((finding) => ({ key: finding.id, finding, findings: [finding], groupKey }))
      : [];
    return [{ key: groupKey, finding: head, findings, title, groupKey, isOpen }, ...members];
  });
}
