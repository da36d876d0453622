import { Button, CloseButton, Group, Text } from '@mantine/core';
import { IconRefresh } from '@tabler/icons-react';
import { useEffect, useState } from 'react';
import { check } from '../actions.ts';
import { useText } from '../language.ts';
import { post } from '../service.ts';
import { useApp } from '../store.ts';

const LOOK_EVERY_MS = 2000;

/** When each of the files was last written, by path. A file that is still being written is left out. */
function useWritten(paths: string): Readonly<Record<string, string>> {
  const [written, setWritten] = useState({});
  useEffect(() => {
    const list: string[] = JSON.parse(paths);
    let [before, isOver]: [(string | null)[], boolean] = [[], list.length === 0];
    async function look() {
      // When the service has ended, the user's next click says so.
      const now = await post<(string | null)[]>('review/modified', list).catch(() => []);
      if (isOver) return;
      setWritten(
        Object.fromEntries(list.flatMap((path, i) => (now[i] && now[i] === before[i] ? [[path, now[i]]] : []))),
      );
      before = now;
      setTimeout(look, LOOK_EVERY_MS);
    }
    if (!isOver) void look();
    return () => {
      isOver = true;
      setWritten({});
    };
  }, [paths]);
  return written;
}

/** Offers to check again when a model, or one of its references, has changed on disk. */
export function ChangedModels() {
  const t = useText();
  const models = useApp((state) => state.site?.models) ?? [];
  const isBusy = useApp((state) => state.progress !== null);
  const written = useWritten(JSON.stringify(isBusy ? [] : [...new Set(models.map(({ path }) => path))]));
  const [answered, setAnswered] = useState<typeof written>({});
  const changed = models.filter(
    ({ path, modified }) => written[path] && ![modified, answered[path]].includes(written[path]),
  );
  if (changed.length === 0) return null;

  const [{ name }] = changed;
  const count = new Set(changed.map(({ path }) => path)).size;
  const message =
    count === 1
      ? { en: `${name} has changed on disk`, zh: `${name} 已更新` }
      : { en: `${count} models have changed on disk`, zh: `${count} 个模型已更新` };
  function checkAgain() {
    setAnswered(written);
    void check();
  }
  return (
    <Group
      role="status"
      gap={8}
      wrap="nowrap"
      miw={0}
      pl={10}
      pr={3}
      h={30}
      bdrs="sm"
      bg="var(--mantine-color-yellow-light)"
    >
      <Text size="sm" truncate>
        {t(message)}
      </Text>
      <Button size="compact-xs" flex="none" leftSection={<IconRefresh size={13} />} onClick={checkAgain}>
        {t({ en: 'Check again', zh: '重新检查' })}
      </Button>
      <CloseButton size="sm" aria-label={t({ en: 'Not now', zh: '暂不检查' })} onClick={() => setAnswered(written)} />
    </Group>
  );
}
