import { withoutTrailingNumber } from '../model/layer-summary.ts';
import { namePattern } from '../model/name-pattern.ts';
import type { Part } from '../model/part.ts';
import type { Text } from '../text.ts';

export interface Material {
  readonly name: string | null;
  readonly densityKgPerM3: number | null;
  readonly stiffnessNPerM: number | null;
  readonly friction: number | null;
}

/** A row of a materials table. */
export interface MaterialRule {
  /** A layer, system, element name or id, category, or the material that the model states. Takes `*` and `?`. */
  readonly pattern: string;
  readonly material: Material;
}

/** Gives each part the material of the first rule that fits it. */
export function materialLookup(rules: readonly MaterialRule[]) {
  const matchers = rules.map(({ pattern }) => namePattern(pattern));
  const matched = new Set<number>();
  return {
    materialOf({ element, classification }: Part): Material | null {
      const { id, name, layer, material, className, systems = [] } = element;
      const names = [
        id,
        name,
        layer,
        material,
        className,
        classification.category,
        ...systems.flatMap(({ name }) => [name, withoutTrailingNumber(name)]),
      ];
      const index = matchers.findIndex((fits) => names.some((known) => known && fits(known)));
      matched.add(index);
      return rules[index]?.material ?? null;
    },
    /** Names the rows that no part has been given so far: a misspelt one would otherwise pass in silence. */
    warnings: (): Text[] =>
      rules
        .filter((_, index) => !matched.has(index))
        .map(({ pattern }) => ({
          en: `The materials row "${pattern}" was used for no part`,
          zh: `材料表中“${pattern}”一行没有用于任何构件`,
        })),
  };
}
