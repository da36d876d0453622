import type { Probe } from '../../shared/haptics/probe.ts';
import type { Replayed } from './loop-messages.ts';
import type { LoopPort } from './loop-port.ts';
import { everyMillisecond } from './pacer.ts';

/** A proxy that was held back, and has moved less than this, has met a surface. */
const STALLED_M = 1e-3;

/** Feeds the path to the probe, a row a tick. Where a row outruns the window, the loop waits, and its rate shows that. */
export function replayLoop(probe: Probe, port: LoopPort, path: Float64Array): Replayed {
  const rows = path.length / 3;
  const proxies = new Float64Array(3 * rows);
  const forces = new Float64Array(3 * rows);
  const parts = new Int32Array(rows);
  const tickMicroseconds = new Float64Array(rows);
  const before = new Float64Array(3);
  let row = 0;
  let firstMs = 0;
  let lastMs = 0;

  /** Runs one tick, and says whether the proxy is still on its way to the row's point. */
  const lags = (): boolean => {
    for (let k = 0; k < 3; k++) before[k] = probe.proxy[k];
    probe.tick();
    let movedM = 0;
    for (let k = 0; k < 3; k++) movedM += Math.abs(probe.proxy[k] - before[k]);
    return probe.isHeldBack && (movedM > STALLED_M || probe.wantsWindow);
  };

  everyMillisecond(() => {
    port.poll();
    lastMs = performance.now();
    firstMs ||= lastMs;
    for (let k = 0; k < 3; k++) probe.tool[k] = path[3 * row + k];
    while (lags()) {
      port.poll();
      if (port.isAwaitingWindow) everyMillisecond(() => port.poll() === undefined && port.isAwaitingWindow);
    }
    tickMicroseconds[row] = 1000 * (performance.now() - lastMs);
    proxies.set(probe.proxy, 3 * row);
    forces.set(probe.force, 3 * row);
    parts[row] = probe.patch < 0 ? -1 : probe.window.patches[probe.patch].part;
    return ++row < rows;
  });
  // The last tick has its millisecond too.
  return { proxies, forces, parts, tickMicroseconds, rateHz: (1000 * rows) / (lastMs - firstMs + 1) };
}
