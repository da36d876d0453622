import { withoutTrailingNumber } from '../model/layer-summary.ts';
import { namePattern } from '../model/name-pattern.ts';
import type { Part } from '../model/part.ts';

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
    unusedRules: (): MaterialRule[] => rules.filter((_, index) => !matched.has(index)),
  };
}
