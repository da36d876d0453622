import type { Text } from '../text.ts';
import type { Progress } from './check-options.ts';

export const STAGE_NAMES: Readonly<Record<Progress['stage'], Text>> = {
  reading: { en: 'Reading', zh: '正在读取' },
  joining: { en: 'Joining pipes into runs', zh: '正在合并管段' },
  checking: { en: 'Checking', zh: '正在检查' },
  reporting: { en: 'Writing the report', zh: '正在生成报告' },
};
