import type { OnProgress } from '../../../shared/api/check-options.ts';
import type { CheckResult, Finding } from '../../../shared/api/result.ts';
import { InputError } from '../../../shared/input-error.ts';
import { checkModels } from '../../check-models.ts';
import { streamedJsonReport } from '../../reports/json-report.ts';
import type { ReportInput, SheetChoice } from '../../reports/report-input.ts';
import { filesOf, spareInputs } from '../../reports/spare-inputs.ts';
import { type ReportPaths, withCrossings, writeReports } from '../../reports/write-reports.ts';
import { loadStandards } from '../../store/load-standards.ts';
import { type CheckFlags, parseCheckRequest } from '../flags/check-flags.ts';
import { requireModels } from '../flags/model-arguments.ts';
import { checkOutputPaths, STANDARD_OUTPUT } from '../output/output-paths.ts';
import { progressLine } from '../output/progress-line.ts';
import { summarise } from '../output/terminal-summary.ts';
import { writeJson } from '../output/write-json.ts';

const FAILED_STATUS = 1;

interface RunFlags extends CheckFlags, ReportPaths {
  readonly json?: string;
  readonly scale?: number;
  readonly paper?: SheetChoice['paper'];
  readonly dxfUnit?: number;
  readonly crossings?: boolean;
  readonly suggest?: boolean;
  readonly project?: string;
  readonly updateRules?: boolean;
  readonly failOn?: 'hard' | 'any' | 'incomplete';
  readonly timings?: boolean;
}

export async function runCheck(paths: readonly string[], flags: RunFlags): Promise<void> {
  const { lang: language = 'en', project, json } = flags;
  const given = parseCheckRequest(paths, flags);
  requireModels('check', given, project);
  if (flags.byTrade && !flags.xlsx)
    throw new InputError('--by-trade', { en: 'name the workbook with --xlsx', zh: '请用 --xlsx 指定工作簿的名称' });
  const outputs = [json, flags.xlsx, flags.html, flags.bcf, flags.pdf, flags.dxf].filter((path) => path !== undefined);
  await checkOutputPaths(
    outputs,
    [...given.sources.map(({ path }) => path), flags.rules, flags.names, project],
    flags.dxf,
  );

  const line = progressLine(language);
  const starts = new Map<string, number>([['starting', 0]]);
  const onProgress: OnProgress = (progress) => {
    if (!starts.has(progress.stage)) starts.set(progress.stage, performance.now());
    line.show(progress);
  };
  let report: ReportInput;
  try {
    const projects = project ? { path: project, ...(await import('../../project/project-check.ts')) } : null;
    const { request, standards, warnings } = projects
      ? await projects.continueProject(projects.path, given, flags)
      : { request: given, standards: await loadStandards(given.ruleChoice), warnings: [] };
    spareInputs(outputs, filesOf(request));
    const { jobs, cache, suggest } = flags;
    const { site, result: checked } = await checkModels(request.sources, standards, request.options, {
      jobs,
      cache,
      suggest,
      onProgress,
    });
    const result = { ...checked, warnings: [...warnings, ...checked.warnings] };
    const recorded = projects?.recordCheck(projects.path, {
      request,
      standards,
      site,
      result,
      language,
      isReporting: true,
    });
    const sheets = { scale: flags.scale, paper: flags.paper, dxfUnitM: flags.dxfUnit };
    report = { result, ...recorded, standards, options: request.options, language, sheets };

    onProgress({ stage: 'reporting', subject: json, fraction: 0 });
    if (flags.crossings) report = withCrossings(report, site);
    if (json && json !== STANDARD_OUTPUT) await writeJson(json, streamedJsonReport(report));
    outputs.push(...(await writeReports(flags, report, site, onProgress)));
    projects?.endReporting(projects.path);
  } finally {
    line.clear();
  }

  if (flags.failOn && fails(report.result, flags.failOn)) process.exitCode = FAILED_STATUS;
  if (json === STANDARD_OUTPUT) await writeJson(json, streamedJsonReport(report));
  else process.stdout.write(summarise(report, outputs));
  if (flags.timings) process.stderr.write(`${JSON.stringify(timingsOf(starts))}\n`);
}

function fails({ summary, findings }: CheckResult, failOn: RunFlags['failOn']): boolean {
  const counts = ({ kind, status }: Finding) =>
    status !== 'approved' && (failOn !== 'hard' || kind === 'hard' || kind === 'keepout');
  return summary.pipes === 0 || (failOn === 'incomplete' && !summary.complete) || findings.some(counts);
}

function timingsOf(starts: ReadonlyMap<string, number>) {
  const ends = [...starts.values(), performance.now()].slice(1);
  const seconds = Object.fromEntries(
    [...starts].map(([stage, start], i) => [stage, Math.round(ends[i] - start) / 1000]),
  );
  return { seconds, peakMegabytes: Math.round(process.resourceUsage().maxRSS / 1024) };
}
