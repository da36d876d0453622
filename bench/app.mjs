// The app's service, as the page drives it: npm run bench -- app [recheck] [memory] [gigabyte]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../main/paths.ts';
import { scratchFolder } from './support/processes.mjs';
import { DDS, GIGABYTE_COPIES, REAL_CLEARANCE_M, tiledPaths } from './support/real-sets.mjs';
import { yardPath } from './support/yards.mjs';

const home = scratchFolder();
const server = spawn(process.execPath, [packagePath('bin', 'pipeclear.js'), 'serve', '--no-open'], {
  env: { ...process.env, PIPECLEAR_HOME: home },
  stdio: ['ignore', 'pipe', 'inherit'],
});
const [address] = /http:\S+/.exec(await once(server.stdout, 'data'));

async function post(route, body = null) {
  const response = await fetch(`${address}api/${route}`, { method: 'POST', body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return route === 'site/scene' ? response.arrayBuffer() : response.json();
}

let shownVersion;
/** All that the page asks for after a change. */
async function show(paths, { ruleChoice = {}, options = {}, lookAtDisk = false } = {}) {
  const setup = { sources: paths.map((path) => ({ path })), ruleChoice, options };
  const { site } = await post('site/open', { setup, lookAtDisk });
  if (site && site.version !== shownVersion) await post('site/scene');
  shownVersion = site?.version;
  return site && post('site/check');
}

async function recheck() {
  const yard = [yardPath(100_000)];
  let firstSeconds;
  async function time(what, changes) {
    const started = performance.now();
    const result = await show(yard, changes);
    const seconds = (performance.now() - started) / 1000;
    firstSeconds ??= seconds;
    const ratio = (seconds / firstSeconds).toFixed(3);
    console.log(
      `  ${what.padEnd(22)} ${seconds.toFixed(2).padStart(6)} s  ${ratio} of the first  ${result.findings.length} findings`,
    );
    return result;
  }
  console.log('The yard of 100,000 pipes, with an empty cache');
  const { layers } = await time('open and check', { ruleChoice: { clearanceM: 0.3 }, lookAtDisk: true });
  for (const clearanceM of [0.25, 0.35]) await time(`figure to ${clearanceM} m`, { ruleChoice: { clearanceM } });
  const mappings = [{ row: { layer: layers[0].layer, system: layers[0].system }, category: 'oil' }];
  await time('a changed mapping', { ruleChoice: { clearanceM: 0.35 }, options: { mappings } });
  await show([]);
}

/** Of the service and the site's process together: now, or with `VmHWM` the sum of their peaks. Linux only. */
function residentMegabytes(field = 'VmRSS') {
  const children = readFileSync(`/proc/${server.pid}/task/${server.pid}/children`, 'utf8').split(' ').filter(Boolean);
  const kilobytes = [server.pid, ...children].map(
    (pid) => new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1],
  );
  return Math.round(kilobytes.reduce((sum, each) => sum + Number(each), 0) / 1024);
}

async function gigabyte() {
  const paths = tiledPaths(DDS, GIGABYTE_COPIES);
  const started = performance.now();
  const { findings } = await show(paths, { ruleChoice: { clearanceM: REAL_CLEARANCE_M }, lookAtDisk: true });
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  console.log('A gigabyte of real geometry, opened, sent to the view and checked');
  console.log(`  ${seconds} s, ${findings.length} findings, at most ${residentMegabytes('VmHWM')} MB resident`);
  await show([]);
}

async function memory() {
  const kept = packagePath('samples', 'depot', 'water.ifc');
  const bytes = readFileSync(yardPath(10_000));
  const used = [];
  for (let round = 1; round <= 50; round++) {
    const path = join(home, `model-${round}.ifc`);
    // Each differs, so none comes from the cache.
    writeFileSync(path, Buffer.concat([bytes, Buffer.from('\n'.repeat(round))]));
    await show([kept, path], { ruleChoice: { clearanceM: 0.3 }, lookAtDisk: true });
    await show([kept], { ruleChoice: { clearanceM: 0.3 }, lookAtDisk: true });
    rmSync(path);
    used.push(residentMegabytes());
  }
  await show([]);
  console.log('Fifty models of 10,000 pipes, opened, checked and closed beside one that stays');
  for (let first = 0; first < 50; first += 10) {
    const ten = used.slice(first, first + 10);
    console.log(`  models ${first + 1} to ${first + 10}: ${Math.min(...ten)} to ${Math.max(...ten)} MB resident`);
  }
}

try {
  const wanted = process.argv.slice(2);
  const parts =
    wanted.length === 0 ? [recheck, memory] : [recheck, memory, gigabyte].filter(({ name }) => wanted.includes(name));
  for (const part of parts) await part();
} finally {
  server.kill();
  await once(server, 'exit');
}
