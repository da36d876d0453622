import type { LayerSummary } from '../../shared/api/result.ts';
import type { Mapping } from '../../shared/model/mapping.ts';
import type { Text } from '../../shared/text.ts';
import { changeOptions } from '../actions.ts';
import { useApp } from '../store.ts';
import type { LayerGroup } from './layer-groups.ts';

/** Whom a mapping is for. */
export type Target = Pick<Mapping, 'row' | 'part'>;
/** What it says. A field that is undefined goes back to the guess. */
export type Correction = Omit<Mapping, 'row' | 'part' | 'layer'>;

export const PART_KIND_NAMES: Readonly<Record<LayerSummary['kind'], Text>> = {
  pipe: { en: 'Pipe', zh: '管线' },
  fitting: { en: 'Fitting', zh: '管件' },
  obstacle: { en: 'Obstacle', zh: '障碍物' },
  ground: { en: 'Ground', zh: '地面' },
  keepout: { en: 'Keep-out', zh: '禁入空间' },
  ignored: { en: 'Left out', zh: '不参与检查' },
  unchecked: { en: 'Unchecked', zh: '未检查' },
};

const keyOf = ({ row, part }: Target) => JSON.stringify([row?.layer, row?.system, part]);

export const targetsOf = ({ layers }: LayerGroup): Target[] =>
  layers.map(({ layer, system }) => ({ row: { layer, system } }));

/** What the user has said of all of them alike. Undefined where nothing was said of any. */
export function useCorrection(targets: readonly Target[]): Correction | undefined {
  const keys = new Set(targets.map(keyOf));
  const said = useApp(({ setup }) => setup.options.mappings)?.filter((mapping) => keys.has(keyOf(mapping))) ?? [];
  const isShared = ([field, value]: [string, unknown]) =>
    said.length === keys.size && said.every((other) => String(other[field as keyof Mapping]) === String(value));
  return said[0] && Object.fromEntries(Object.entries(said[0]).filter(isShared));
}

/** Null takes back all that the user has said of them. */
export function correct(targets: readonly Target[], changes: Correction | null): Promise<boolean> {
  const { mappings = [] } = useApp.getState().setup.options;
  const distinct = new Map(targets.map((target) => [keyOf(target), target]));
  const earlier = new Map(mappings.map((mapping) => [keyOf(mapping), mapping]));
  const changed = (changes ? [...distinct] : []).flatMap(([key, target]) => {
    const stated = Object.entries({ ...earlier.get(key), ...target, ...changes }).filter(
      ([, value]) => value !== undefined,
    );
    return stated.length > 1 ? [Object.fromEntries(stated)] : [];
  });
  return changeOptions({ mappings: [...mappings.filter((mapping) => !distinct.has(keyOf(mapping))), ...changed] });
}
