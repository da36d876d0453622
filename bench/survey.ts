// A survey with its flat site plan, in each form: npm run bench -- survey [LINES [FOLDER]]
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  asCsv,
  asDatabase,
  asDrawing,
  asResults,
  RESULTS_MERGES,
  sitePlan,
  streetSurvey,
} from '../test/pipe-tables/street-survey.ts';
import { workbookOf } from '../test/pipe-tables/workbooks.ts';
import { printRun, runOurs, scratchFolder } from './support/processes.mjs';

const [MOST_SECONDS, MOST_MB] = [15, 1024];
const [STEPS, FAULTS_IN_A_STREET] = [100, 2];

const [lineCount = 50_000, kept] = process.argv.slice(2);
const folder = kept ?? scratchFolder();
mkdirSync(folder, { recursive: true });

const FORMS = {
  database: ['points.csv', 'lines.csv'],
  xlsx: ['results.xlsx'],
  xls: ['results.xls'],
  drawing: ['survey.dxf'],
};
const streetCount = Math.ceil(Number(lineCount) / streetSurvey(1, STEPS).lines.length);

function writeFiles() {
  const save = (name, content) => writeFileSync(join(folder, name), content);
  const survey = streetSurvey(streetCount, STEPS);
  const { points, lines } = asDatabase(survey);
  save('plan.dxf', sitePlan(streetCount, STEPS));
  save('points.csv', asCsv(points));
  save('lines.csv', asCsv(lines));
  for (const bookType of ['xlsx', 'xls'])
    save(`results.${bookType}`, workbookOf(asResults(survey), { merges: RESULTS_MERGES, bookType }));
  save('survey.dxf', asDrawing(survey));
  console.log(`  ${survey.lines.length} lines and ${survey.points.length} points, in ${streetCount} streets`);
}

writeFiles();
for (const [form, names] of Object.entries(FORMS)) {
  const paths = [...names, 'plan.dxf'].map((name) => join(folder, name));
  const run = runOurs(mkdtempSync(join(folder, 'home-')), null, paths);
  printRun(form, run);
  const [found, planted] = [run.result.findings.length, FAULTS_IN_A_STREET * streetCount];
  const isMet = run.seconds < MOST_SECONDS && run.peakMb < MOST_MB;
  console.log(
    `    ${found} findings of ${planted} planted; under ${MOST_SECONDS} s and 1 GB: ${isMet ? 'met' : 'MISSED'}`,
  );
  if (found !== planted) process.exitCode = 1;
}
