// The whole command beside IfcOpenShell: npm run bench -- yard [ROW...]
// PIPECLEAR_PEER_PYTHON names a Python that has ifcopenshell. The rows 100k, brep, triangles and 1m take minutes.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { corpusPath, printRun, runOurs, runPeer } from './support/processes.mjs';
import { comparePairs, yardPath } from './support/yards.mjs';

const YARD_CLEARANCE_M = 0.3;
const REAL_CLEARANCE_M = 0.1;

const home = mkdtempSync(join(tmpdir(), 'pipeclear-bench-'));
process.on('exit', () => rmSync(home, { recursive: true, force: true }));

/** The middle of three runs, each with an empty cache unless it is to be kept. */
function ours(paths, { clearanceM = YARD_CLEARANCE_M, runs = 3, keepsCache = false } = {}) {
  const all = Array.from({ length: runs }, () => {
    if (!keepsCache) rmSync(join(home, 'cache'), { recursive: true, force: true });
    return runOurs(home, clearanceM, paths);
  });
  return all.sort((a, b) => a.seconds - b.seconds)[runs >> 1];
}

function verdict(what, value, relation, target) {
  const isMet = relation === 'at least' ? value >= target : value <= target;
  console.log(
    `  ${what}: ${value.toFixed(2)} (target ${relation} ${Number(target.toFixed(2))}: ${isMet ? 'met' : 'MISSED'})`,
  );
}

function besidePeer(pipes, style, timesFaster, memoryShare) {
  const path = yardPath(pipes, style);
  const run = ours([path]);
  printRun('PipeClear', run);
  const peer = runPeer(home, YARD_CLEARANCE_M, [path]);
  if (!peer) return;
  printRun('IfcOpenShell', peer);
  verdict('times faster', peer.seconds / run.seconds, 'at least', timesFaster);
  if (memoryShare) verdict('share of its memory', run.peakMb / peer.peakMb, 'at most', memoryShare);
  const { close, missed, sure, extra } = comparePairs(path, YARD_CLEARANCE_M, run.result.findings, peer.pairs);
  console.log(
    `  we report ${close - missed.length} of its ${close} pairs; it has ${sure - extra.length} of our ${sure} findings`,
  );
  for (const pair of missed.slice(0, 5)) console.log(`    not reported: ${pair.join(' ')}`);
}

async function realSets() {
  const { judgeReal } = await import(pathToFileURL(corpusPath('tools', 'judge.mjs')).href);
  const folder = corpusPath('models', 'ifc');
  let [ourSeconds, peerSeconds] = [0, 0];
  for (const answers of readdirSync(join(folder, 'expected'))) {
    const name = answers.replace('.json', '');
    const files = name === 'dds-handbook' ? [`${name}-heating`, `${name}-architecture`] : [name];
    const paths = files.map((file) => join(folder, `${file}.ifc`));
    const run = ours(paths, { clearanceM: REAL_CLEARANCE_M });
    const peer = runPeer(home, REAL_CLEARANCE_M, paths);
    const { checks, faults } = judgeReal(
      JSON.parse(readFileSync(join(folder, 'expected', answers), 'utf8')),
      run.result,
    );
    console.log(`  ${name}: ${checks - faults.length} of ${checks} checks agree`);
    printRun('PipeClear', run);
    if (peer) printRun('IfcOpenShell', peer);
    ourSeconds += run.seconds;
    peerSeconds += peer?.seconds ?? 0;
  }
  if (peerSeconds > 0) verdict('times faster, summed', peerSeconds / ourSeconds, 'at least', 3);
}

function million() {
  const [small, large] = [ours([yardPath(100_000)]), ours([yardPath(1_000_000)], { runs: 1 })];
  printRun('100,000', small);
  printRun('1,000,000', large);
  verdict('times as long', large.seconds / small.seconds, 'at most', 12);
  verdict('GB', large.peakMb / 1024, 'at most', 3);
}

function cache() {
  const paths = [yardPath(100_000)];
  const [first, again] = [ours(paths), ours(paths, { keepsCache: true })];
  printRun('first', first);
  printRun('again', again);
  verdict('opening again, as a share of the first run', again.stages.reading / first.seconds, 'at most', 1 / 4);
  console.log(`  the whole command again, as a share of the first run: ${(again.seconds / first.seconds).toFixed(2)}`);
  if (JSON.stringify(again.result) !== JSON.stringify(first.result)) throw new Error('The cache changed the findings.');
}

const ROWS = {
  '10k': ['yard, 10,000 pipes', () => besidePeer(10_000, 'extruded', 15)],
  '100k': ['yard, 100,000 pipes', () => besidePeer(100_000, 'extruded', 40, 1 / 3)],
  brep: ['yard, 10,000 pipes as breps', () => besidePeer(10_000, 'brep', 5)],
  triangles: ['yard, 10,000 pipes as triangles', () => besidePeer(10_000, 'triangles', 5)],
  real: ['the real sets', realSets],
  '1m': ['yard, 1,000,000 pipes', million],
  cache: ['yard, 100,000 pipes, opened again from the cache', cache],
};

const asked = process.argv.length > 2 ? process.argv.slice(2) : ['10k', 'real', 'cache'];
const rows = asked.includes('all') ? Object.keys(ROWS) : asked;
if (!rows.every((row) => Object.hasOwn(ROWS, row))) {
  console.error(`The rows are: ${Object.keys(ROWS).join(', ')}, or all.`);
  process.exit(2);
}
if (!existsSync(corpusPath('tools'))) {
  console.log('Skipped: the workloads in ../shared are absent.');
  process.exit();
}
if (!process.env.PIPECLEAR_PEER_PYTHON) console.log('PIPECLEAR_PEER_PYTHON is not set, so IfcOpenShell is not run.');
for (const row of rows) {
  const [title, measure] = ROWS[row];
  console.log(title);
  await measure();
}
