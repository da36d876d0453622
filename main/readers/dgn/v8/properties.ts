import { type DgnRecord, TYPE } from '../drawing.ts';
import { type Decode, linkagesOf, stringOf } from '../linkages.ts';
import { Properties, readTagNames, type TagSet, tagValue } from '../tags.ts';
import { readItem } from './item.ts';
import { idAt, type Pages } from './pages.ts';

const POINTER_LINKAGE = 0x56d0;
const POINTS_TO = { taggedElement: 10000, tagSet: 10007 };
/** Where a pointer keeps the id, by its form. */
const ID_OFFSETS: Record<number, number> = { 2: 12, 9: 20 };
const BLOCK_MARK = 0xa11b;
const ITEM_HANDLER = 0x56ff0000;
const COMPRESSED = 3;

/** Tags and items of one model's elements and of the file's shared cell definitions. */
export function readProperties(
  pages: Pages,
  folder: string,
  { graphics, fileWide }: Record<'graphics' | 'fileWide', readonly DgnRecord[]>,
  decode: Decode,
): Properties {
  const properties = new Properties();
  const tagSets = new Map(fileWide.filter(isTagSet).map((record) => [record.id, readTagSet(record, decode)]));
  const gatherTags = (records: readonly DgnRecord[], parent?: DgnRecord) => {
    for (const record of records) {
      if (record.type === TYPE.cell) gatherTags(record.children, record);
      if (record.type !== TYPE.tag) continue;
      // A tag inside a cell that points to no element describes the cell.
      const target = pointerOf(record, POINTS_TO.taggedElement) ?? parent?.id;
      const tagSet = tagSets.get(pointerOf(record, POINTS_TO.tagSet) ?? '');
      if (!target || !tagSet) continue;
      const { bytes } = record;
      const stored = bytes.subarray(0x140, 0x140 + bytes.readUInt32LE(0x138));
      const value = tagValue(bytes.readUInt16LE(0xd2), stored, decode, (real) => real.readDoubleLE(0));
      properties.addTag(target, tagSet, bytes.readUInt16LE(0xd0), value);
    }
  };
  gatherTags(graphics);
  for (const record of fileWide) if (record.type === TYPE.sharedDefinition) gatherTags(record.children);

  for (const packed of [...pages.packedIn(`${folder}/Dgn^GA`), ...pages.packedIn('Dgn^NmA')]) {
    gatherItems(pages.unpack(packed), pages, properties);
  }
  return properties;
}

const isTagSet = ({ type, bytes }: DgnRecord) => type === TYPE.store && bytes.toString('latin1', 40, 44) === 'teSt';

function readTagSet(record: DgnRecord, decode: Decode): TagSet {
  const { bytes, linkagesAt, children } = record;
  // A long list runs on into further records.
  const pieces = children.map((part) => part.bytes.subarray(36, 36 + part.bytes.readUInt32LE(32)));
  const definitions = Buffer.concat([bytes.subarray(60, linkagesAt), ...pieces]);
  return { name: stringOf(record, 1, decode), tagNames: readTagNames(definitions, decode) };
}

function pointerOf(record: DgnRecord, purpose: number): string | undefined {
  const { bytes } = record;
  const at = linkagesOf(record, POINTER_LINKAGE).find(
    (start) => bytes.readUInt16LE(start + 4) === purpose && bytes[start + 9] in ID_OFFSETS,
  );
  return at === undefined ? undefined : idAt(bytes, at + ID_OFFSETS[bytes[at + 9]]);
}

/** A page holds one block of XAttributes for each element that has any. */
function gatherItems(page: Buffer, pages: Pages, properties: Properties): void {
  for (let block = 0; block + 28 <= page.length && page.readUInt32LE(block) === BLOCK_MARK; ) {
    const end = Math.min(page.length, block + 28 + page.readUInt32LE(block + 4));
    let at = block + 28;
    for (let left = page.readUInt32LE(block + 24); left > 0 && at + 16 <= end; left--) {
      const size = page.readUInt32LE(at + 8) & 0x7fffffff;
      if (page.readUInt32LE(at) === ITEM_HANDLER) {
        const data = page.subarray(at + 16, Math.min(end, at + 16 + size));
        const isPacked = data.length > 8 && data.readUInt32LE(0) === COMPRESSED && data[8] === 0x78;
        const item = readItem(isPacked ? pages.inflate(data.subarray(8)) : data);
        if (item) properties.add(idAt(page, block + 16), item);
      }
      at += 16 + size;
    }
    block = end;
  }
}
