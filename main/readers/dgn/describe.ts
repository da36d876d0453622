import type { Element } from '../../../shared/model/element.ts';
import type { Stated } from '../../../shared/model/table-rows.ts';
import { meaningOf, statedBy } from '../cad/attributes.ts';
import type { DgnRecord, Drawing } from './drawing.ts';

/** An element while it is put together. Copying one at each step would double the time that a drawing takes. */
export type Draft = { -readonly [Key in keyof Element]: Element[Key] };

/** What a drawing's tags and items say. */
export interface Description {
  readonly stated: Stated;
  readonly name: string;
  /** The name of the tag set or item type. */
  readonly typeName: string;
}

const NAMES = new Set(['Name', 'name', 'NAME', '名称', '管线名称', '管道名称', '构件名称']);
const INCH_M = 0.0254;
const MAX_REMEMBERED = 100_000;

/** Most pipes repeat the values of many others, all but their names. Each step down is a property, then a value. */
interface Remembered {
  stated?: Stated;
  readonly next: Map<string | number, Remembered>;
}

export function describer({ propertiesOf, isImperial }: Drawing): (record: DgnRecord) => Description | undefined {
  const root: Remembered = { next: new Map() };
  let rememberedCount = 0;
  const step = ({ next }: Remembered, key: string | number): Remembered => {
    const known = next.get(key);
    if (known) return known;
    const fresh = { next: new Map() };
    if (rememberedCount++ < MAX_REMEMBERED) next.set(key, fresh);
    return fresh;
  };

  return (record) => {
    const sets = propertiesOf(record);
    if (!sets) return undefined;
    let name = '';
    let place = root;
    for (const { values } of sets) {
      for (const [property, value] of values) {
        if (NAMES.has(property)) name ||= String(value).trim();
        else if (meaningOf(property)) place = step(step(place, property), value);
      }
    }
    place.stated ??= statedBy(
      sets.flatMap(({ values }) => values),
      isImperial ? INCH_M : undefined,
    );
    return { stated: place.stated, name, typeName: sets[0].name };
  };
}

/** What it says replaces what the element had. */
export function describe(element: Draft, description: Description | undefined): Draft {
  if (!description) return element;
  if (description.name) element.name = description.name;
  element.typeName = description.typeName;
  return Object.assign(element, description.stated);
}

/** Whether it has a name or properties of its own. */
export const isDescribed = ({ name, typeName }: Element): boolean => name !== '' || typeName !== undefined;
