import { Button, CloseButton, Group, Text } from '@mantine/core';
import { chooseFiles } from '../files/choose.ts';
import { useText } from '../language.ts';
import { useProbeSettings } from './probe-store.ts';

export function MaterialsField() {
  const t = useText();
  const path = useProbeSettings((settings) => settings.materialsPath);
  const title = t({ en: 'Materials table', zh: '材料表' });

  async function choose() {
    const [materialsPath] = await chooseFiles({ title, extensions: ['csv', 'tsv', 'txt', 'xlsx'] });
    if (materialsPath) useProbeSettings.setState({ materialsPath });
  }

  return (
    <Group gap={6} wrap="nowrap">
      <Button flex="none" variant="default" onClick={choose}>
        {title}…
      </Button>
      <Text size="xs" c={path ? undefined : 'dimmed'} truncate title={path ?? undefined}>
        {path?.split(/[\\/]/).at(-1) ??
          t({ en: 'region, material, density, stiffness, friction', zh: '区域、材料、密度、刚度、摩擦系数' })}
      </Text>
      {path && (
        <CloseButton
          size="sm"
          aria-label={t({ en: 'Use no materials table', zh: '不使用材料表' })}
          onClick={() => useProbeSettings.setState({ materialsPath: null })}
        />
      )}
    </Group>
  );
}
