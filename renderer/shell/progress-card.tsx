import { Button, Group, Paper, Progress as ProgressBar, Text } from '@mantine/core';
import type { Progress } from '../../shared/api/check-options.ts';
import type { Text as Words } from '../../shared/text.ts';
import { cancel } from '../actions.ts';
import { fileNameOf } from '../files/names.ts';
import { useText } from '../language.ts';
import { useApp } from '../store.ts';
import classes from './shell.module.css';

const STAGE_NAMES: Record<Progress['stage'], Words> = {
  reading: { en: 'Reading', zh: '正在读取' },
  joining: { en: 'Joining pipes into runs', zh: '正在合并管段' },
  checking: { en: 'Checking', zh: '正在检查' },
  reporting: { en: 'Writing the report', zh: '正在生成报告' },
};

export function ProgressCard() {
  const t = useText();
  const progress = useApp((state) => state.progress);
  if (!progress) return null;
  const { stage, subject = '', fraction } = progress;
  const isUnknown = fraction === 0;
  return (
    <Paper role="status" data-testid="progress" className={classes.progress} withBorder shadow="lg" p="sm">
      <Group justify="space-between" wrap="nowrap" mb={6}>
        <Text size="sm" truncate>
          {t(STAGE_NAMES[stage])} {fileNameOf(subject)}
        </Text>
        <Button variant="default" size="compact-xs" flex="none" onClick={cancel}>
          {t({ en: 'Cancel', zh: '取消' })}
        </Button>
      </Group>
      <ProgressBar aria-label={t(STAGE_NAMES[stage])} value={isUnknown ? 100 : 100 * fraction} animated={isUnknown} />
    </Paper>
  );
}
