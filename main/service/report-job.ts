import type { ReportFormat } from '../../shared/api/service.ts';
import type { Language } from '../../shared/text.ts';
import { streamedJsonReport } from '../reports/json-report.ts';
import type { ReportInput, SheetChoice } from '../reports/report-input.ts';
import { writeJsonFile } from '../reports/write-json.ts';
import { writeReports } from '../reports/write-reports.ts';
import type { HeldSite } from './held-site.ts';
import { reviewOf, type ShownRun } from './review-jobs.ts';

export interface ReportRequest {
  readonly path: string;
  readonly format: ReportFormat;
  readonly language: Language;
  readonly project: ShownRun | null;
  readonly sheets?: SheetChoice;
}

export async function reportOf(
  held: HeldSite,
  { language, project }: Pick<ReportRequest, 'language' | 'project'>,
): Promise<ReportInput> {
  const result = await held.result();
  held.onProgress({ stage: 'reporting', fraction: 0 });
  return {
    result,
    ...(await reviewOf(held, project, language)),
    standards: held.standards,
    options: held.setup.options,
    language,
  };
}

export async function writeReport(held: HeldSite, request: ReportRequest): Promise<void> {
  const { path, format, sheets } = request;
  const report = { ...(await reportOf(held, request)), sheets };
  if (format === 'json') await writeJsonFile(path, streamedJsonReport(report));
  else await writeReports({ [format]: path }, report, await held.site(), (progress) => held.onProgress(progress));
}
