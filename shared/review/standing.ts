import type { Finding } from '../api/result.ts';
import type { Change, Review, Severity, Standing } from '../api/review.ts';
import { WORSE_M } from '../geometry/tolerances.ts';

export interface Decision extends Change {
  readonly name: string;
  readonly date: string;
  /** The finding as the person saw it. */
  readonly seen: Severity;
}

export const severityOf = ({ kind, actual, required }: Severity): Severity => ({ kind, actual, required });

/** The gap has shrunk, or the figure has risen by more than the gap has grown. */
export function isWorse(now: Severity, then: Severity): boolean {
  if (now.kind === 'hard' && then.kind !== 'hard') return true;
  if (now.actual === null || then.actual === null) return false;
  const shrunkM = then.actual - now.actual;
  return Math.max(shrunkM, shrunkM + (now.required ?? 0) - (then.required ?? 0)) > WORSE_M;
}

/** `decisions` are in the order in which they were made. */
export function standingOf(now: Severity, isNew: boolean, decisions: readonly Decision[]): Standing {
  let verdict: Decision | undefined;
  let [note, trade] = ['', ''];
  for (const decision of decisions) {
    // The reason for an approval goes when the approval does.
    if (decision.status === 'active' && verdict?.status === 'approved') note = '';
    if (decision.status && decision.status !== 'resolved') verdict = decision;
    note = decision.note ?? note;
    trade = decision.trade ?? trade;
  }
  const approval = verdict?.status === 'approved' ? verdict : undefined;
  const signed = approval ?? decisions.at(-1);
  const rest = { note, ...(trade && { trade }), ...(signed && { name: signed.name, date: signed.date }) };
  if (!approval) return { status: isNew && !verdict ? 'new' : 'active', ...rest };
  return isWorse(now, approval.seen)
    ? { status: 'active', ...rest, lapsed: approval.seen }
    : { status: 'approved', ...rest };
}

/** Gives each finding its status and note. */
export function withStandings(
  findings: readonly Finding[],
  standings: Review['standings'],
  noteOf = (standing: Standing) => standing.note,
): Finding[] {
  return findings.map((finding) => {
    const standing = standings[finding.id];
    if (!standing) return finding;
    const [status, note] = [standing.status, noteOf(standing)];
    return status === finding.status && note === finding.note ? finding : { ...finding, status, note };
  });
}
