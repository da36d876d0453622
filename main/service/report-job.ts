import type { ReportFormat } from '../../shared/api/service.ts';
import type { Language } from '../../shared/text.ts';
import { writeJson } from '../cli/write-json.ts';
import { jsonReport } from '../reports/json-report.ts';
import type { ReportInput } from '../reports/report-input.ts';
import type { HeldSite } from './held-site.ts';
import { reviewOf, type ShownRun } from './review-jobs.ts';

type Writer = (path: string, input: ReportInput) => Promise<void>;

/** Each is loaded only when it is needed, so that the process starts quickly. */
const WRITERS: Record<ReportFormat, () => Promise<Writer>> = {
  xlsx: async () => (await import('../reports/xlsx/write-xlsx-report.ts')).writeXlsxReport,
  html: async () => (await import('../reports/html/write-html-report.ts')).writeHtmlReport,
  bcf: async () => (await import('../reports/bcf/write-bcf.ts')).writeBcfReport,
  json: async () => (path, input) => writeJson(path, jsonReport(input)),
};

export interface ReportRequest {
  readonly path: string;
  readonly format: ReportFormat;
  readonly language: Language;
  readonly project: ShownRun | null;
}

export async function writeReport(held: HeldSite, { path, format, language, project }: ReportRequest): Promise<void> {
  const result = await held.result();
  held.onProgress({ stage: 'reporting', fraction: 0 });
  const draw = (await import('../reports/sketches.ts')).sketcherOf(await held.site(), language);
  let drawn = 0;
  const sketch: ReportInput['sketch'] = (finding) => {
    held.onProgress({ stage: 'reporting', fraction: ++drawn / result.findings.length });
    return draw(finding);
  };
  const write = await WRITERS[format]();
  await write(path, {
    result,
    ...reviewOf(result, project, language),
    standards: held.standards,
    options: held.setup.options,
    language,
    sketch,
  });
}
