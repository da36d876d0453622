// A lattice of 5,041 crossings, a tenth of which fail, from the command line to a workbook and an overlay.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../main/paths.ts';
import { scratchFolder } from './support/processes.mjs';

const LINES = 71;
const PITCH_M = 10;
const TARGET_S = 20;

const rows = Array.from({ length: LINES }, (_, i) => {
  const [at, end, sewerZ] = [PITCH_M * i, PITCH_M * LINES, i % 10 === 0 ? 21.4 : 20.5];
  return [`J${i},-5,${at},22,${end},${at},22,DN300,给水`, `Y${i},${at},-5,${sewerZ},${at},${end},${sewerZ},DN400,雨水`];
});

const folder = scratchFolder();
const headings = '管段编号,起点东坐标,起点北坐标,起点标高,终点东坐标,终点北坐标,终点标高,管径,图层';
writeFileSync(join(folder, 'lattice.csv'), [headings, ...rows.flat()].join('\n'));
const secondsOf = (...outputs) => {
  const startMs = performance.now();
  execFileSync(process.execPath, [packagePath('bin/pipeclear.js'), 'check', 'lattice.csv', '--no-cache', ...outputs], {
    cwd: folder,
  });
  return ((performance.now() - startMs) / 1000).toFixed(1);
};
const jsonS = secondsOf('--crossings', '--json', 'report.json');
const { crossings, findings } = JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'));
console.log(`${crossings.length} crossings and ${findings.length} findings as JSON: ${jsonS} s`);
console.log(
  `as a workbook and an overlay: ${secondsOf('--xlsx', 'report.xlsx', '--dxf', 'overlay.dxf')} s (target ${TARGET_S} s)`,
);
