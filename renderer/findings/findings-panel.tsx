import { describeFinding } from '../../shared/clash/wording.ts';
import { selectFinding } from '../actions.ts';
import { useText } from '../language.ts';
import { useApp } from '../store.ts';

export function FindingsPanel() {
  const t = useText();
  return useApp((state) => state.result)?.findings.map((finding) => (
    <button type="button" key={finding.id} data-testid="finding" onClick={() => selectFinding(finding.id)}>
      {t(describeFinding(finding))}
    </button>
  ));
}
