import { basename } from 'node:path';
import type { OnProgress, Progress } from '../../shared/api/check-options.ts';
import type { Language, Text } from '../../shared/text.ts';
import { printable } from './printable.ts';

const STAGE_NAMES: Readonly<Record<Progress['stage'], Text>> = {
  reading: { en: 'Reading', zh: '正在读取' },
  joining: { en: 'Joining', zh: '正在连接管段' },
  checking: { en: 'Checking', zh: '正在检查' },
  reporting: { en: 'Writing', zh: '正在写入' },
};
const ERASE_LINE = '\r\x1b[2K';

/** One line on a terminal, written over as work goes on. A log gets none, so that an error stands alone in it. */
export function progressLine(language: Language): { show: OnProgress; clear: () => void } {
  let shown = '';
  const write = (line: string) => {
    if (process.stderr.isTTY && line !== shown) process.stderr.write(ERASE_LINE + line);
    shown = line;
  };
  return {
    show: ({ stage, subject, fraction }) =>
      write(
        `${STAGE_NAMES[stage][language]} ${printable(basename(subject ?? '')).slice(0, 30)} ${Math.floor(100 * fraction)}%`,
      ),
    clear: () => write(''),
  };
}
