import { Button, Group, Paper, Progress as ProgressBar, Text } from '@mantine/core';
import { STAGE_NAMES } from '../../shared/api/stage-names.ts';
import { cancel } from '../actions.ts';
import { fileNameOf } from '../files/names.ts';
import { useText } from '../language.ts';
import { useApp } from '../store.ts';
import classes from './shell.module.css';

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
