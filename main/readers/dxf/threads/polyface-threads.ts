import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { IDENTITY } from '../../../../shared/geometry/affine.ts';
import type { Shape } from '../../../../shared/geometry/shape.ts';
import { packagePath } from '../../../paths.ts';
import type { Records } from '../records.ts';
import { helperCount } from './helper-count.ts';

/** What a helping thread is given. The bytes are shared, not copied. */
export interface PolyfaceWork {
  readonly bytes: Uint8Array;
  readonly unitM: number;
  /** It is number `index` of `count` threads, and takes that share of the file. */
  readonly index: number;
  readonly count: number;
  readonly port: MessagePort;
}

export interface PostedPolyface {
  /** Where the first value of its POLYLINE record lies. */
  readonly start: number;
  /** The offset of the record after its last vertex. */
  readonly end: number;
  readonly shape: Shape;
}

/**
 * Polyface meshes are nearly all of a large export, so other threads read them from the file's end backwards. The
 * reader never waits: what is not posted it reads itself with the same code, so the result is the same either way.
 */
export class PolyfaceThreads {
  readonly threads: Worker[] = [];
  private readonly ports: MessagePort[] = [];
  private readonly posted = new Map<number, PostedPolyface>();

  constructor(
    bytes: Buffer,
    private readonly unitM: number,
    jobs: number,
  ) {
    const count = helperCount(bytes, jobs);
    for (let index = 0; index < count; index++) {
      const { port1, port2: port } = new MessageChannel();
      const workerData: PolyfaceWork = { bytes, unitM, index, count, port };
      const thread = new Worker(packagePath('dist', 'dxf-polyfaces.js'), { workerData, transferList: [port] });
      // What a failed thread leaves undone, the reader does.
      this.threads.push(thread.on('error', () => undefined));
      this.ports.push(port1);
    }
  }

  /** If the polyface at the cursor has been read in this unit, gives its body and moves the cursor past its vertices. */
  take(records: Records, unitM = this.unitM): Shape | undefined {
    if (unitM !== this.unitM || records.count === 0) return undefined;
    for (const port of this.ports) {
      for (let received = receiveMessageOnPort(port); received; received = receiveMessageOnPort(port)) {
        for (const polyface of received.message as PostedPolyface[]) this.posted.set(polyface.start, polyface);
      }
    }
    const polyface = this.posted.get(records.starts[0]);
    if (!polyface) return undefined;
    records.moveTo(polyface.end);
    return polyface.shape.type === 'mesh' ? { ...polyface.shape, placement: IDENTITY } : polyface.shape;
  }

  stop(): void {
    for (const thread of this.threads) void thread.terminate();
    for (const port of this.ports) port.close();
  }
}
