const TICK_MS = 1;
/** After a longer stall the loop starts afresh: a burst of late ticks would jerk the hand. */
const MOST_BACKLOG_MS = 20;
const COARSE_WAIT_MS = 1.5;
/** The slowest ticks are those that follow a sleep, so after a costly one the thread stays awake for a while. */
const COSTLY_TICK_MS = 0.05;
const AWAKE_MS = 250;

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

/** A few microseconds. Each look at the clock allocates, and a loop of nothing else would flush the processor's caches. */
function idleBriefly(): void {
  for (let turn = 0; turn < 300; turn++) Atomics.load(never, 0);
}

/** Blocks its thread, and calls `tick` each millisecond until it returns false. */
export function everyMillisecond(tick: () => boolean): void {
  const mustSpin = waitsAreCoarse();
  let awakeUntilMs = 0;
  for (let [dueMs, startMs] = [0, performance.now()]; tick(); ) {
    let nowMs = performance.now();
    if (nowMs - startMs > COSTLY_TICK_MS) awakeUntilMs = nowMs + AWAKE_MS;
    dueMs = Math.max((dueMs || nowMs) + TICK_MS, nowMs - MOST_BACKLOG_MS);
    const maySleep = !mustSpin && nowMs > awakeUntilMs;
    for (; nowMs < dueMs; nowMs = performance.now()) {
      if (maySleep) Atomics.wait(never, 0, 0, dueMs - nowMs);
      else idleBriefly();
    }
    startMs = nowMs;
  }
}
