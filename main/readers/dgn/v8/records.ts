import { MAX_ELEMENTS, MAX_NESTING } from '../../../limits.ts';
import { damaged, NESTS_TOO_DEEP, Refusal, TOO_MANY_ELEMENTS } from '../damage.ts';
import { CHILDLESS, type DgnRecord } from '../drawing.ts';

/** Four zero bytes lead each record. */
const LEAD_BYTES = 4;
const RECORD_HEAD_BYTES = 32;
const GRAPHIC_HEAD_BYTES = 104;
const FLAG = { graphic: 0x1000, hasChildren: 0x2000, child: 0x4000, deleted: 0x8000 };
const [INVISIBLE, HOLE] = [0x0080, 0x8000];
/** A solid is seven records or more, and each of its tags one. */
const MAX_RECORDS = 4 * MAX_ELEMENTS;

/** Still packed. */
export interface Page {
  readonly recordCount: number;
  unpack(): Buffer;
}

/**
 * The top-level records of a folder, each with its descendants. Pages and records are made as they are asked for, and
 * soon forgotten: keeping them all costs the garbage collector more than making them twice.
 */
export class Records implements Iterable<DgnRecord> {
  private readonly pages: readonly Page[];

  constructor(pages: readonly Page[]) {
    if (pages.reduce((sum, page) => sum + page.recordCount, 0) > MAX_RECORDS) throw new Refusal(TOO_MANY_ELEMENTS);
    this.pages = pages;
  }

  *[Symbol.iterator](): Generator<DgnRecord> {
    const open: { children: DgnRecord[]; lastIndex: number }[] = [];
    let top: DgnRecord | undefined;
    let index = 0;
    for (const { unpack, recordCount } of this.pages) {
      const page = unpack();
      const view = viewOf(page);
      if (countRecords(view) !== recordCount) throw brokenPage();
      for (let at = LEAD_BYTES; at < page.length; index++) {
        const flags = view.getUint16(at + 2, true);
        const record = recordAt(page, view, at);
        const { bytes } = record;
        at += bytes.length + LEAD_BYTES;
        // A count that runs too far must not swallow the next element.
        while (open.length > 0 && (!(flags & FLAG.child) || open[open.length - 1].lastIndex < index)) open.pop();
        const isKept = !(flags & FLAG.deleted);
        if (isKept && open.length > 0) open[open.length - 1].children.push(record);
        else if (isKept) {
          if (top) yield top;
          top = record;
        }
        if (flags & FLAG.hasChildren) {
          const descendants = bytes.readUInt32LE(flags & FLAG.graphic ? GRAPHIC_HEAD_BYTES : RECORD_HEAD_BYTES);
          open.push({ children: record.children, lastIndex: index + descendants });
          if (open.length > MAX_NESTING) throw new Refusal(NESTS_TOO_DEEP);
        }
      }
    }
    if (top) yield top;
  }
}

function countRecords(page: DataView): number {
  let count = 0;
  for (let at = LEAD_BYTES; at < page.byteLength; count++) {
    const size = at + RECORD_HEAD_BYTES <= page.byteLength ? 2 * page.getUint32(at + 4, true) : 0;
    if (size < RECORD_HEAD_BYTES || at + size > page.byteLength) throw brokenPage();
    at += size + LEAD_BYTES;
  }
  return count;
}

const brokenPage = () => damaged('a page does not hold the elements that it should', '数据页中的元素数量或长度不符');

/** A view reads a number several times faster than a Buffer does. */
const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function recordOf(bytes: Buffer): DgnRecord {
  if (bytes.length < RECORD_HEAD_BYTES) throw brokenPage();
  return recordAt(bytes, viewOf(bytes), 0);
}

function recordAt(page: Buffer, view: DataView, at: number): DgnRecord {
  const bytes = page.subarray(at, at + 2 * view.getUint32(at + 4, true));
  const flags = view.getUint16(at + 2, true);
  const properties = flags & FLAG.graphic ? bytes.readUInt16LE(40) : INVISIBLE;
  return {
    type: view.getUint16(at, true),
    id: idOf(view.getUint32(at + 16, true), view.getUint32(at + 20, true)),
    level: view.getUint32(at + 12, true),
    drawnAs: properties & 0xf,
    isShown: !(properties & INVISIBLE),
    isHole: (properties & HOLE) !== 0,
    bytes,
    linkagesAt: 2 * view.getUint32(at + 8, true),
    children: flags & FLAG.hasChildren ? [] : CHILDLESS,
  };
}

/** Nearly every id is a small integer, which is quicker to look up than the same value made by multiplying. */
const idOf = (low: number, high: number): number => (high === 0 ? low : low + high * 2 ** 32);

export const idAt = (bytes: Buffer, at: number): number => idOf(bytes.readUInt32LE(at), bytes.readUInt32LE(at + 4));
