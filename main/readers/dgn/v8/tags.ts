import { type DgnRecord, TYPE } from '../drawing.ts';
import { type Decode, findLinkage, stringOf } from '../linkages.ts';
import { readTagNames, type TagSet, Tags, tagValueReader } from '../tags.ts';
import { idAt } from './records.ts';

const POINTER_LINKAGE = 0x56d0;
const POINTS_TO = { taggedElement: 10000, tagSet: 10007 };
/** Where a pointer keeps the id, by its form. */
const ID_OFFSETS = new Map([
  [2, 12],
  [9, 20],
]);

/** The tags of one model's elements, and of those in the file's shared cell definitions. */
export function readTags(graphics: Iterable<DgnRecord>, fileWide: readonly DgnRecord[], decode: Decode): Tags {
  const tags = new Tags();
  const tagSets = new Map(fileWide.filter(isTagSet).map((record) => [record.id, readTagSet(record, decode)]));
  const readValue = tagValueReader(decode, (bytes, at) => bytes.readDoubleLE(at));
  const gatherTags = (records: Iterable<DgnRecord>, parent?: DgnRecord) => {
    for (const record of records) {
      if (record.type === TYPE.cell) gatherTags(record.children, record);
      if (record.type !== TYPE.tag) continue;
      // A tag inside a cell that points to no element describes the cell.
      const target = pointerOf(record, POINTS_TO.taggedElement) ?? parent?.id;
      const tagSet = tagSets.get(pointerOf(record, POINTS_TO.tagSet) ?? 0);
      if (!target || !tagSet) continue;
      const { bytes } = record;
      const value = readValue(bytes, bytes.readUInt16LE(0xd2), 0x140, bytes.readUInt32LE(0x138));
      tags.add(target, tagSet, bytes.readUInt16LE(0xd0), value);
    }
  };
  if (tagSets.size > 0) gatherTags(graphics);
  for (const record of fileWide) if (record.type === TYPE.sharedDefinition) gatherTags(record.children);
  return tags;
}

const isTagSet = ({ type, bytes }: DgnRecord) => type === TYPE.store && bytes.toString('latin1', 40, 44) === 'teSt';

function readTagSet(record: DgnRecord, decode: Decode): TagSet {
  const { bytes, linkagesAt, children } = record;
  // A long list runs on into further records.
  const pieces = children.map((part) => part.bytes.subarray(36, 36 + part.bytes.readUInt32LE(32)));
  const definitions = Buffer.concat([bytes.subarray(60, linkagesAt), ...pieces]);
  return { name: stringOf(record, 1, decode), tagNames: readTagNames(definitions, decode) };
}

function pointerOf(record: DgnRecord, purpose: number): number | undefined {
  const { bytes } = record;
  const isWanted = (start: number) => bytes.readUInt16LE(start + 4) === purpose && ID_OFFSETS.has(bytes[start + 9]);
  const at = findLinkage(record, POINTER_LINKAGE, isWanted);
  return at < 0 ? undefined : idAt(bytes, at + (ID_OFFSETS.get(bytes[at + 9]) ?? 0));
}
