import { resolve } from 'node:path';
import type { ModelSource } from '../../shared/api/check-options.ts';
import { packScene } from '../../shared/api/scene.ts';
import type { OpenModel, PartDetails, SiteView } from '../../shared/api/service.ts';
import { boundsOf } from '../../shared/geometry/bounds.ts';
import type { Model } from '../../shared/model/element.ts';
import { partKey } from '../../shared/model/part.ts';
import type { HeldSite } from './held-site.ts';

export async function open(held: HeldSite, { lookAtDisk }: { lookAtDisk: boolean }): Promise<SiteView> {
  if (lookAtDisk) held.lookAtDisk();
  const site = await held.site();
  return {
    version: await held.version(),
    models: describeModels(site.models, held.setup.sources),
    failures: (await held.reading()).failures,
    layers: site.layers,
    warnings: [...(await held.unreadWarnings()), ...site.warnings],
    unchecked: site.unchecked,
  };
}

function describeModels(models: readonly Model[], sources: readonly ModelSource[]): OpenModel[] {
  let source = -1;
  return models.map(({ name, path, format, hash, modified, attachmentPath, missingReferences = [], firstAxis }) => {
    // Opened files come in the order of the sources, each followed by its references.
    if (attachmentPath.length === 0) {
      source = sources.findIndex((given, index) => index > source && `${resolve(given.path)}#`.startsWith(`${path}#`));
    }
    return { name, path, format, hash, modified, attachmentPath, source, missingReferences, firstAxis: firstAxis ?? null };
  });
}

export async function scene(held: HeldSite): Promise<Uint8Array<ArrayBuffer>> {
  const { parts, unchecked, models } = await held.site();
  return packScene(parts, unchecked, models);
}

/** As JSON, written here so that a long list never holds up the window's process. */
export async function check(held: HeldSite): Promise<Uint8Array<ArrayBuffer>> {
  return new TextEncoder().encode(JSON.stringify(await held.result()));
}

export async function describePart(held: HeldSite, index: number): Promise<PartDetails | null> {
  const part = (await held.site()).parts[index];
  if (!part) return null;
  const { element, kind, classification, isContainer, diameterM, nominalDiameterM } = part;
  return {
    key: partKey(part),
    model: part.model.name,
    id: element.id,
    authoringId: element.authoringId ?? null,
    name: element.name,
    className: element.className,
    typeName: element.typeName ?? null,
    layer: element.layer,
    systems: element.systems?.map(({ name }) => name) ?? [],
    kind,
    classification,
    isContainer,
    diameterM,
    nominalDiameterM,
    insulationM: element.insulationM ?? null,
    material: element.material ?? null,
    maker: element.maker ?? null,
    bounds: boundsOf(part.shapes),
  };
}
