import type { ById, PropertySet } from './drawing.ts';
import { type Decode, textAt } from './linkages.ts';

const TAG_TYPE = { text: 1, short: 2, long: 3, real: 4 } as const;
const NUMBER_BYTES: Record<number, number> = { [TAG_TYPE.short]: 2, [TAG_TYPE.long]: 4, [TAG_TYPE.real]: 8 };

export interface TagSet {
  readonly name: string;
  readonly tagNames: ReadonlyMap<number, string>;
}

/** Each definition is a name, a number, a prompt, a type, five bytes of options and a default value. */
export function readTagNames(definitions: Buffer, decode: Decode): Map<number, string> {
  const names = new Map<number, string>();
  for (let at = 0; at < definitions.length; ) {
    const name = textAt(definitions, at, decode);
    const typeAt = textAt(definitions, name.next + 2, decode).next;
    if (typeAt + 2 > definitions.length) break;
    const [number, type] = [definitions.readUInt16LE(name.next), definitions.readUInt16LE(typeAt)];
    if (!names.has(number)) names.set(number, name.text);
    at = typeAt + 7;
    at = type === TAG_TYPE.text ? textAt(definitions, at, decode).next : at + (NUMBER_BYTES[type] ?? 4);
  }
  return names;
}

/** The tags of each element, by its id. */
export class Tags {
  private readonly sets: ById<PropertySet[]> = {};

  of(id: number): readonly PropertySet[] | undefined {
    return this.sets[id];
  }

  add(id: number, tagSet: TagSet | undefined, tagNumber: number, value: string | number | null): void {
    const name = tagSet?.tagNames.get(tagNumber);
    if (!tagSet || !name || value === null) return;
    const sets = this.sets[id];
    const own = sets?.find((set) => set.name === tagSet.name);
    if (own) own.values.push([name, value]);
    else if (sets) sets.push({ name: tagSet.name, values: [[name, value]] });
    else this.sets[id] = [{ name: tagSet.name, values: [[name, value]] }];
  }
}

/** The two versions store a real number differently. Binary data gives null. */
export const tagValueReader =
  (decode: Decode, realAt: (bytes: Buffer, at: number) => number) =>
  (bytes: Buffer, type: number, at: number, size: number): string | number | null => {
    if (type === TAG_TYPE.text) return textAt(bytes, at, decode, size).text;
    if (!(size >= NUMBER_BYTES[type])) return null;
    return type === TAG_TYPE.real ? realAt(bytes, at) : bytes.readIntLE(at, NUMBER_BYTES[type]);
  };
