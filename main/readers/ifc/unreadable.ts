import type { Text } from '../../../shared/text.ts';
import { MAX_NESTING } from '../../limits.ts';

/** A fault that costs one element its shape, and leaves the rest of the file readable. */
export class Unreadable extends Error {
  constructor(readonly reason: Text) {
    super(reason.en);
  }
}

export const brokenRecord = (id: number): Unreadable =>
  new Unreadable({
    en: `its shape needs ${id ? `record #${id}` : 'a record'}, which is missing or invalid`,
    zh: `其形体所需的记录${id ? ` #${id} ` : ''}缺失或无效`,
  });

/** Ends a chain of records that leads back to itself. */
export function deeper(depth: number): number {
  if (depth < MAX_NESTING) return depth + 1;
  throw new Unreadable({
    en: `its shape or placement nests more than ${MAX_NESTING} deep, or refers to itself`,
    zh: `其形体或定位的嵌套超过 ${MAX_NESTING} 层，或引用了自身`,
  });
}

/** For what an element can do without. */
export function orUndefined<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}
