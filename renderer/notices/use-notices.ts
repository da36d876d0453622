import { useApp } from '../store.ts';

/** All that stands between a short list of findings and a sound design. Some of it is known before the check. */
export function useNotices() {
  const site = useApp((state) => state.site);
  const result = useApp((state) => state.result);
  const { layers = [], against = [] } = useApp((state) => state.setup.options);
  const { unchecked = [], warnings = [] } = result ?? site ?? {};
  const { pairsWithoutFigure = [], notChecked = [] } = result ?? {};
  const isRestricted = layers.length + against.length > 0;
  const count = unchecked.length + warnings.length + pairsWithoutFigure.length + Number(isRestricted);
  return { unchecked, warnings, pairsWithoutFigure, notChecked, isRestricted, count };
}
