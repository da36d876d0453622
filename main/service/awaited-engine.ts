import type { CheckResult } from '../../shared/api/result.ts';
import type { Model } from '../../shared/model/element.ts';
import type { Part } from '../../shared/model/part.ts';

export type Site = Pick<CheckResult, 'layers' | 'unchecked' | 'warnings'> & { models: Model[]; parts: Part[] };

export function buildSite(..._: unknown[]): Site {
  throw new Error('the engine is not connected yet');
}

export function checkSite(..._: unknown[]): CheckResult {
  throw new Error('the engine is not connected yet');
}
