import type { ReportInput } from '../report-input.ts';
import { coverSections, REPORT_NAME, subtitleOf } from './cover.ts';
import { entriesOf } from './entries.ts';
import { findingTables, openingTable } from './finding-tables.ts';
import { uncheckedTable, warningTable } from './gap-tables.ts';
import { rulesTable, rulesUsed } from './rules-used.ts';
import { chooseSketched, sketchLimitNote } from './sketched-entries.ts';
import { summaryTable } from './summary-table.ts';

export type ReportContent = ReturnType<typeof contentOf>;

/** What a report says, whether it becomes a workbook or a page. */
export function contentOf(input: ReportInput) {
  const { result, standards } = input;
  const { categories } = standards;
  const entries = entriesOf(input);
  const rules = rulesUsed(input);
  const sketched = chooseSketched(input, entries);
  return {
    title: input.title ?? REPORT_NAME[input.language],
    subtitle: subtitleOf(input),
    cover: coverSections(input, entries, rules),
    sketched,
    sketchNote: sketchLimitNote(sketched, entries),
    ...findingTables(entries, categories),
    summary: summaryTable(entries, categories),
    openings: openingTable(entries.openings, categories),
    unchecked: uncheckedTable(result),
    warnings: warningTable(result, categories),
    rules: rulesTable(rules, standards),
  };
}
