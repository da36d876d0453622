import { InputError } from '../../../shared/input-error.ts';
import type { Text } from '../../../shared/text.ts';
import { MAX_DGN_POINTS, MAX_ELEMENTS, MAX_NESTING } from '../../limits.ts';

/** A cause for refusing a file, thrown where the file's path is not at hand. */
export class Refusal extends Error {
  readonly text: Text;

  constructor(text: Text) {
    super(text.en);
    this.text = text;
  }
}

export const damaged = (en: string, zh: string): Refusal =>
  new Refusal({
    en: `the file is damaged (${en}); open it in MicroStation, run File > Tools > Verify DGN, and save it again`,
    zh: `文件已损坏（${zh}），请在 MicroStation 中打开并校验（Verify DGN）后重新保存`,
  });

/** Buffers check their own bounds, so a field that lies beyond its record needs no test of its own. */
export function isOutOfBounds(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === 'ERR_OUT_OF_RANGE' || code === 'ERR_BUFFER_OUT_OF_BOUNDS';
}

/** Grows item by item, so that a false count runs off its record before it can claim any memory. */
export function listOf<Item>(count: number, read: (index: number) => Item): Item[] {
  const items: Item[] = [];
  for (let index = 0; index < count; index++) items.push(read(index));
  return items;
}

export function explainRefusal(path: string, error: unknown): unknown {
  const cause = isOutOfBounds(error) ? damaged('a record is cut short', '记录不完整') : error;
  return cause instanceof Refusal ? new InputError(path, cause.text) : cause;
}

export const NESTS_TOO_DEEP: Text = {
  en: `its cells nest more than ${MAX_NESTING} deep`,
  zh: `单元的嵌套超过 ${MAX_NESTING} 层`,
};

export const TOO_MANY_ELEMENTS: Text = {
  en: `it holds more than ${MAX_ELEMENTS} elements once its cells are taken apart; split it`,
  zh: `单元展开后元素超过 ${MAX_ELEMENTS} 个，请拆分`,
};

export const TOO_MANY_POINTS: Text = {
  en: `its curves and surfaces come to more than ${MAX_DGN_POINTS} points; check its units, or split it into references`,
  zh: `曲线和曲面的点数超过 ${MAX_DGN_POINTS}，请核对单位或拆分为多个参考文件`,
};
