// The whole command beside IfcOpenShell: npm run bench -- yard [ROW...]
// PIPECLEAR_PEER_PYTHON names a Python that has ifcopenshell. The rows 100k, brep, triangles and 1m take minutes.
import {
  baselineRun,
  freshRun,
  inTurns,
  middleRun,
  printRun,
  runPeer,
  runRows,
  scratchFolder,
  verdict,
} from './support/processes.mjs';
import { comparePairs, yardPath } from './support/yards.mjs';

const YARD_CLEARANCE_M = 0.3;

const home = scratchFolder();
const ours = (paths, options) => middleRun(home, YARD_CLEARANCE_M, paths, options);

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

function besideBaseline() {
  for (const [title, pipes, style, clearanceM, writesJson] of [
    ['10,000 as breps', 10_000, 'brep', YARD_CLEARANCE_M, true],
    ['100,000', 100_000, 'extruded', YARD_CLEARANCE_M, true],
    ['100,000 under the usual rules, to the terminal', 100_000, 'extruded', null, false],
  ]) {
    console.log(`  ${title}`);
    const paths = [yardPath(pipes, style)];
    const [run, before] = inTurns([
      freshRun(home, clearanceM, paths, { writesJson }),
      baselineRun(clearanceM, paths, { writesJson }),
    ]);
    printRun('PipeClear', run);
    if (!before) continue;
    printRun('baseline', before);
    verdict('times as long', run.seconds / before.seconds, 'at most', 1);
  }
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
  baseline: ['the yards, beside the build that PIPECLEAR_BASELINE names', besideBaseline],
  '1m': ['yard, 1,000,000 pipes', million],
  cache: ['yard, 100,000 pipes, opened again from the cache', cache],
};

await runRows(ROWS, ['10k', 'cache']);
