import { type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { vertexAt } from '../../shared/geometry/triangles.ts';
import type { Probe } from '../../shared/haptics/probe.ts';
import type { FromLoop, ToLoop } from './loop-messages.ts';

/** The loop's end of its line to the thread that cuts windows. It keeps the probe's window up with the probe. */
export class LoopPort {
  isAwaitingWindow = false;

  constructor(
    private readonly port: MessagePort,
    private readonly probe: Probe,
  ) {}

  send(message: FromLoop): void {
    this.port.postMessage(message);
  }

  /** Call between ticks. Returns the next message that is not a window, if there is one. */
  poll(): Exclude<ToLoop, { type: 'window' }> | undefined {
    if (this.probe.wantsWindow && !this.isAwaitingWindow) {
      this.isAwaitingWindow = true;
      this.send({ type: 'wantsWindow', centre: vertexAt(this.probe.proxy, 0) });
    }
    const message: ToLoop | undefined = receiveMessageOnPort(this.port)?.message;
    if (message?.type !== 'window') return message;
    this.isAwaitingWindow = false;
    this.probe.enter(message.window);
    return undefined;
  }
}
