import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { replaceFile } from '../files.ts';
import { STANDARD_OUTPUT } from './output-paths.ts';

const CHUNK_CHARACTERS = 2 ** 16;

/** One line for each item of a list, streamed: a large site's findings exceed the longest string. */
export async function writeJson(path: string, report: object): Promise<void> {
  if (path === STANDARD_OUTPUT) await pipeline(chunksOf(report), process.stdout, { end: false });
  else await replaceFile(path, (temporaryPath) => pipeline(chunksOf(report), createWriteStream(temporaryPath)));
}

function* chunksOf(report: object): Generator<string> {
  let chunk = '{';
  for (const [i, [key, value]] of Object.entries(report).entries()) {
    chunk += `${i > 0 ? ',' : ''}\n${JSON.stringify(key)}: `;
    if (!Array.isArray(value) || value.length === 0) {
      chunk += JSON.stringify(value);
      continue;
    }
    for (const [j, item] of value.entries()) {
      chunk += `${j > 0 ? ',' : '['}\n  ${JSON.stringify(item)}`;
      if (chunk.length < CHUNK_CHARACTERS) continue;
      yield chunk;
      chunk = '';
    }
    chunk += '\n]';
  }
  yield `${chunk}\n}\n`;
}
