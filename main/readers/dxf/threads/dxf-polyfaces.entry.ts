// A thread that helps to read a large text file, by working out its polyface meshes ahead of the reader.
import { workerData } from 'node:worker_threads';
import { isPolyface, readPolyface } from '../polyface.ts';
import { Records } from '../records.ts';
import type { PolyfaceWork, PostedPolyface } from './polyface-threads.ts';

const CHUNK_BYTES = 2 ** 20;
const TYPE_LINE = '\nPOLYLINE';

const { bytes: shared, unitM, index, count, port }: PolyfaceWork = workerData;
const bytes = Buffer.from(shared.buffer, shared.byteOffset, shared.length);
const records = new Records('', bytes);

for (let end = bytes.length - index * CHUNK_BYTES; end > 0 && !records.isBinary; end -= count * CHUNK_BYTES) {
  const start = Math.max(1, end - CHUNK_BYTES);
  const found = bytes.subarray(start, end + TYPE_LINE.length).indexOf(TYPE_LINE);
  if (found < 0) continue;
  // Codes are numbers, so the line before that one starts a group.
  records.moveTo(bytes.lastIndexOf('\n', start + found - 1) + 1);
  port.postMessage(polyfacesBefore(end));
}

function polyfacesBefore(end: number): PostedPolyface[] {
  const polyfaces: PostedPolyface[] = [];
  while (!records.is('') && records.offset < end) {
    records.hasBadNumber = false;
    if (isPolyface(records)) {
      const [start] = records.starts;
      const shape = readPolyface(records, unitM)?.[0];
      if (shape && !records.hasBadNumber) polyfaces.push({ start, end: records.offset, shape });
    } else records.next();
  }
  return polyfaces;
}
