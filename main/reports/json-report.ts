import type { Crossing, CrossingSide } from '../../shared/api/crossing.ts';
import type { CheckResult, Citation, Excused, Finding, Side, Unchecked } from '../../shared/api/result.ts';
import type { ThreadEntry } from '../../shared/api/review.ts';
import { cached } from '../../shared/collections.ts';
import { unclassifiedLayers } from '../../shared/model/layer-summary.ts';
import { describeAllowances } from '../../shared/report/allowances.ts';
import { describeExcusedPlace, describeFinding } from '../../shared/report/wording.ts';
import type { Language } from '../../shared/text.ts';
import type { ReportInput } from './report-input.ts';

// Scripts rely on these fields: add to them, and never rename one. docs/command-line.md describes them.

export type JsonSide = Omit<Side, 'parts' | 'label'> & { readonly label: string };

type JsonCitation = Omit<Citation, 'title' | 'assumed'> & { readonly assumed?: readonly string[] };

export interface JsonFinding extends Omit<Finding, 'a' | 'b' | 'rule' | 'excuse' | 'extent' | 'angleDeg'> {
  readonly message: string;
  readonly rule: JsonCitation | null;
  readonly a: JsonSide;
  readonly b: JsonSide;
  /** The excuse that covers it. Its sentence ends the message. */
  readonly reason?: string;
  /** With a project: all that was said of it, oldest first. */
  readonly thread?: readonly ThreadEntry[];
}

export type JsonExcused = JsonFinding & { readonly reason: string };

type JsonCrossingSide = JsonSide & Omit<CrossingSide, keyof Side>;

export interface JsonCrossing extends Omit<Crossing, 'upper' | 'lower' | 'gapTo' | 'rule' | 'excuse'> {
  readonly gapTo: string | null;
  readonly upper: JsonCrossingSide;
  readonly lower: JsonCrossingSide;
  readonly rule: JsonCitation | null;
  /** The excuse that covers a gap that falls short. */
  readonly reason: string | null;
}

export interface JsonReport extends Pick<CheckResult, 'pairsWithoutFigure'> {
  readonly schema: 1;
  readonly summary: CheckResult['summary'] & {
    readonly groups: number;
    /** For each reason: the places in `excused`, and the pairs that are only counted. */
    readonly excused: Readonly<Record<string, number>>;
    /** The layers or systems of the unclassified pipes and fittings. */
    readonly unclassifiedLayers: readonly string[];
  };
  readonly incomplete: readonly string[];
  /** What the user excused, allowed or overruled. */
  readonly allowances: readonly string[];
  readonly warnings: readonly string[];
  readonly assumptions: readonly string[];
  readonly notChecked: readonly string[];
  readonly unchecked: readonly (Omit<Unchecked, 'reason'> & { readonly reason: string })[];
  readonly findings: readonly JsonFinding[];
  readonly excused: readonly JsonExcused[];
  /** With `--crossings`. */
  readonly crossings?: readonly JsonCrossing[];
  /** With a project. */
  readonly resolved?: readonly JsonFinding[];
  readonly notRechecked?: readonly JsonFinding[];
}

export const jsonUnchecked = (unchecked: readonly Unchecked[], language: Language): JsonReport['unchecked'] =>
  unchecked.map((entry) => ({ ...entry, reason: entry.reason[language] }));

export const jsonSide = ({ parts: _, label, ...side }: Side, language: Language): JsonSide => ({
  ...side,
  label: label[language],
});

export const jsonCitation = ({ title: _, assumed, ...citation }: Citation): JsonCitation => ({
  ...citation,
  ...(assumed && { assumed: assumed.map(({ id }) => id) }),
});

