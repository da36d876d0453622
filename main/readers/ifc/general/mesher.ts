import { Worker } from 'node:worker_threads';
import { MAX_SOLID_SECONDS } from '../../../limits.ts';
import { packagePath } from '../../../paths.ts';
import type { Geometry } from '../geometry/primitives.ts';
import { extractBatch } from './extract.ts';
import type { MeshBatch, MeshJob, MeshResult } from './mesh-job.ts';

const BATCH_JOBS = 32;
/** A thread takes as long to load web-ifc as to cut about this many walls. */
const JOBS_WORTH_A_THREAD = 100;

/** Meshes with web-ifc, in threads that start when first needed. No result depends on their number. */
export class Mesher {
  private readonly threads: (Worker | undefined)[] = [];
  /** A broken installation must not pass for a broken model. */
  private missingFile?: Error;

  constructor(
    private readonly geometry: Geometry,
    private readonly mostThreads: number,
  ) {}

  /** Lets web-ifc load while the rest of the file is read. */
  warmUp(): void {
    this.thread(0);
  }

  async mesh(jobs: readonly MeshJob[], onFraction?: (fraction: number) => void): Promise<MeshResult[]> {
    const results: MeshResult[] = [];
    let [taken, done] = [0, 0];
    const work = async (slot: number) => {
      while (taken < jobs.length) {
        let next = taken;
        const end = Math.min(jobs.length, next + BATCH_JOBS);
        taken = end;
        while (next < end) {
          for (const result of await this.run(slot, extractBatch(this.geometry, jobs.slice(next, end)))) {
            results[next++] = result;
            done++;
          }
          if (this.missingFile) throw this.missingFile;
          onFraction?.(done / jobs.length);
        }
      }
    };
    const count = Math.max(1, Math.min(this.mostThreads, Math.floor(jobs.length / JOBS_WORTH_A_THREAD)));
    await Promise.all(Array.from({ length: count }, (_, slot) => work(slot)));
    return results;
  }

  close(): void {
    for (const thread of this.threads.splice(0)) void thread?.terminate();
  }

  private thread(slot: number): Worker {
    const running = this.threads[slot];
    if (running) return running;
    // web-ifc prints to standard output, which may be carrying JSON.
    const thread = new Worker(packagePath('dist', 'ifc-mesher.js'), { stdout: true, stderr: true });
    this.threads[slot] = thread;
    // An error is followed by an exit, which costs the job in hand its shape.
    thread.on('error', (error: NodeJS.ErrnoException) => {
      if (/ENOENT|MODULE_NOT_FOUND/.test(`${error.code} ${error.message}`)) this.missingFile = error;
    });
    return thread.on('exit', () => {
      if (this.threads[slot] === thread) this.threads[slot] = undefined;
    });
  }

  /** The results up to the first job that stops the thread. That job's is empty, and the next call has a new thread. */
  private run(slot: number, batch: MeshBatch): Promise<MeshResult[]> {
    const thread = this.thread(slot);
    const results: MeshResult[] = [];
    return new Promise((resolve) => {
      const finish = () => {
        clearTimeout(watchdog);
        thread.off('message', onResult).off('exit', onFailure);
        resolve(results);
      };
      const onResult = (result: MeshResult) => {
        watchdog.refresh();
        if (results.push(result) === batch.products.length) finish();
      };
      const onFailure = () => {
        this.threads[slot] = undefined;
        void thread.terminate();
        results.push([]);
        finish();
      };
      const watchdog = setTimeout(onFailure, MAX_SOLID_SECONDS * 1000);
      thread.on('message', onResult).on('exit', onFailure).postMessage(batch);
    });
  }
}
