import { existsSync } from 'node:fs';

/** Splits `site.dgn#Model name`. A file whose own path looks like that is left whole. */
export function splitModelPath(given: string): { path: string; modelName?: string } {
  const [, path, modelName] = /^(.*\.(?:dgn|cel|dgnlib))#(.*)$/is.exec(given) ?? [];
  if (!path || existsSync(given)) return { path: given };
  return modelName ? { path, modelName } : { path };
}
