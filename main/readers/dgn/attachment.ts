import { type Affine, transformDirection } from '../../../shared/geometry/affine.ts';
import { cross, dot } from '../../../shared/geometry/vector.ts';
import type { Reference } from '../../../shared/model/reference.ts';
import type { Text } from '../../../shared/text.ts';
import { damaged } from './damage.ts';

/** Longer than any path that MicroStation can store. */
const MAX_PATH_CHARACTERS = 1024;

export const CAUTION = {
  hidden: {
    en: 'has its display switched off, and was checked all the same',
    zh: '的显示已关闭，仍参与了检查',
  },
  clipped: {
    en: 'is clipped in the drawing, and was checked whole',
    zh: '在图中被剪切，检查时使用的是完整模型',
  },
  geographic: {
    en: 'is attached by geographic coordinates, which PipeClear does not reproject; look at its place in the view',
    zh: '按地理坐标连接，PipeClear 不做投影变换，请在视图中核对其位置',
  },
  byStorageUnits: {
    en: 'is scaled by storage units; look at its size in the view',
    zh: '按存储单位缩放，请在视图中核对其大小',
  },
  untried: {
    en: 'is a V7 attachment, a kind that has not been tried on a real file; look at its place in the view',
    zh: '是 V7 格式的连接，此类连接尚未用真实文件验证，请在视图中核对其位置',
  },
} satisfies Record<string, Text>;

/** Refuses an attachment that would put its model nowhere. */
export function checkedReference(reference: Reference): Reference {
  const { id, placement, pivot = [], storedPaths } = reference;
  const isSound =
    [...placement, ...pivot].every((value) => Math.abs(value) < Number.MAX_SAFE_INTEGER) &&
    volumeScale(placement) !== 0 &&
    storedPaths.every(({ length }) => length <= MAX_PATH_CHARACTERS);
  if (!isSound) throw damaged(`reference ${id} has no usable place or name`, `参考 ${id} 的位置或名称无效`);
  return reference;
}

const volumeScale = (m: Affine): number =>
  dot(cross(transformDirection(m, [1, 0, 0]), transformDirection(m, [0, 1, 0])), transformDirection(m, [0, 0, 1]));
