import { Anchor, Button, Group, Tabs, Text } from '@mantine/core';
import {
  IconAlertTriangle,
  IconCircleCheck,
  IconFilterOff,
  IconListSearch,
  IconPlayerPlayFilled,
} from '@tabler/icons-react';
import { useEffect, useMemo } from 'react';
import { check, showPanel } from '../actions.ts';
import { useLanguage, useText } from '../language.ts';
import { CautionBar } from '../notices/caution-bar.tsx';
import { useNotices } from '../notices/use-notices.ts';
import { ReviewBar } from '../review/review-bar.tsx';
import { useGathering } from '../review/use-gathering.ts';
import { EmptyState } from '../shell/empty-state.tsx';
import { useApp } from '../store.ts';
import { FindingList } from './finding-list.tsx';
import { ListControls } from './list-controls.tsx';
import { isOpening, NO_FILTERS, sortGroups, useListing } from './listing.ts';
import { alone, useAllFindings, useListedFindings, useTally } from './use-findings.ts';

export function FindingsPanel() {
  return useApp((state) => state.result !== null) ? <Findings /> : <NotYetChecked />;
}

function NotYetChecked() {
  const t = useText();
  const failure = useApp((state) => state.checkFailure);
  const isBusy = useApp((state) => state.progress !== null);
  const title = failure
    ? { en: 'The check did not run', zh: '检查未能完成' }
    : { en: 'Not checked yet', zh: '尚未检查' };
  const advice = {
    en: 'The check looks for clashes, short clearances, shallow cover and pipes in the gauge.',
    zh: '检查内容：硬碰撞、净距不足、覆土不足和侵入限界。',
  };
  return (
    <EmptyState
      icon={failure ? IconAlertTriangle : IconListSearch}
      colour={failure ? 'red' : 'gray'}
      title={t(isBusy ? { en: 'Working…', zh: '正在处理…' } : title)}
      text={t(failure ?? advice)}
    >
      <Button disabled={isBusy} leftSection={<IconPlayerPlayFilled size={14} />} onClick={check}>
        {t({ en: 'Check now', zh: '开始检查' })}
      </Button>
    </EmptyState>
  );
}

function Findings() {
  const t = useText();
  const language = useLanguage((state) => state.language);
  const { order, showsOpenings } = useListing();
  const { problems, openings } = useTally();
  const all = useAllFindings();
  const listed = useListedFindings();
  const gathered = useGathering(listed);
  const groups = useMemo(() => {
    const rows = gathered.flatMap((group) =>
      isOpening(group.head) && !group.title ? group.findings.map(alone) : group,
    );
    return sortGroups(rows, order, language);
  }, [gathered, order, language]);
  const total = useMemo(
    () => all.filter((finding) => isOpening(finding) === showsOpenings).length,
    [all, showsOpenings],
  );

  // A decision must never reach a finding that the user cannot see.
  useEffect(() => {
    const ids = new Set(listed.map(({ id }) => id));
    useApp.setState(({ chosenIds }) => ({ chosenIds: new Set([...chosenIds].filter((id) => ids.has(id))) }));
  }, [listed]);

  const count = (value: number) => (
    <Text span size="xs" c="dimmed">
      {value.toLocaleString()}
    </Text>
  );
  return (
    <>
      <Tabs
        value={showsOpenings ? 'openings' : 'problems'}
        onChange={(value) => useListing.setState({ showsOpenings: value === 'openings' })}
      >
        <Tabs.List>
          <Tabs.Tab h={40} value="problems" fw={600} rightSection={count(problems)}>
            {t({ en: 'Problems', zh: '碰撞与净距' })}
          </Tabs.Tab>
          <Tabs.Tab h={40} value="openings" fw={600} rightSection={count(openings)}>
            {t({ en: 'Openings', zh: '预留洞口' })}
          </Tabs.Tab>
        </Tabs.List>
      </Tabs>
      <CautionBar />
      {total > 0 && <ListControls />}
      <ReviewBar />
      {groups.length > 0 ? <FindingList groups={groups} /> : <NothingListed isFiltered={total > 0} />}
      {listed.length > 0 && listed.length < total && (
        <Group justify="space-between" px={10} py={5} bg="var(--chrome)" style={{ borderTop: '1px solid var(--line)' }}>
          <Text size="xs">
            {t({
              en: `The filters hide ${total - listed.length} of ${total} places`,
              zh: `筛选隐藏了 ${total} 处中的 ${total - listed.length} 处`,
            })}
          </Text>
          <Anchor component="button" size="xs" onClick={() => useListing.setState(NO_FILTERS)}>
            {t({ en: 'Show all', zh: '显示全部' })}
          </Anchor>
        </Group>
      )}
    </>
  );
}

function NothingListed({ isFiltered }: { isFiltered: boolean }) {
  const t = useText();
  const showsOpenings = useListing((state) => state.showsOpenings);
  const pipes = useApp((state) => state.result?.summary.pipes ?? 0);
  const hasGaps = useNotices().count > 0;
  if (isFiltered) {
    return (
      <EmptyState icon={IconFilterOff} title={t({ en: 'Nothing matches the filters', zh: '没有符合筛选条件的问题' })}>
        <Button variant="default" onClick={() => useListing.setState(NO_FILTERS)}>
          {t({ en: 'Show all', zh: '显示全部' })}
        </Button>
      </EmptyState>
    );
  }
  if (showsOpenings) {
    const title = t({ en: 'No pipe passes through a wall or slab', zh: '没有管线穿过墙体或楼板' });
    return <EmptyState icon={IconListSearch} title={title} />;
  }
  if (pipes === 0) {
    return (
      <EmptyState
        icon={IconAlertTriangle}
        colour="orange"
        title={t({ en: 'There were no pipes to check', zh: '没有可检查的管线' })}
        text={t({
          en: 'If they are drawn as lines, give their layers a category and a diameter.',
          zh: '若管线以中心线绘制，请为其图层指定类别和管径。',
        })}
      >
        <Button onClick={() => showPanel('layers')}>{t({ en: 'Map the layers', zh: '设置图层' })}</Button>
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon={hasGaps ? IconAlertTriangle : IconCircleCheck}
      colour={hasGaps ? 'orange' : 'green'}
      title={t({ en: 'No problem was found', zh: '未发现问题' })}
      text={hasGaps ? t({ en: 'But not everything could be checked.', zh: '但有部分内容未能检查。' }) : undefined}
    >
      {hasGaps && (
        <Button variant="default" onClick={() => showPanel('notices')}>
          {t({ en: 'See what was not checked', zh: '查看未检查的内容' })}
        </Button>
      )}
    </EmptyState>
  );
}
