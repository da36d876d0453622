import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test, vi } from 'vitest';
import { HeldSite } from '../../main/service/held-site.ts';
import { SITE_JOBS } from '../../main/service/site-jobs.ts';
import { loadStandards } from '../../main/store/load-standards.ts';
import { scratchFolder } from '../support/workspace.ts';
import { pipe, SEWER, setupOf, writeDrawing } from './crossing.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

function bytesInUse() {
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

test('fifty models opened and closed beside one that stays leave memory level', async () => {
  vi.stubEnv('PIPECLEAR_HOME', scratchFolder());
  const standards = await loadStandards({});
  const held = new HeldSite(() => undefined);
  const kept = writeDrawing([SEWER]);
  async function work(paths) {
    held.use(setupOf(paths), standards, {});
    await SITE_JOBS.open(held, { lookAtDisk: true });
    await SITE_JOBS.scene(held);
    await held.result();
  }

  const used = [];
  for (let round = 0; round <= 50; round++) {
    const pipes = Array.from({ length: 1500 }, (_, i) => pipe(`WATER DN100 ${round}`, 'x', [round / 10, 3 * i, -1.3]));
    await work([kept, writeDrawing(pipes)]);
    const open = round % 10 === 0 && bytesInUse();
    await work([kept]);
    if (open) used.push({ open, closed: bytesInUse() });
  }
  // Forty more models add less than two open ones weigh.
  const [warm, last] = [used[1], used[5]];
  expect(last.closed - warm.closed).toBeLessThan(2 * (last.open - last.closed));
});
