import { createHash } from 'node:crypto';
import { open, readFile, stat } from 'node:fs/promises';
import { basename, extname, resolve } from 'node:path';
import { InputError } from '../../shared/input-error.ts';
import type { Model, ModelFormat } from '../../shared/model/element.ts';
import { explainFileError } from '../files.ts';
import { MAX_FILE_BYTES } from '../limits.ts';
import { throughCache } from './cache/model-cache.ts';
import type { Reader, ReadRequest } from './reader.ts';

interface Format {
  readonly format: ModelFormat;
  readonly extensions: readonly string[];
  /** A reader is loaded only when a file needs it. */
  readonly load: () => Promise<Reader>;
}

const FORMATS: readonly Format[] = [
  { format: 'ifc', extensions: ['ifc', 'ifczip'], load: async () => (await import('./ifc/read-ifc.ts')).readIfc },
  {
    format: 'dgn',
    extensions: ['dgn', 'cel', 'dgnlib'],
    load: async () => (await import('./dgn/read-dgn.ts')).readDgn,
  },
  {
    format: 'landxml',
    extensions: ['xml', 'landxml'],
    load: async () => (await import('./landxml/read-landxml.ts')).readLandXml,
  },
  {
    format: 'table',
    extensions: ['csv', 'tsv', 'txt', 'xlsx'],
    load: async () => (await import('./table/read-table-model.ts')).readTableModel,
  },
  { format: 'dxf', extensions: ['dxf'], load: async () => (await import('./dxf/read-dxf.ts')).readDxf },
  {
    format: 'mesh',
    extensions: ['3ds', 'obj', 'stl', 'gltf', 'glb'],
    load: async () => (await import('./mesh/read-mesh.ts')).readMesh,
  },
];

export const MODEL_EXTENSIONS = FORMATS.flatMap(({ extensions }) => extensions);

/** A smaller file is read as quickly as it is fetched. */
const SMALLEST_CACHED_BYTES = 256 * 1024;

export interface FileRequest extends Omit<ReadRequest, 'bytes'> {
  /** False reads the file afresh and keeps nothing, as PIPECLEAR_NO_CACHE does. */
  readonly cache?: boolean;
}

/** Reads one file, without its references. */
export async function readModelFile({ cache = true, ...request }: FileRequest): Promise<Model> {
  const { path } = request;
  const { bytes, modified } = await readBytes(path);
  const extension = extname(path).slice(1).toLowerCase();
  const known = FORMATS.find(({ extensions }) => extensions.includes(extension));
  if (!known) {
    const list = MODEL_EXTENSIONS.join(', ');
    throw new InputError(path, {
      en: `not a kind of model that PipeClear reads (${list})`,
      zh: `不是 PipeClear 能读取的模型格式（${list}）`,
    });
  }
  checkEncoding(request.encoding);
  const hash = createHash('sha256').update(bytes).digest('hex');
  const read = async () => (await known.load())({ ...request, bytes });
  // Some readers name layers after the file, so its name counts too. JSON leaves out what is undefined or a function.
  const key = [hash, { ...request, path: basename(path), jobs: undefined }];
  // A glTF file may keep its geometry in another file, which the hash does not cover.
  const isCached =
    cache && !process.env.PIPECLEAR_NO_CACHE && bytes.length >= SMALLEST_CACHED_BYTES && known.format !== 'mesh';
  const content = await (isCached ? throughCache(key, read) : read());
  return {
    ...content,
    name: basename(path),
    path: resolve(path),
    format: known.format,
    hash,
    modified,
    attachmentPath: [],
  };
}

function checkEncoding(encoding?: string): void {
  try {
    new TextDecoder(encoding);
  } catch {
    throw new InputError('--encoding', {
      en: `"${encoding}" is no known code page; try gb18030, big5, shift_jis or windows-1252`,
      zh: `“${encoding}”不是已知的代码页；可用 gb18030、big5、shift_jis 或 windows-1252`,
    });
  }
}

export async function readBytes(path: string): Promise<{ bytes: Buffer; modified: string }> {
  try {
    const status = await stat(path);
    if (status.size > MAX_FILE_BYTES) {
      throw new InputError(path, { en: 'the file is larger than 2 GB; split it', zh: '文件大于 2 GB，请拆分' });
    }
    const bytes = await (/\.(?:ifc|dxf)$/i.test(path) && status.isFile()
      ? readShared(path, status.size)
      : readFile(path));
    if (bytes.length === 0) throw new InputError(path, { en: 'the file is empty', zh: '文件为空' });
    return { bytes, modified: status.mtime.toISOString() };
  } catch (error) {
    throw explainFileError(path, error);
  }
}

/** Into memory that a reader's threads can share. */
async function readShared(path: string, size: number): Promise<Buffer> {
  const bytes = Buffer.from(new SharedArrayBuffer(size));
  const file = await open(path);
  try {
    let length = 0;
    for (let bytesRead = -1; bytesRead !== 0 && length < size; length += bytesRead) {
      ({ bytesRead } = await file.read(bytes, length, size - length));
    }
    return bytes.subarray(0, length);
  } finally {
    await file.close();
  }
}
