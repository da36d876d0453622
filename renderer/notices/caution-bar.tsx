import { IconAlertTriangle, IconChevronRight } from '@tabler/icons-react';
import { showPanel } from '../actions.ts';
import { useText } from '../language.ts';
import { counted } from '../shell/format.ts';
import { useApp } from '../store.ts';
import classes from './notices.module.css';
import { useNotices } from './use-notices.ts';

/** Stands above the findings, so that what was not checked is never read as a pass. */
export function CautionBar() {
  const t = useText();
  const { unchecked, warnings, pairsWithoutFigure: pairs, isRestricted } = useNotices();
  const unread = useApp(({ site }) =>
    site ? site.failures.length + site.models.flatMap((model) => model.missingReferences).length : 0,
  );
  const phrases = [
    unread && { en: `${counted(unread, 'model')} not read`, zh: `${unread} 个模型未读取` },
    isRestricted && { en: 'Only some layers were checked', zh: '仅检查了部分图层' },
    unchecked.length && {
      en: `${counted(unchecked.length, 'part')} unchecked`,
      zh: `${unchecked.length} 个构件未检查`,
    },
    warnings.length && { en: counted(warnings.length, 'warning'), zh: `${warnings.length} 条警告` },
    pairs.length && { en: `${counted(pairs.length, 'pair')} with no figure`, zh: `${pairs.length} 对类别无净距规定` },
  ].flatMap((phrase) => (phrase ? t(phrase) : []));
  if (phrases.length === 0) return null;
  return (
    <button type="button" className={classes.caution} onClick={() => showPanel('notices')}>
      <IconAlertTriangle size={16} />
      <span>{phrases.join(' · ')}</span>
      <IconChevronRight size={14} />
    </button>
  );
}
