import type { Part } from '../model/part.ts';
import type { Material } from '../voxel/materials.ts';

/** How a surface answers the probe. These are figures for a hand on a device, and no elastic constants. */
export interface Feel {
  readonly stiffnessNPerM: number;
  readonly friction: number;
}

/** About the stiffest wall that desktop devices hold steady. */
export const HARD_N_PER_M = 1000;
/** A surface that is less stiff than this gives way, and is drawn dented. */
export const SOFT_N_PER_M = 400;

const INSULATION: Feel = { stiffnessNPerM: 150, friction: 0.6 };
const SOIL: Feel = { stiffnessNPerM: 250, friction: 0.7 };
const PLASTIC: Feel = { stiffnessNPerM: 700, friction: 0.2 };
const MASONRY: Feel = { stiffnessNPerM: HARD_N_PER_M, friction: 0.5 };
const METAL: Feel = { stiffnessNPerM: HARD_N_PER_M, friction: 0.15 };

const FEEL_BY_WORD: readonly (readonly [RegExp, Feel])[] = [
  [/insulation|lagging|wool|foam|保温|绝热|岩棉|橡塑/i, INSULATION],
  [/concrete|brick|混凝土|砼|砖/i, MASONRY],
  [/soil|backfill|回填|土壤|[黏粘砂素]土/i, SOIL],
  [/plastic|pvc|\b(?:hd)?pe\b|\bppr?\b|塑/i, PLASTIC],
];

/** The table's figures; where it has none, a guess from the material's name and the kind of part. */
export function feelOf({ element, kind }: Part, material: Material | null): Feel {
  const name = material?.name ?? element.material ?? (kind === 'obstacle' ? element.layer : '');
  const byKind = kind === 'ground' ? SOIL : kind === 'obstacle' ? MASONRY : METAL;
  const guess = element.insulationM ? INSULATION : (FEEL_BY_WORD.find(([word]) => word.test(name))?.[1] ?? byKind);
  return {
    stiffnessNPerM: material?.stiffnessNPerM ?? guess.stiffnessNPerM,
    friction: material?.friction ?? guess.friction,
  };
}
