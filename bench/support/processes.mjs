// Whole processes, timed from outside, each of which reports its own peak memory.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../main/paths.ts';

export const corpusPath = (...names) => packagePath('..', 'shared', ...names);

const NODE_PEAK = `data:text/javascript,import{writeSync}from'node:fs';import{isMainThread}from'node:worker_threads';
if(isMainThread)process.on('exit',()=>writeSync(2,'peak '+process.resourceUsage().maxRSS))`;
const PYTHON_PEAK = `import resource, runpy, sys
sys.argv.pop(0)
runpy.run_path(sys.argv[0])
print('peak', resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (1024 if sys.platform == 'darwin' else 1), file=sys.stderr)`;

function timed(program, args, env) {
  const started = performance.now();
  const { status, stderr, error } = spawnSync(program, args, {
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
    env: { ...process.env, ...env },
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw error ?? new Error(`${program} ended with status ${status}:\n${stderr}`);
  return { seconds, peakMb: Number(/peak (\d+)\s*$/.exec(stderr)[1]) / 1024, stderr };
}

/** `pipeclear check`, with its rules and cache in `home`. */
export function runOurs(home, clearanceM, paths) {
  const out = join(home, 'ours.json');
  const args = ['check', ...paths, '--clearance', String(clearanceM), '--json', out, '--timings'];
  const run = timed(process.execPath, ['--import', NODE_PEAK, packagePath('bin', 'pipeclear.js'), ...args], {
    PIPECLEAR_HOME: home,
    PIPECLEAR_NO_CACHE: '',
  });
  const stages = JSON.parse(run.stderr.split('\n').findLast((line) => line.startsWith('{')));
  return { ...run, stages, result: JSON.parse(readFileSync(out, 'utf8')) };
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
  return { ...run, stages, pairs };
}

export function printRun(who, { seconds, peakMb, stages }) {
  const byStage = Object.entries(stages).map(([stage, value]) => `${stage} ${Number(value.toFixed(2))}`);
  console.log(
    `  ${who.padEnd(12)} ${seconds.toFixed(2).padStart(7)} s ${peakMb.toFixed(0).padStart(6)} MB   ${byStage.join(', ')}`,
  );
}
