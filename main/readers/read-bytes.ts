import { createHash } from 'node:crypto';
import { open, readFile, stat } from 'node:fs/promises';
import { InputError } from '../../shared/input-error.ts';
import { explainFileError } from '../files.ts';
import { MAX_FILE_BYTES } from '../limits.ts';

/** Its reader has threads that help. */
const SHARED_FORMAT = /\.dxf$/i;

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
    const Memory = SHARED_FORMAT.test(path) ? SharedArrayBuffer : ArrayBuffer;
    const bytes = await (status.isFile() ? readInto(new Memory(status.size), path) : readFile(path));
    if (bytes.length === 0) throw new InputError(path, { en: 'the file is empty', zh: '文件为空' });
    return { bytes, hash: createHash('sha256').update(bytes).digest('hex'), modified: status.mtime.toISOString() };
  } catch (error) {
    throw explainFileError(path, error);
  }
}

/** In one go, where `readFile` would wait its turn for each half megabyte. It gives less only if the file has shrunk. */
async function readInto(memory: ArrayBufferLike, path: string): Promise<Buffer> {
  const bytes = Buffer.from(memory);
  const size = bytes.length;
  const file = await open(path);
  try {
    let length = 0;
    for (let bytesRead = -1; bytesRead !== 0 && length < size; length += bytesRead) {
      ({ bytesRead } = await file.read(bytes, length, size - length, length));
    }
    return bytes.subarray(0, length);
  } finally {
    await file.close();
  }
}
