import type { Element } from '../../../shared/model/element.ts';
import { type Stated, statedBy } from '../cad/attributes.ts';
import type { DgnRecord, Drawing } from './drawing.ts';

/** What tags and items say of an element. */
export type Described = Stated & { name?: string; typeName?: string };

const KEYS = [
  'name',
  'typeName',
  'outerDiameterM',
  'nominalDiameterM',
  'section',
  'insulationM',
  'material',
  'maker',
  'systems',
] as const satisfies (keyof Described)[];
const NAME = /^(?:name|名称|管线名称|管道名称|构件名称)$/i;
const INCH_M = 0.0254;
const MAX_REMEMBERED = 10_000;

export function describer({ propertiesOf, isImperial }: Drawing): (record: DgnRecord) => Described | undefined {
  // Most pipes repeat the values of many others, all but their names.
  const remembered = new Map<string, Stated>();
  return (record) => {
    const sets = propertiesOf(record);
    if (!sets) return undefined;
    let [name, key] = ['', ''];
    for (const { values } of sets) {
      for (const [property, value] of values) {
        if (NAME.test(property)) name ||= String(value).trim();
        else key += `${property}\0${value}\0`;
      }
    }
    const stated =
      remembered.get(key) ??
      statedBy(
        sets.flatMap(({ values }) => values),
        isImperial ? INCH_M : undefined,
      );
    if (remembered.size < MAX_REMEMBERED) remembered.set(key, stated);
    return { ...stated, ...(name && { name }), ...(sets[0].name && { typeName: sets[0].name }) };
  };
}

export const isDescribed = (element: Element): boolean => KEYS.some((key) => element[key]);
