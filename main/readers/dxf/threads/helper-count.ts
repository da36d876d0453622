/** A reader gets through about this much in the time that a thread takes to start and warm up. */
const BYTES_WORTH_A_THREAD = 12 * 2 ** 20;
/** Beyond these, the reader's own share of the work sets the pace. */
const MOST_THREADS = 4;

/** How many threads pay for helping to read a file, within `jobs`. None can if its bytes are not shared. */
export const helperCount = (bytes: Uint8Array, jobs: number): number =>
  bytes.buffer instanceof SharedArrayBuffer
    ? Math.min(jobs - 1, MOST_THREADS, Math.floor(bytes.length / BYTES_WORTH_A_THREAD))
    : 0;
