// Real exports, as whole commands: npm run bench -- real [ROW...]
// PIPECLEAR_PEER_PYTHON names a Python that has ifcopenshell, and PIPECLEAR_BASELINE the folder of an earlier build.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { packagePath } from '../main/paths.ts';
import { suggestFix } from '../shared/fix/suggest-fix.ts';
import { checkFiles } from './support/check-files.mjs';
import {
  baselineRun,
  corpusPath,
  freshRun,
  inTurns,
  printRun,
  RUNS,
  runPeer,
  runRows,
  scratchFolder,
  verdict,
} from './support/processes.mjs';
import { DDS, GIGABYTE_COPIES, REAL_CLEARANCE_M, REVIT, realPaths, tiledPaths } from './support/real-sets.mjs';

const COPIES = 16;

const home = scratchFolder();
const megabytesOf = (paths) => Math.round(paths.reduce((sum, path) => sum + statSync(path).size, 0) / 1e6);

/** Each with IfcOpenShell's answers. */
function smallSets() {
  const folder = corpusPath('models', 'ifc', 'expected');
  return readdirSync(folder).map((file) => {
    const name = file.replace('.json', '');
    const answers = JSON.parse(readFileSync(join(folder, file), 'utf8'));
    return { name, answers, paths: realPaths(name === 'dds-handbook' ? DDS.slice(0, 2) : [name]) };
  });
}

function tiled(names) {
  const paths = tiledPaths(names, COPIES);
  const [run, before, peer] = inTurns([
    freshRun(home, REAL_CLEARANCE_M, paths),
    baselineRun(REAL_CLEARANCE_M, paths),
    () => runPeer(home, REAL_CLEARANCE_M, paths),
  ]);
  console.log(`  ${megabytesOf(paths)} MB, ${run.result.findings.length} findings`);
  printRun('PipeClear', run);
  if (before) printRun('baseline', before);
  if (!peer) return;
  printRun('IfcOpenShell', peer);
  verdict('times faster', peer.seconds / run.seconds, 'at least', 10);
  verdict('share of its memory', run.peakMb / peer.peakMb, 'at most', 1 / 4);
}

/** Two processes that each have half the site, and nothing to share, show what threads could gain at best. */
async function halves() {
  for (const names of [DDS, REVIT]) {
    const [whole, half] = [COPIES, COPIES / 2].map((copies) => tiledPaths(names, copies));
    for (let round = 0; round < RUNS; round++) {
      const [one, two] = [await secondsAtOnce([whole]), await secondsAtOnce([half, half])];
      console.log(`  ${names[0]}: ${one.toFixed(2)} s whole, ${two.toFixed(2)} s as two halves at once`);
    }
  }
}

async function secondsAtOnce(sites) {
  const started = performance.now();
  const check = (paths) => {
    const args = [packagePath('bin', 'pipeclear.js'), 'check', ...paths, '--clearance', REAL_CLEARANCE_M, '--no-cache'];
    return promisify(execFile)(process.execPath, args, { env: { ...process.env, PIPECLEAR_HOME: home } });
  };
  await Promise.all(sites.map(check));
  return (performance.now() - started) / 1000;
}

async function small() {
  const { judgeReal } = await import(pathToFileURL(corpusPath('tools', 'judge.mjs')).href);
  let [ourSeconds, peerSeconds] = [0, 0];
  for (const { name, answers, paths } of smallSets()) {
    const [run, peer] = inTurns([
      freshRun(home, REAL_CLEARANCE_M, paths),
      () => runPeer(home, REAL_CLEARANCE_M, paths),
    ]);
    const { checks, faults } = judgeReal(answers, run.result);
    console.log(`  ${name}: ${checks - faults.length} of ${checks} checks agree`);
    printRun('PipeClear', run);
    if (peer) printRun('IfcOpenShell', peer);
    ourSeconds += run.seconds;
    peerSeconds += peer?.seconds ?? 0;
  }
  console.log(`  summed: ${ourSeconds.toFixed(2)} s`);
  if (peerSeconds > 0)
    verdict(`times faster than ${peerSeconds.toFixed(2)} s`, peerSeconds / ourSeconds, 'at least', 2.5);
}

async function suggest() {
  const sets = smallSets().map((set) => (set.name === 'dds-handbook' ? { ...set, paths: realPaths(DDS) } : set));
  for (const { name, paths } of sets) {
    const [plain, suggesting] = inTurns(
      [[], ['--suggest']].map((flags) => freshRun(home, REAL_CLEARANCE_M, paths, { flags })),
    );
    const { findings } = suggesting.result;
    console.log(`  ${name}: ${findings.filter(({ fix }) => fix).length} fixes for ${findings.length} findings`);
    printRun('check', plain);
    printRun('--suggest', suggesting);
    verdict('times as long', suggesting.seconds / plain.seconds, 'at most', 3);
    verdict('seconds for the slowest fix alone', await slowestFixSeconds(paths), 'at most', 1);
  }
}

/** Of some findings spread over the list, each with nothing remembered from another, as the first in the app is. */
async function slowestFixSeconds(paths, count = 20) {
  const { site, standards, result } = await checkFiles(paths, { clearanceM: REAL_CLEARANCE_M });
  const step = Math.ceil(result.findings.length / count);
  const seconds = result.findings
    .filter((_, i) => i % step === 0)
    .map((finding) => {
      const started = performance.now();
      suggestFix(site, standards, {}, finding);
      return (performance.now() - started) / 1000;
    });
  return Math.max(0, ...seconds);
}

function sample() {
  const folder = packagePath('samples', 'depot');
  const paths = readdirSync(folder).map((name) => join(folder, name));
  const options = { flags: ['--xlsx', join(home, 'report.xlsx')], writesJson: false };
  const [run, before] = inTurns([freshRun(home, null, paths, options), baselineRun(null, paths, options)]);
  printRun('PipeClear', run);
  if (!before) return;
  printRun('baseline', before);
  verdict('share of its time', run.seconds / before.seconds, 'at most', 1 / 2);
}

function gigabyte() {
  const sites = [COPIES, GIGABYTE_COPIES].map((copies) => ({ copies, paths: tiledPaths(DDS, copies) }));
  const [few, many] = inTurns(sites.map(({ paths }) => freshRun(home, REAL_CLEARANCE_M, paths))).map((run, i) => {
    const { copies, paths } = sites[i];
    printRun(`${megabytesOf(paths)} MB`, run);
    return { ...run, copies, perCopy: run.result.findings.length / copies };
  });
  console.log(`  findings for each copy: ${few.perCopy} and ${many.perCopy}`);
  verdict('times as long', many.seconds / few.seconds, 'at most', many.copies / few.copies);
  verdict('GB', many.peakMb / 1024, 'at most', 2);
}

await runRows(
  {
    dds: [`three DDS-CAD files, tiled ${COPIES} times`, () => tiled(DDS)],
    revit: [`four Revit files, tiled ${COPIES} times`, () => tiled(REVIT)],
    halves: ['the tiled files, whole and as two halves at once', halves],
    small: ['five small sets', small],
    suggest: ['suggested fixes', suggest],
    sample: ['the sample, with --xlsx', sample],
    gigabyte: ['the DDS-CAD files, tiled to a gigabyte', gigabyte],
  },
  ['small', 'sample'],
);
