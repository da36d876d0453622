import { createHash } from 'node:crypto';
import { type FileHandle, open, readFile, stat } from 'node:fs/promises';
import { InputError } from '../../shared/input-error.ts';
import { explainFileError } from '../files.ts';
import { MAX_FILE_BYTES } from '../limits.ts';

const CHUNK_BYTES = 2 ** 23;
/** Finding memory for a chunk takes longer than hashing it, so two are read while one is hashed. */
const CHUNKS_AHEAD = 2;
/** Their readers have threads that help. */
const SHARED_FORMATS = /\.(?:ifc|dxf)$/i;

export interface FileBytes {
  readonly bytes: Buffer;
  /** SHA-256, in hex. */
  readonly hash: string;
  readonly modified: string;
}

export async function readBytes(path: string): Promise<FileBytes> {
  try {
    const status = await stat(path);
    if (status.size > MAX_FILE_BYTES) {
      throw new InputError(path, { en: 'the file is larger than 2 GB; split it', zh: '文件大于 2 GB，请拆分' });
    }
    const hash = createHash('sha256');
    const isShared = SHARED_FORMATS.test(path) && status.isFile();
    const bytes = await (isShared ? readShared(path, status.size, (chunk) => hash.update(chunk)) : readFile(path));
    if (bytes.length === 0) throw new InputError(path, { en: 'the file is empty', zh: '文件为空' });
    if (!isShared) hash.update(bytes);
    return { bytes, hash: hash.digest('hex'), modified: status.mtime.toISOString() };
  } catch (error) {
    throw explainFileError(path, error);
  }
}

/** Into memory that threads can share. `onChunk` is given the bytes in order, as they arrive. */
async function readShared(path: string, size: number, onChunk: (chunk: Buffer) => void): Promise<Buffer> {
  const bytes = Buffer.from(new SharedArrayBuffer(size));
  const file = await open(path);
  const reading: Promise<Buffer>[] = [];
  try {
    let [asked, length] = [0, 0];
    while (length < size) {
      for (; asked < size && reading.length <= CHUNKS_AHEAD; asked += CHUNK_BYTES) {
        const chunk = fill(file, bytes.subarray(asked, asked + CHUNK_BYTES), asked);
        // A failure is met in its turn.
        chunk.catch(() => undefined);
        reading.push(chunk);
      }
      const chunk = (await reading.shift()) as Buffer;
      onChunk(chunk);
      length += chunk.length;
      if (chunk.length < CHUNK_BYTES) break;
    }
    return bytes.subarray(0, length);
  } finally {
    await Promise.allSettled(reading);
    await file.close();
  }
}

/** Returns what was filled, which is less only if the file has shrunk. */
async function fill(file: FileHandle, chunk: Buffer, position: number): Promise<Buffer> {
  let length = 0;
  for (let bytesRead = -1; bytesRead !== 0 && length < chunk.length; length += bytesRead) {
    ({ bytesRead } = await file.read(chunk, length, chunk.length - length, position + length));
  }
  return chunk.subarray(0, length);
}
