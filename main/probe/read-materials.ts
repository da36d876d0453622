import { InputError } from '../../shared/input-error.ts';
import type { MaterialRule } from '../../shared/voxel/materials.ts';
import { foldName } from '../tables/headings.ts';
import { readTableFile } from '../tables/read-table.ts';
import { findRecords, type Records, type TableRecord } from '../tables/records.ts';

const COLUMNS = {
  region: { names: ['region', 'layer', 'system', 'element', 'id', 'name', '区域', '图层', '系统', '构件', '名称'] },
  material: { names: ['material', 'material name', '材料', '材质', '材料名称'] },
  density: { names: ['density', 'density kg/m3', 'density kg m3', 'density kg per m3', '密度'] },
  stiffness: { names: ['stiffness', 'stiffness n/m', 'stiffness n m', 'stiffness n per m', '刚度'] },
  friction: { names: ['friction', 'friction coefficient', 'mu', '摩擦', '摩擦系数'] },
};
type Key = keyof typeof COLUMNS;
type Figure = 'density' | 'stiffness' | 'friction';

/** What one of each unit is in the first. A heading may name one in brackets. */
const UNITS: Record<Figure, Record<string, number>> = {
  density: {
    'kg/m3': 1,
    'kg/m^3': 1,
    '千克/立方米': 1,
    'g/cm3': 1000,
    'kg/dm3': 1000,
    't/m3': 1000,
    'lb/ft3': 16.018463,
  },
  stiffness: { 'n/m': 1, '牛/米': 1, 'n/mm': 1000, 'kn/m': 1000 },
  friction: { '': 1, μ: 1 },
};

/** A row applies to the parts that its region names, or, without one, to those that its material names. */
export async function readMaterials(path: string): Promise<MaterialRule[]> {
  const { columns, records } = findRecords(await readTableFile(path), COLUMNS);
  if (!(columns.region || columns.material) || !(columns.density || columns.stiffness || columns.friction)) {
    throw new InputError(path, {
      en: 'a materials table needs a column region or material, and one of density, stiffness and friction',
      zh: '材料表需要“区域”或“材料”列，以及“密度”“刚度”“摩擦系数”中的至少一列',
    });
  }
  if (records.length === 0) throw new InputError(path, { en: 'the table has no rows', zh: '表中没有数据行' });
  return records.map((record) => {
    const pattern = record.text('region') || record.text('material');
    if (!pattern) throw record.error({ en: 'it names no region or material', zh: '没有填写区域或材料' });
    const [densityKgPerM3, stiffnessNPerM, friction] = (['density', 'stiffness', 'friction'] as const).map((key) =>
      figureOf(record, key, columns),
    );
    return { pattern, material: { name: record.text('material') || null, densityKgPerM3, stiffnessNPerM, friction } };
  });
}

function figureOf(record: TableRecord<Key>, key: Figure, columns: Records<Key>['columns']): number | null {
  const value = record.number(key);
  if (value === null) return null;
  const { heading = key, unit } = columns[key] ?? {};
  // A heading that is known whole, such as stiffness_n_per_m, is in the usual unit.
  const isUsual = !unit || COLUMNS[key].names.some((name) => foldName(name) === foldName(heading));
  const factor = isUsual ? 1 : Object.entries(UNITS[key]).find(([name]) => foldName(name) === unit)?.[1];
  if (factor === undefined) {
    const [usual] = Object.keys(UNITS[key]);
    throw record.error({
      en: `the unit of "${heading}" is not known; give ${usual || 'a plain number'}`,
      zh: `无法识别“${heading}”的单位，请使用 ${usual || '无单位的数值'}`,
    });
  }
  if (value < 0) throw record.error({ en: `${heading} is negative`, zh: `${heading}不能为负数` });
  return value * factor;
}
