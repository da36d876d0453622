// Whole processes, timed from outside, each of which reports its own peak memory.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../../main/paths.ts';

export const corpusPath = (...names) => packagePath('..', 'shared', ...names);

export const RUNS = Number(process.env.PIPECLEAR_RUNS ?? 3);

const PYTHON_PEAK = `import resource, runpy, sys
sys.argv.pop(0)
runpy.run_path(sys.argv[0])
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024 ** (2 if sys.platform == 'darwin' else 1), file=sys.stderr)`;

/** On Linux a process starts with its parent's memory as its own peak, so a small shell stands between. */
export const withOwnPeak = (program, args) =>
  process.platform === 'linux' ? ['sh', ['-c', '"$@"; exit', 'sh', program, ...args]] : [program, args];

function timed(program, args, env) {
  const started = performance.now();
  const { status, stderr, error } = spawnSync(...withOwnPeak(program, args), {
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
    // With extra certificates named, Node parses them all as it starts, which no check needs.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...env },
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw error ?? new Error(`${program} ended with status ${status}:\n${stderr}`);
  return { seconds, lastLine: stderr.trimEnd().split('\n').at(-1) };
}

/**
 * `pipeclear check`, with its rules and cache in `home`. A clearance of null leaves the usual rules. `root` is the
 * folder of the build to run.
 */
export function runOurs(home, clearanceM, paths, options = {}) {
  const { flags = [], nodeFlags = [], root = packagePath(), writesJson = true } = options;
  const out = join(home, 'ours.json');
  const args = [
    'check',
    ...paths,
    ...(clearanceM === null ? [] : ['--clearance', String(clearanceM)]),
    ...(writesJson ? ['--json', out] : []),
    ...flags,
    '--timings',
  ];
  const run = timed(process.execPath, [...nodeFlags, join(root, 'bin', 'pipeclear.js'), ...args], {
    PIPECLEAR_HOME: home,
    PIPECLEAR_NO_CACHE: '',
  });
  const { seconds: stages, peakMegabytes } = JSON.parse(run.lastLine);
  const result = writesJson ? JSON.parse(readFileSync(out, 'utf8')) : null;
  return { seconds: run.seconds, peakMb: peakMegabytes, stages, result };
}

/** A folder that goes when the benchmark ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'pipeclear-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Gives a run with no model in the cache, unless it is to be kept. V8's compiled code stays, as it does for a user. */
export function freshRun(home, clearanceM, paths, { keepsCache = false, ...options } = {}) {
  return () => {
    if (!keepsCache) rmSync(join(home, 'cache', 'models'), { recursive: true, force: true });
    return runOurs(home, clearanceM, paths, options);
  };
}

/** The same work by the build that PIPECLEAR_BASELINE names; null without one. */
export function baselineRun(clearanceM, paths, options) {
  const root = process.env.PIPECLEAR_BASELINE;
  return root ? freshRun(scratchFolder(), clearanceM, paths, { ...options, root }) : null;
}

/** The middle run of each. They take turns, since the speed of a shared machine drifts. One that is null stays so. */
export function inTurns(works, runs = RUNS) {
  const rounds = Array.from({ length: runs }, () => works.map((work) => work?.() ?? null));
  return works.map((_, i) => rounds.map((round) => round[i]).sort((a, b) => a?.seconds - b?.seconds)[runs >> 1]);
}

export const middleRun = (home, clearanceM, paths, { runs, ...options } = {}) =>
  inTurns([freshRun(home, clearanceM, paths, options)], runs)[0];

export function verdict(what, value, relation, target) {
  const isMet = relation === 'at least' ? value >= target : value <= target;
  console.log(
    `  ${what}: ${value.toFixed(2)} (target ${relation} ${Number(target.toFixed(2))}: ${isMet ? 'met' : 'MISSED'})`,
  );
}

/** Runs the rows that the arguments name, or else the usual ones. Each row is a title and a function. */
export async function runRows(rows, usual) {
  const asked = process.argv.length > 2 ? process.argv.slice(2) : usual;
  const names = asked.includes('all') ? Object.keys(rows) : asked;
  if (!names.every((name) => Object.hasOwn(rows, name))) {
    console.error(`The rows are: ${Object.keys(rows).join(', ')}, or all.`);
    process.exit(2);
  }
  if (!existsSync(corpusPath('tools'))) {
    console.log('Skipped: the workloads in ../shared are absent.');
    return;
  }
  if (!process.env.PIPECLEAR_PEER_PYTHON) console.log('PIPECLEAR_PEER_PYTHON is not set, so IfcOpenShell is not run.');
  for (const name of names) {
    const [title, measure] = rows[name];
    console.log(title);
    await measure();
  }
}

/** IfcOpenShell's clearance check; null unless PIPECLEAR_PEER_PYTHON names a Python that has it. */
export function runPeer(home, clearanceM, paths) {
  const python = process.env.PIPECLEAR_PEER_PYTHON;
  if (!python) return null;
  const out = join(home, 'peer.json');
  const run = timed(python, [
    '-c',
    PYTHON_PEAK,
    corpusPath('tools', 'peer-clash.py'),
    String(clearanceM),
    out,
    ...paths,
  ]);
  const { seconds: stages, pairs } = JSON.parse(readFileSync(out, 'utf8'));
  return { seconds: run.seconds, peakMb: Number(run.lastLine), stages, pairs };
}

export function printRun(who, { seconds, peakMb, stages }) {
  const byStage = Object.entries(stages).map(([stage, value]) => `${stage} ${Number(value.toFixed(2))}`);
  console.log(
    `  ${who.padEnd(12)} ${seconds.toFixed(2).padStart(7)} s ${peakMb.toFixed(0).padStart(6)} MB   ${byStage.join(', ')}`,
  );
}
