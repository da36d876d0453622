// Whole processes, timed from outside, each of which reports its own peak memory.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../main/paths.ts';

export const corpusPath = (...names) => packagePath('..', 'shared', ...names);

const PYTHON_PEAK = `import resource, runpy, sys
sys.argv.pop(0)
runpy.run_path(sys.argv[0])
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024 ** (2 if sys.platform == 'darwin' else 1), file=sys.stderr)`;

function timed(program, args, env) {
  const started = performance.now();
  const { status, stderr, error } = spawnSync(program, args, {
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
    env: { ...process.env, ...env },
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw error ?? new Error(`${program} ended with status ${status}:\n${stderr}`);
  return { seconds, lastLine: stderr.trimEnd().split('\n').at(-1) };
}

/** `pipeclear check`, with its rules and cache in `home`. A clearance of null leaves the usual rules. */
export function runOurs(home, clearanceM, paths) {
  const out = join(home, 'ours.json');
  const args = [
    'check',
    ...paths,
    ...(clearanceM === null ? [] : ['--clearance', String(clearanceM)]),
    '--json',
    out,
    '--timings',
  ];
  const run = timed(process.execPath, [packagePath('bin', 'pipeclear.js'), ...args], {
    PIPECLEAR_HOME: home,
    PIPECLEAR_NO_CACHE: '',
  });
  const { seconds: stages, peakMegabytes } = JSON.parse(run.lastLine);
  return { seconds: run.seconds, peakMb: peakMegabytes, stages, result: JSON.parse(readFileSync(out, 'utf8')) };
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
