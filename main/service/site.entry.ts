import type { Progress } from '../../shared/api/check-options.ts';
import { compileQuickly } from '../compiler-settings.ts';
import { refusalOf } from '../failure.ts';
import { HeldSite } from './held-site.ts';
import { outdated } from './shown-checks.ts';
import { SITE_JOBS } from './site-jobs.ts';
import type { JobMessage, JobRequest } from './site-process.ts';

const PROGRESS_INTERVAL_MS = 80;

const send = (message: JobMessage) => process.send?.(message);

let reported = { stage: '', atMs: 0 };
function reportProgress(progress: Progress): void {
  const atMs = performance.now();
  if (progress.stage === reported.stage && atMs - reported.atMs < PROGRESS_INTERVAL_MS) return;
  reported = { stage: progress.stage, atMs };
  send({ progress });
}

compileQuickly();
const held = new HeldSite(reportProgress);

async function run({ name, input, setup, standards, readSettings, version }: JobRequest): Promise<void> {
  try {
    held.use(setup, standards, readSettings);
    if (version && version !== (await held.resultVersion())) throw outdated();
    send({ output: await SITE_JOBS[name](held, input as never) });
  } catch (error) {
    send({ refusal: refusalOf(error) });
  }
}

let queue = Promise.resolve();
process.on('message', (request: JobRequest) => {
  queue = queue.then(() => run(request));
});
process.on('disconnect', () => process.exit());
