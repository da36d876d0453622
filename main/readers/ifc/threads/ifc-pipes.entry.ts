// A thread that helps to read a large file, by working out its round pipes ahead of the reader.
import { workerData } from 'node:worker_threads';
import { ELEMENT_CLASSES } from '../classes.ts';
import { Bodies } from '../geometry/bodies.ts';
import { Placements } from '../geometry/placements.ts';
import { bodiesAmong, itemsOf, representationsOf } from '../geometry/representations.ts';
import { placePipe } from '../pipe-shapes.ts';
import { StepFile } from '../step/step-file.ts';
import { orUndefined } from '../unreadable.ts';
import { PipeBoard, type PipeWork } from './pipe-board.ts';

const { bytes, index, toSite, products, memory, ...units }: PipeWork = workerData;
const file = new StepFile(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), index);
const geometry = { file, ...units };
const placements = new Placements(geometry, toSite);
const bodies = new Bodies(geometry, true);
const board = new PipeBoard(products.length, memory);

for (const place of board.claim()) {
  const id = products[place];
  if (ELEMENT_CLASSES.get(file.type(id))?.role !== 'segment') continue;
  orUndefined(() => {
    const placement = placements.of(file.ref(id, 5));
    const body = bodies.of(itemsOf(file, bodiesAmong(file, representationsOf(file, id))), true);
    const shapes = body.fault || body.isWaiting ? [] : placePipe(body.shapes, placement);
    if (shapes.length === 1 && shapes[0].type === 'cylinder') board.post(place, shapes[0]);
  });
}
