// 1,000 sketches of the sample depot's findings and of the yard's, alone and in a report.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../main/paths.ts';
import { writeBcfReport } from '../main/reports/bcf/write-bcf.ts';
import { sketcherOf } from '../main/reports/sketches.ts';
import { writeXlsxReport } from '../main/reports/xlsx/write-xlsx-report.ts';
import { checkFiles } from './support/check-files.mjs';
import { scratchFolder } from './support/processes.mjs';
import { yardPath } from './support/yards.mjs';

const SKETCHES = 1000;

const sample = readdirSync(packagePath('samples', 'depot'))
  .filter((name) => name.endsWith('.ifc'))
  .map((name) => packagePath('samples', 'depot', name));
const folder = scratchFolder();
for (const [name, write, check] of [
  ['sample.xlsx', writeXlsxReport, () => checkFiles(sample)],
  ['yard.bcf', writeBcfReport, () => checkFiles([yardPath(100_000)], { clearanceM: 0.4 })],
]) {
  const { site, standards, result } = await check();
  // The sample has fewer findings, so each is drawn several times over.
  const findings = Array.from({ length: SKETCHES }, (_, i) => ({
    ...result.findings[i % result.findings.length],
    id: `${i}`,
    group: `${i}`,
  }));
  const path = join(folder, name);
  const [startMs, startCpu] = [performance.now(), process.cpuUsage()];
  await write(path, { result: { ...result, findings }, standards, language: 'zh', sketch: sketcherOf(site, 'zh') });
  const { user, system } = process.cpuUsage(startCpu);
  console.log(
    `${name} with ${SKETCHES} sketches: ${((performance.now() - startMs) / 1000).toFixed(1)} s, ` +
      `${((user + system) / 1e6).toFixed(1)} s of CPU, ${(statSync(path).size / 1e6).toFixed(0)} MB; peak memory ${(process.resourceUsage().maxRSS / 1024).toFixed(0)} MB`,
  );
}
