const TICK_MS = 1;
/** After a longer stall the loop starts afresh: a burst of late ticks would jerk the hand. */
const MOST_BACKLOG_MS = 20;
const COARSE_WAIT_MS = 1.5;

const never = new Int32Array(new SharedArrayBuffer(4));

/** Windows may round each wait up to 16 ms. The quickest of a few tells that apart from a busy machine. */
function waitsAreCoarse(): boolean {
  for (let trial = 0; trial < 8; trial++) {
    const startMs = performance.now();
    Atomics.wait(never, 0, 0, TICK_MS / 2);
    if (performance.now() - startMs < COARSE_WAIT_MS) return false;
  }
  return true;
}

/** Blocks its thread, and calls `tick` each millisecond until it returns false. */
export function everyMillisecond(tick: () => boolean): void {
  const mustSpin = waitsAreCoarse();
  for (let dueMs = 0; tick(); ) {
    let nowMs = performance.now();
    dueMs = Math.max((dueMs || nowMs) + TICK_MS, nowMs - MOST_BACKLOG_MS);
    for (; nowMs < dueMs; nowMs = performance.now()) if (!mustSpin) Atomics.wait(never, 0, 0, dueMs - nowMs);
  }
}
