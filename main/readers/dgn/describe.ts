import type { Draft, Element } from '../../../shared/model/element.ts';
import type { Stated } from '../../../shared/model/table-rows.ts';
import { INCH_M } from '../../../shared/units.ts';
import { createAttributeReader } from '../cad/attributes.ts';
import type { DgnRecord, Drawing } from './drawing.ts';

/** What a drawing's tags and items say. */
export interface Description {
  readonly stated: Stated | null;
  readonly name: string;
  /** The name of the tag set or item type. */
  readonly typeName: string;
}

const NAMES = new Set(['Name', 'name', 'NAME', '名称', '管线名称', '管道名称', '构件名称']);

export function describer({ propertiesOf, isImperial }: Drawing): (record: DgnRecord) => Description | undefined {
  const statedIn = createAttributeReader(isImperial ? INCH_M : undefined);
  return (record) => {
    const sets = propertiesOf(record);
    if (!sets) return undefined;
    const pairs = sets.length === 1 ? sets[0].values : sets.flatMap(({ values }) => values);
    let name = '';
    for (const pair of pairs) if (NAMES.has(pair[0])) name ||= String(pair[1]).trim();
    return { stated: statedIn(pairs), name, typeName: sets[0].name };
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
