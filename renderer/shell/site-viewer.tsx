import type { Finding } from '../../shared/api/result.ts';
import { selectFinding, showPanel } from '../actions.ts';
import { useListedFindings } from '../findings/use-findings.ts';
import { PartCard } from '../layers/part-card.tsx';
import { useLayerStyle } from '../models/layer-styles.ts';
import { selectedFinding, useApp } from '../store.ts';
import { Viewer } from '../viewer/viewer.tsx';

function onSelect({ id }: Finding): void {
  selectFinding(id);
  showPanel('findings');
}

const onPick = (pickedPart: number | null) => useApp.setState({ pickedPart });

/** The 3D view, bound to the app's state. */
export function SiteViewer() {
  return (
    <Viewer
      scene={useApp((state) => state.scene)}
      findings={useListedFindings()}
      selected={useApp(selectedFinding)}
      fix={useApp((state) => state.fix)}
      pickedPart={useApp((state) => state.pickedPart)}
      onSelect={onSelect}
      onPick={onPick}
      layerStyle={useLayerStyle()}
    >
      <PartCard />
    </Viewer>
  );
}
