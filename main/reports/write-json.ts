import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { replaceFile } from '../files.ts';

const CHUNK_CHARACTERS = 2 ** 16;
/** So that the next chunks are made while one is written. */
const WAITING_BYTES = 2 ** 21;

export const writeJsonFile = (path: string, report: object): Promise<void> =>
  replaceFile(path, (temporaryPath) =>
    pipeline(jsonChunks(report), createWriteStream(temporaryPath, { highWaterMark: WAITING_BYTES })),
  );

/** One line for each item of a list, in pieces: a large site's findings exceed the longest string. */
export function* jsonChunks(report: object): Generator<string> {
  let chunk = '{';
  for (const [i, [key, value]] of Object.entries(report).entries()) {
    chunk += `${i > 0 ? ',' : ''}\n${JSON.stringify(key)}: `;
    if (typeof value !== 'object' || !value?.[Symbol.iterator]) {
      chunk += JSON.stringify(value);
      continue;
    }
    let count = 0;
    for (const item of value) {
      chunk += `${count++ > 0 ? ',' : '['}\n  ${JSON.stringify(item)}`;
      if (chunk.length < CHUNK_CHARACTERS) continue;
      yield chunk;
      chunk = '';
    }
    chunk += count > 0 ? '\n]' : '[]';
  }
  yield `${chunk}\n}\n`;
}
