import type { PropertySet } from './drawing.ts';
import { type Decode, textAt } from './linkages.ts';

export const TAG_TYPE = { text: 1, short: 2, long: 3, real: 4 } as const;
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

/** The property sets of each element, by its id. */
export class Properties {
  private readonly sets = new Map<string, PropertySet[]>();

  get isEmpty(): boolean {
    return this.sets.size === 0;
  }

  of(id: string): readonly PropertySet[] | undefined {
    return this.sets.get(id);
  }

  add(id: string, set: PropertySet): void {
    const sets = this.sets.get(id);
    if (sets) sets.push(set);
    else this.sets.set(id, [set]);
  }

  addTag(id: string, tagSet: TagSet | undefined, tagNumber: number, value: string | number | null): void {
    const name = tagSet?.tagNames.get(tagNumber);
    if (tagSet && name && value !== null) this.add(id, { name: tagSet.name, values: [[name, value]] });
  }
}

/** Null for binary data. The two versions store a real number differently. */
export function tagValue(type: number, value: Buffer, decode: Decode, readReal: (value: Buffer) => number) {
  if (type === TAG_TYPE.text) return textAt(value, 0, decode).text;
  if (!(value.length >= NUMBER_BYTES[type])) return null;
  return type === TAG_TYPE.real ? readReal(value) : value.readIntLE(0, NUMBER_BYTES[type]);
}
