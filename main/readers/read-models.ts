import { availableParallelism } from 'node:os';
import type { ModelSource, OnProgress } from '../../shared/api/check-options.ts';
import type { Model } from '../../shared/model/element.ts';
import { readModelFile } from './read-file.ts';

export interface ReadOptions {
  readonly jobs?: number;
  readonly onProgress?: OnProgress;
}

/** Reads the files as one site. Each opened model is followed by its references. */
export async function readModels(sources: readonly ModelSource[], options: ReadOptions = {}): Promise<Model[]> {
  const { jobs = availableParallelism(), onProgress } = options;
  const models: Model[] = [];
  for (const [index, source] of sources.entries()) {
    const onFraction = (fraction: number) =>
      onProgress?.({ stage: 'reading', subject: source.path, fraction: (index + fraction) / sources.length });
    onFraction(0);
    models.push(await readModelFile({ ...source, jobs, onFraction }));
  }
  return models;
}
