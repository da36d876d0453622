// The live probe's process. A maker's library that crashes takes only this with it.
// Its main thread measures what the loop has no time for, and passes the rest on.
import { Worker } from 'node:worker_threads';
import { packagePath } from '../paths.ts';
import { Lookout } from './lookout.ts';
import { type FromLoop, handOver, type LiveTask, type ToLoop } from './loop-messages.ts';
import type { FromHost, ToHost } from './probe-process.ts';

process.once('message', (task: LiveTask) => {
  const lookout = new Lookout(task.window, task.radiusM);
  const loop = new Worker(packagePath('dist', 'probe-loop.js'), { workerData: task });
  const toLoop = (message: ToLoop) => loop.postMessage(message);
  const toService = (message: FromHost) => process.connected && process.send?.(message);

  process.on('message', (message: ToHost) => {
    if (message.type === 'window') {
      lookout.window = message.window;
      handOver(loop, structuredClone(message.window));
    } else toLoop(message.type === 'input' ? { ...message, walls: lookout.wallsFor(message.input) } : message);
  });
  loop.on('message', (message: FromLoop) => {
    toService(message.type === 'state' ? { type: 'state', state: lookout.complete(message.state) } : message);
  });
  loop.on('exit', () => process.connected && process.disconnect());

  // However this process is told to end, the loop first takes the force off the device.
  for (const event of ['disconnect', 'SIGINT', 'SIGTERM', 'SIGHUP']) process.on(event, () => toLoop({ type: 'stop' }));
});
