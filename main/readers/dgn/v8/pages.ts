import { inflateSync } from 'node:zlib';
import { MAX_DGN_PAGE_BYTES, MAX_ELEMENTS, MAX_NESTING, MAX_UNPACKED_BYTES } from '../../../limits.ts';
import { damaged, NESTS_TOO_DEEP, Refusal, TOO_MANY_ELEMENTS } from '../damage.ts';
import type { DgnRecord } from '../drawing.ts';
import type { Streams } from './compound-file.ts';

const PAGE_HEAD_BYTES = 16;
const RECORD_HEAD_BYTES = 32;
const GRAPHIC_HEAD_BYTES = 104;
const FLAG = { graphic: 0x1000, hasChildren: 0x2000, child: 0x4000, deleted: 0x8000 };
const [INVISIBLE, HOLE] = [0x0080, 0x8000];
/** A solid is seven records or more, and each of its tags one. */
const MAX_RECORDS = 2 * MAX_ELEMENTS;

/** The compressed streams of one V8 file. */
export class Pages {
  private readonly streams: Streams;
  private readonly pagesByFolder = new Map<string, number[]>();
  private unpackedBytes = 0;
  private recordCount = 0;

  constructor(streams: Streams) {
    this.streams = streams;
    for (const path of streams.keys()) {
      const [, folder, number] = /^(.+)\/\$([1-9]\d{0,8}|0)$/.exec(path) ?? [];
      if (!folder) continue;
      const numbers = this.pagesByFolder.get(folder) ?? [];
      this.pagesByFolder.set(folder, numbers);
      numbers.push(Number(number));
    }
  }

  stream(path: string): Buffer {
    const read = this.streams.get(path);
    if (!read) throw damaged(`it has no ${path}`, `缺少 ${path}`);
    return read();
  }

  inflate(packed: Buffer): Buffer {
    const maxOutputLength = Math.max(1, Math.min(MAX_DGN_PAGE_BYTES, MAX_UNPACKED_BYTES - this.unpackedBytes));
    try {
      const bytes = inflateSync(packed, { maxOutputLength, chunkSize: Math.min(2 ** 20, 64 + 8 * packed.length) });
      this.unpackedBytes += bytes.length;
      return bytes;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_BUFFER_TOO_LARGE') {
        throw damaged('compressed data does not unpack', '压缩数据无法解开');
      }
      throw new Refusal({
        en: 'it unpacks to more than 128 MB in one page, or 2 GB in all; split it into references',
        zh: '解压后单页超过 128 MB 或总计超过 2 GB，请拆分为多个参考文件',
      });
    }
  }

  /** The pages that hold something, still packed. */
  packedIn(folder: string): Buffer[] {
    return (this.pagesByFolder.get(folder) ?? [])
      .sort((a, b) => a - b)
      .map((number) => this.stream(`${folder}/$${number}`))
      .filter((page) => page.length > PAGE_HEAD_BYTES);
  }

  unpack(page: Buffer): Buffer {
    return this.inflate(page.subarray(PAGE_HEAD_BYTES));
  }

  /** The top-level records of a folder, each with its descendants. */
  recordsIn(folder: string): DgnRecord[] {
    const top: DgnRecord[] = [];
    const open: { children: DgnRecord[]; end: number }[] = [];
    for (const packed of this.packedIn(folder)) {
      const page = this.unpack(packed);
      const firstOfPage = this.recordCount;
      for (let at = 4; at < page.length; ) {
        const size = 2 * page.readUInt32LE(at + 4);
        if (size < RECORD_HEAD_BYTES || at + size > page.length) throw brokenPage();
        const bytes = page.subarray(at, at + size);
        at += size + 4;
        if (++this.recordCount > MAX_RECORDS) throw new Refusal(TOO_MANY_ELEMENTS);

        const flags = bytes.readUInt16LE(2);
        // A count that runs too far must not swallow the next element.
        while (open.length > 0 && (!(flags & FLAG.child) || open[open.length - 1].end < this.recordCount)) open.pop();
        const record = recordOf(bytes);
        if (!(flags & FLAG.deleted)) (open[open.length - 1]?.children ?? top).push(record);
        if (flags & FLAG.hasChildren) {
          const descendants = bytes.readUInt32LE(flags & FLAG.graphic ? GRAPHIC_HEAD_BYTES : RECORD_HEAD_BYTES);
          if (open.push({ children: record.children, end: this.recordCount + descendants }) > MAX_NESTING) {
            throw new Refusal(NESTS_TOO_DEEP);
          }
        }
      }
      if (this.recordCount - firstOfPage !== packed.readUInt32LE(0)) throw brokenPage();
    }
    return top;
  }
}

const brokenPage = () => damaged('a page does not hold the elements that it should', '数据页中的元素数量或长度不符');

export function recordOf(bytes: Buffer): DgnRecord {
  const isGraphic = (bytes.readUInt16LE(2) & FLAG.graphic) !== 0;
  const properties = isGraphic ? bytes.readUInt16LE(40) : INVISIBLE;
  return {
    type: bytes.readUInt16LE(0),
    id: idAt(bytes, 16),
    level: bytes.readUInt32LE(12),
    drawnAs: properties & 0xf,
    isShown: !(properties & INVISIBLE),
    isHole: (properties & HOLE) !== 0,
    bytes,
    linkagesAt: 2 * bytes.readUInt32LE(8),
    children: [],
  };
}

export const idAt = (bytes: Buffer, at: number): string =>
  String(bytes.readUInt32LE(at + 4) === 0 ? bytes.readUInt32LE(at) : bytes.readBigUInt64LE(at));
