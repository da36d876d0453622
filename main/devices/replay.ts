import { Worker } from 'node:worker_threads';
import { vertexAt } from '../../shared/geometry/triangles.ts';
import { clamp, type Vec3 } from '../../shared/geometry/vector.ts';
import { freeSpotNear } from '../../shared/haptics/free-spot.ts';
import { MIN_RADIUS_M } from '../../shared/haptics/proxy.ts';
import { cutWindow, type TouchScene, WINDOW_HALF_SIDE_M } from '../../shared/haptics/window.ts';
import { packagePath } from '../paths.ts';
import { type FromLoop, handOver, type Replayed, type ReplayTask } from './loop-messages.ts';

/** A path is known beforehand, so one that stays within this is indexed whole, and never waits for a window. */
const MOST_HALF_SIDE_M = 32;
/** A path that starts by touching a surface does not start in it. */
const TOUCHING_M = 1e-5;

/** Runs a path through the loop, in a thread of its own, while this thread cuts its windows. */
export function replay(scene: TouchScene, path: Float64Array, radiusM: number, leaves: number): Promise<Replayed> {
  const first = vertexAt(path, 0);
  const spreadM = path.reduce((most, value, at) => Math.max(most, Math.abs(value - first[at % 3])), 0);
  const halfSideM = clamp(2.5 * spreadM + 2 * radiusM, WINDOW_HALF_SIDE_M, MOST_HALF_SIDE_M);
  const windowAt = (centre: Vec3) => cutWindow(scene, centre, halfSideM, leaves);

  const window = windowAt(first);
  const start = freeSpotNear(window, [], first, Math.max(MIN_RADIUS_M, radiusM - TOUCHING_M)) ?? first;
  const workerData: ReplayTask = { window, start, radiusM, path };
  const loop = new Worker(packagePath('dist', 'probe-loop.js'), { workerData });
  return new Promise((resolve, reject) => {
    loop.on('error', reject).on('message', (message: FromLoop) => {
      if (message.type === 'replayed') resolve(message.replayed);
      if (message.type === 'wantsWindow') handOver(loop, windowAt(message.centre));
    });
  });
}
