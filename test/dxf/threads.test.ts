import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { Records } from '../../main/readers/dxf/records.ts';
import { PolyfaceThreads } from '../../main/readers/dxf/threads/polyface-threads.ts';
import { tessellate } from '../../shared/geometry/tessellate.ts';
import { asText, block, drawing, insert, line, polyface, readBytes } from './write.ts';

const COUNT = 1500;

/** Of each five meshes, three are cylinders, one stays a mesh, and one is damaged. */
function meshAt(i) {
  const tube = tessellate({ type: 'cylinder', from: [i / 7, 0, 0], to: [i / 7, 3, Math.sin(i)], radiusM: 0.1 }, 32);
  if (i % 5 === 3) tube.positions[0] += 0.05;
  if (i % 5 === 4) tube.positions[1] = Number.NaN;
  return polyface(i % 2 ? 'Water' : 'POLYLINE', tube);
}

function shared(lineEnd) {
  const meshes = Array.from({ length: COUNT }, (_, i) => meshAt(i));
  const blocks = meshes.slice(0, COUNT / 2).map((mesh, i) => block(`b${i}`, mesh));
  const inserts = blocks.map((_, i) => insert(`b${i}`, '0', [0, 9, 0], i % 3 ? [] : [41, 4, 42, 4, 43, 4]));
  const text = asText(drawing([inserts, line('Gas', '0 0 0, 1 0 0'), meshes.slice(COUNT / 2)], { blocks }), lineEnd);
  const bytes = Buffer.from(new SharedArrayBuffer(text.length));
  text.copy(bytes);
  return bytes;
}

describe.each(['\n', '\r\n'])('threads that help to read, with lines that end in %j', (lineEnd) => {
  const bytes = shared(lineEnd);

  it('post every sound polyface, and where it ends', async () => {
    const helpers = new PolyfaceThreads(bytes, 1, 3);
    expect(helpers.threads.length).toBeGreaterThan(0);
    await Promise.all(helpers.threads.map((thread) => once(thread, 'exit')));
    const taken = [];
    for (const records = new Records('', bytes); !records.is(''); records.next()) {
      if (!records.is('POLYLINE')) continue;
      expect(helpers.take(records, 4)).toBeUndefined();
      taken.push(`${helpers.take(records)?.type} ${records.type}`);
    }
    helpers.stop();
    const kinds = ['cylinder SEQEND', 'cylinder SEQEND', 'cylinder SEQEND', 'mesh SEQEND', 'undefined POLYLINE'];
    expect(taken).toEqual(Array.from({ length: COUNT }, (_, i) => kinds[i % 5]));
  });

  it('leave the model the same', () => {
    const [alone, helped] = [1, 3].map((jobs) => readBytes(bytes, { jobs }));
    expect(alone.elements.length).toBe(COUNT + 1);
    expect(JSON.stringify(helped) === JSON.stringify(alone)).toBe(true);
  });
});
