// Large reports without sketches. Streamed, their time grows in step with the findings and their memory hardly at all.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { writeHtmlReport } from '../main/reports/html/write-html-report.ts';
import { writeXlsxReport } from '../main/reports/xlsx/write-xlsx-report.ts';
import { check, pipe, standardsOf } from '../test/support/layout.ts';
import { scratchFolder } from './support/processes.mjs';

const SAMPLE_EVERY_MS = 50;

/** Each water main crosses each sewer too closely. */
const lattice = (count) =>
  Array.from({ length: count }, (_, i) => [
    pipe('water', [-5, 10 * i, 0], [10 * count, 10 * i, 0], 0.3),
    pipe('sewer', [10 * i, -5, -0.6], [10 * i, 10 * count, -0.6], 0.4),
  ]).flat();

const folder = scratchFolder();
for (const count of [100, 317]) {
  const input = { result: check(lattice(count)), standards: standardsOf(), language: 'en' };
  for (const [name, write] of Object.entries({ xlsx: writeXlsxReport, html: writeHtmlReport })) {
    globalThis.gc();
    const path = join(folder, `report.${name}`);
    const [startMs, startCpu, startBytes] = [performance.now(), process.cpuUsage(), process.memoryUsage.rss()];
    let peakBytes = startBytes;
    const sampler = setInterval(() => {
      peakBytes = Math.max(peakBytes, process.memoryUsage.rss());
    }, SAMPLE_EVERY_MS);
    await write(path, input);
    clearInterval(sampler);
    const { user, system } = process.cpuUsage(startCpu);
    console.log(
      `${input.result.findings.length} findings as ${name}: ${((performance.now() - startMs) / 1000).toFixed(1)} s, ` +
        `${((user + system) / 1e6).toFixed(1)} s of CPU, ${((peakBytes - startBytes) / 1e6).toFixed(0)} MB more memory, ` +
        `a file of ${(statSync(path).size / 1e6).toFixed(0)} MB`,
    );
  }
}