/** Every field is named, since copying all but some takes several times as long, and a site may have a million. */
export function jsonFinding(finding: Finding, language: Language, sideOf = jsonSide): JsonFinding {
  const { excuse, rule, fix, status, note, number } = finding;
  const message = excuse ? describeExcusedPlace(finding as Excused) : describeFinding(finding);
  const fields: Writable<JsonFinding> = {
    id: finding.id,
    group: finding.group,
    kind: finding.kind,
    direction: finding.direction,
    relation: finding.relation,
    axes: finding.axes,
    tags: finding.tags,
    advice: finding.advice,
    required: finding.required,
    actual: finding.actual,
    link: finding.link,
    slope: finding.slope,
    angle: finding.angle,
    protection: finding.protection,
    protectable: finding.protectable,
    opening: finding.opening,
    message: message[language],
    rule: rule && jsonCitation(rule),
    a: sideOf(finding.a, language),
    b: sideOf(finding.b, language),
  } satisfies Record<Exclude<keyof JsonFinding, 'reason' | 'fix' | 'status' | 'note' | 'number' | 'thread'>, unknown>;
  if (excuse) fields.reason = excuse.reason;
  if (fix !== undefined) fields.fix = fix;
  if (status !== undefined) fields.status = status;
  if (note !== undefined) fields.note = note;
  if (number !== undefined) fields.number = number;
  return fields;
}

type Writable<Fields> = { -readonly [Key in keyof Fields]: Fields[Key] };

export const jsonExcused = (excused: Excused, language: Language, sideOf = jsonSide): JsonExcused =>
  jsonFinding(excused, language, sideOf) as JsonExcused;

function jsonCrossing({ upper, lower, gapTo, rule, excuse, ...fields }: Crossing, language: Language): JsonCrossing {
  const sideOf = ({ top, bottom, invert, isTrack, ...side }: CrossingSide) => ({
    ...jsonSide(side, language),
    ...{ top, bottom, invert, isTrack },
  });
  const reason = excuse?.reason ?? null;
  return {
    ...fields,
    upper: sideOf(upper),
    lower: sideOf(lower),
    gapTo: gapTo?.[language] ?? null,
    rule: rule && jsonCitation(rule),
    reason,
  };
}

type JsonInput = Pick<ReportInput, 'result' | 'crossings' | 'review' | 'options' | 'language'>;

/** For writing once: each finding is made as it is written, and then let go. */
export type StreamedJsonReport = Omit<JsonReport, 'findings' | 'excused'> & {
  readonly findings: Iterable<JsonFinding>;
  readonly excused: Iterable<JsonExcused>;
};

export function jsonReport(input: JsonInput): JsonReport {
  const report = streamedJsonReport(input);
  return { ...report, findings: [...report.findings], excused: [...report.excused] };
}

function* oneByOne<Item, Made>(items: readonly Item[], make: (item: Item) => Made): Generator<Made> {
  for (const item of items) yield make(item);
}

export function streamedJsonReport({ result, crossings, review, options, language }: JsonInput): StreamedJsonReport {
  // A run is a side of many findings.
  const sides = new Map<Side, JsonSide>();
  const sideOf = (side: Side) => cached(sides, side, () => jsonSide(side, language));
  const findingOf = (finding: Finding): JsonFinding => {
    const fields = jsonFinding(finding, language, sideOf);
    return review ? { ...fields, thread: review.decisions.get(finding.id)?.thread ?? [] } : fields;
  };
  return {
    schema: 1,
    summary: {
      ...result.summary,
      groups: result.findings.filter(({ id, group }) => id === group).length,
      excused: Object.fromEntries(result.excuses.map(({ reason, count }) => [reason, count])),
      unclassifiedLayers: unclassifiedLayers(result.layers),
    },
    incomplete: result.incomplete.map((omission) => omission[language]),
    allowances: describeAllowances(options).map((allowance) => allowance[language]),
    warnings: result.warnings.map((warning) => warning[language]),
    assumptions: result.assumptions?.map((assumption) => assumption[language]) ?? [],
    notChecked: result.notChecked.map((note) => note[language]),
    pairsWithoutFigure: result.pairsWithoutFigure,
    unchecked: jsonUnchecked(result.unchecked, language),
    findings: oneByOne(result.findings, findingOf),
    excused: oneByOne(result.excused, (excused) => jsonExcused(excused, language, sideOf)),
    ...(crossings && { crossings: crossings.map((crossing) => jsonCrossing(crossing, language)) }),
    ...(review && { resolved: review.resolved.map(findingOf), notRechecked: review.notRechecked.map(findingOf) }),
  };
}
