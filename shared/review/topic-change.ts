import type { Change, Severity } from '../api/review.ts';
import { type Decision, standingOf } from './standing.ts';
import { parseTrade } from './trades.ts';

/** What matters here of a BCF topic. Dates are as the other program wrote them, and may be empty. */
export interface Topic {
  readonly findingId: string | null;
  readonly title: string;
  readonly isClosed: boolean;
  readonly assignedTo: string;
  readonly created: string;
  readonly date: string;
  readonly comments: readonly { readonly author: string; readonly date: string; readonly text: string }[];
}

/** A finding that the topic is about, as it was when the topic was made. */
export interface Subject {
  readonly seen: Severity;
  readonly decisions: readonly Decision[];
}

const isAfter = (one: string, other: string) => Date.parse(one) > Date.parse(other);

/**
 * What a topic changes for each of its findings, or null. A topic says how things stand and not what was changed,
 * so only what differs from the project at the time of export counts, and a later decision in the project wins.
 */
export function changesOfTopic(topic: Topic, subjects: readonly Subject[]): (Change | null)[] {
  const isOwn = topic.findingId !== null;
  const exported = subjects.map(({ seen, decisions }) =>
    standingOf(
      seen,
      false,
      decisions.filter(({ date }) => !isAfter(date, topic.created)),
    ),
  );
  const wasClosed = isOwn && exported.every(({ status }) => status === 'approved');
  const trade = parseTrade(topic.assignedTo);
  const isAssigned = trade !== '' && !(isOwn && exported.some((standing) => standing.trade === trade));
  const comments = topic.comments.filter(({ date }) => !isOwn || isAfter(date, topic.created));

  return subjects.map(({ seen, decisions }) => {
    const now = standingOf(seen, false, decisions);
    const isOvertaken = (field: keyof Change) =>
      decisions.some(
        (decision) => decision[field] !== undefined && isAfter(decision.date, topic.date || topic.created),
      );
    const isApproved = now.status === 'approved';
    const isTurned = topic.isClosed !== wasClosed && topic.isClosed !== isApproved && !isOvertaken('status');
    const status = isTurned ? (topic.isClosed ? 'approved' : 'active') : undefined;

    const unseen = comments.filter(({ text }) => !decisions.some(({ note }) => note?.includes(text)));
    const lines = unseen.map(({ author, text }) => (author ? `${author}: ${text}` : text));
    const kept = status === 'active' ? '' : now.note;
    const note = [kept, ...lines].filter(Boolean).join('\n') || (status === 'approved' ? `BCF: ${topic.title}` : '');

    const change: Change = {
      ...(status && { status }),
      ...(note !== kept && { note }),
      ...(isAssigned && trade !== now.trade && !isOvertaken('trade') && { trade }),
    };
    return Object.keys(change).length > 0 ? change : null;
  });
}
