import { Worker } from 'node:worker_threads';
import type { Affine } from '../../../../shared/geometry/affine.ts';
import { packagePath } from '../../../paths.ts';
import type { Geometry } from '../geometry/primitives.ts';
import { PipeBoard, type PipeWork } from './pipe-board.ts';

/** The reader gets through about this much in the time that a thread takes to start and warm up. */
const BYTES_WORTH_A_THREAD = 12 * 2 ** 20;
/** Beyond these, the reader's own share of the work sets the pace. */
const MOST_THREADS = 4;

/** Starts as many threads as pay, within `jobs`. Null if none does, or if the file's bytes cannot be shared. */
export function startPipeThreads(
  { file, ...units }: Geometry,
  toSite: Affine,
  products: readonly number[],
  jobs: number,
) {
  const { bytes, index } = file;
  const count = Math.min(jobs - 1, MOST_THREADS, Math.floor(bytes.length / BYTES_WORTH_A_THREAD));
  if (count < 1 || !(bytes.buffer instanceof SharedArrayBuffer)) return null;
  const board = new PipeBoard(products.length);
  const workerData: PipeWork = {
    ...units,
    bytes,
    index,
    toSite,
    products: new Float64Array(products),
    memory: board.memory,
  };
  const threads = Array.from({ length: count }, () =>
    // What a failed thread leaves undone, the reader does.
    new Worker(packagePath('dist', 'ifc-pipes.js'), { workerData }).on('error', () => undefined),
  );
  return {
    board,
    stop() {
      for (const thread of threads) void thread.terminate();
    },
  };
}
