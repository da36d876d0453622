import { Switch, Text, TextInput } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { useEffect, useMemo, useState } from 'react';
import { categoryName } from '../../shared/clash/wording.ts';
import { groupBy } from '../../shared/collections.ts';
import type { Bounds } from '../../shared/geometry/shape.ts';
import { selectFinding } from '../actions.ts';
import { fold } from '../findings/listing.ts';
import { useText } from '../language.ts';
import { styleKey, useLayerStyles } from '../models/layer-styles.ts';
import { attempt } from '../notify.ts';
import { post } from '../service.ts';
import { Editor } from '../shell/editor.tsx';
import { PanelHeading } from '../shell/panel-heading.tsx';
import { VirtualRows } from '../shell/virtual-rows.tsx';
import { useApp, useCategories } from '../store.ts';
import { useStage } from '../viewer/stage-handle.ts';
import { CorrectionFields } from './correction-fields.tsx';
import { countOf, groupLayers, type LayerGroup, urgencyOf } from './layer-groups.ts';
import { LayerName } from './layer-name.tsx';
import { LayerRow } from './layer-row.tsx';
import classes from './layers.module.css';
import { PART_KIND_NAMES, targetsOf } from './mappings.ts';
import { PartCorrections } from './part-corrections.tsx';

const ROW_PX = 34;

/** The mapping table: what each layer and system is taken to be. */
export function LayersPanel() {
  const t = useText();
  const layers = useApp((state) => state.site?.layers);
  const [gathersNumbered, setGathersNumbered] = useState(true);
  const [search, setSearch] = useState('');
  const [chosenKey, setChosenKey] = useState<string | null>(null);
  // A row keeps its place once it is mapped, and does not jump from under the pointer.
  const [urgencies] = useState(() => new Map<string, number>());
  const groups = useMemo(() => {
    const all = groupLayers(layers ?? [], gathersNumbered);
    for (const group of all) if (!urgencies.has(group.key)) urgencies.set(group.key, urgencyOf(group));
    return all.sort((a, b) => (urgencies.get(a.key) ?? 0) - (urgencies.get(b.key) ?? 0));
  }, [layers, gathersNumbered, urgencies]);
  const shown = groups.filter(({ layer, system }) => fold(`${layer}\n${system ?? ''}`).includes(fold(search.trim())));
  const chosen = groups.find(({ key }) => key === chosenKey);

  useEffect(() => {
    if (!chosen) return undefined;
    useLayerStyles.setState({ spotlit: new Set(chosen.layers.map(styleKey)) });
    return () => useLayerStyles.setState({ spotlit: null });
  }, [chosen]);

  async function choose(group: LayerGroup) {
    if (group === chosen) return;
    setChosenKey(group.key);
    selectFinding(null);
    const bounds = await attempt(() =>
      post<Bounds | null>(
        'site/bounds',
        targetsOf(group).map(({ row }) => row),
      ),
    );
    if (bounds) useStage.getState().stage?.frame(bounds);
  }

  const searchLabel = t({ en: 'Search', zh: '搜索' });
  return (
    <>
      <PanelHeading title={{ en: 'Layers and systems', zh: '图层与系统' }}>
        {(!gathersNumbered || groups.some(({ systemCount }) => systemCount > 1)) && (
          <Switch
            size="xs"
            mr={6}
            label={t({ en: 'Gather numbered systems', zh: '合并带编号的系统' })}
            checked={gathersNumbered}
            onChange={(event) => setGathersNumbered(event.currentTarget.checked)}
          />
        )}
        <TextInput
          w={160}
          aria-label={searchLabel}
          placeholder={searchLabel}
          leftSection={<IconSearch size={14} />}
          value={search}
          onChange={(event) => setSearch(event.currentTarget.value)}
        />
      </PanelHeading>
      <div className={`${classes.columns} ${classes.head}`}>
        <span />
        <span>{t({ en: 'Name', zh: '名称' })}</span>
        <span style={{ textAlign: 'right' }}>{t({ en: 'Parts', zh: '数量' })}</span>
        <span>{t({ en: 'Treated as', zh: '构件类型' })}</span>
        <span>{t({ en: 'Category', zh: '类别' })}</span>
        <span />
        <span style={{ textAlign: 'right' }}>Ø mm</span>
      </div>
      <VirtualRows rows={shown} heightPx={ROW_PX}>
        {(group) => <LayerRow group={group} isChosen={group === chosen} onChoose={() => choose(group)} />}
      </VirtualRows>
      {chosen ? (
        <LayerEditor key={chosen.key} group={chosen} onClose={() => setChosenKey(null)} />
      ) : (
        <PartCorrections />
      )}
    </>
  );
}

function LayerEditor({ group, onClose }: { group: LayerGroup; onClose: () => void }) {
  const t = useText();
  const categories = useCategories();
  const models = useApp((state) => state.site?.models);
  const { layers } = group;
  const alike = groupBy(layers, ({ kind, classification: { category } }) =>
    [PART_KIND_NAMES[kind], ...(category ? [categoryName(categories, category)] : [])].map(t).join(': '),
  );
  const contents = [...alike].map(([words, members]) => `${words} ×${countOf(members)}`);
  const taken = {
    kind: layers[0].kind,
    classification: {
      ...layers[0].classification,
      subclasses: layers.flatMap(({ classification }) => classification.subclasses),
    },
    mayBeBareLines: layers.some(({ model, kind }) => kind === 'unchecked' || models?.[model].format !== 'ifc'),
    isContainer: 2 * layers[0].containers > layers[0].count,
    settings: [...new Set(layers.flatMap(({ settings }) => settings))],
  };
  return (
    <Editor title={<LayerName group={group} />} onClose={onClose}>
      <Text size="xs" c="dimmed" flex="none">
        {[...new Set(layers.map(({ model }) => models?.[model].name)), ...contents].join(' · ')}
      </Text>
      <CorrectionFields targets={targetsOf(group)} taken={taken} columns={3} />
    </Editor>
  );
}
