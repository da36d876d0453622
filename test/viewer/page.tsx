// The 3D view alone in a page, driven through `window.view`.
import '@mantine/core/styles.css';
import { MantineProvider } from '@mantine/core';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { useStage } from '../../renderer/viewer/stage-handle.ts';
import { useViewSettings } from '../../renderer/viewer/view-settings.ts';
import { Viewer } from '../../renderer/viewer/viewer.tsx';
import { unpackScene } from '../../shared/api/scene.ts';

const root = createRoot(document.getElementById('root'));
const props = {
  scene: null,
  onSelect: (selected) => show({ selected }),
  onPick: (pickedPart) => show({ pickedPart }),
};

function show(changes) {
  Object.assign(props, changes);
  flushSync(() =>
    root.render(
      <MantineProvider defaultColorScheme="auto">
        <Viewer {...props} />
      </MantineProvider>,
    ),
  );
}

window.view = {
  props,
  show,
  stage: () => useStage.getState().stage,
  set: (settings) => flushSync(() => useViewSettings.setState(settings)),
  reset() {
    show({ selected: null, pickedPart: null, fix: null, layerStyle: undefined });
    window.view.set(useViewSettings.getInitialState());
    window.view.stage().setViewpoint('perspective');
  },
  async load() {
    const scene = unpackScene(await (await fetch('scene')).arrayBuffer());
    show({ scene, findings: await (await fetch('findings')).json(), selected: null, pickedPart: null, fix: null });
  },
};
