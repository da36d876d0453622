import type { Excused, Finding, Side } from '../../api/result.ts';
import { groupBy } from '../../collections.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { typeNameOf } from '../../model/element.ts';
import { systemOf } from '../../model/layer-summary.ts';
import type { Part } from '../../model/part.ts';
import { hasOnlyNominal } from '../../model/pipe-sizes.ts';
import type { Body } from '../../network/body.ts';
import { sizeOf } from '../../network/services.ts';
import type { Setting } from '../../rules/rule.ts';
import type { Assembly } from '../../site/assemble.ts';
import { EXCUSES } from '../excuses/table.ts';
import { levelTags } from '../measure/in-plan.ts';
import type { ExcusedVerdict } from '../verdict.ts';
import { citationOf, isAdvice, type Verdict } from '../verdict.ts';
import { withIds } from './finding-ids.ts';
import { groupVerdicts } from './group-verdicts.ts';
import { relationOf } from './relation.ts';
import { labelOf } from './side-label.ts';

/** To the micron, which hides the noise of floating point and nothing else. */
export const rounded = (metres: number): number => Math.round(metres * 1e6) / 1e6 + 0;
export const roundedPoint = ([x, y, z]: Vec3): Vec3 => [rounded(x), rounded(y), rounded(z)];

/** Turns verdicts into findings: group by group, worst first, in an order that depends only on the models. */
export function describeVerdicts(verdicts: readonly Verdict[], site: Assembly): Finding[] {
  const ids = withIds(verdicts, 'F');
  return groupVerdicts([...ids.keys()], site).flatMap((group) =>
    group.map((verdict) => describe(verdict, ids.get(verdict) ?? '', ids.get(group[0]) ?? '', site)),
  );
}

/** In the order of the table of excuses, and then worst first. */
export function describeExcused(verdicts: readonly ExcusedVerdict[], site: Assembly): Excused[] {
  const byReason = groupBy(withIds(verdicts, 'E'), ([{ excuse }]) => excuse.reason);
  return EXCUSES.flatMap(({ reason }) => byReason.get(reason) ?? []).map(([verdict, id]) =>
    Object.assign(describe(verdict, id, id, site), { excuse: verdict.excuse }),
  );
}

function describe(verdict: Verdict, id: string, group: string, site: Assembly): Finding {
  const { kind, a, b, link, source, opening, actualM, extent, slope, angle, protection, protectable } = verdict;
  const runs =
    a.straight && b.straight && !a.curve && !b.curve && kind !== 'duplicate' && a !== b
      ? relationOf(a.straight, b.straight)
      : null;
  return {
    id,
    group,
    kind,
    direction: verdict.direction ?? null,
    relation: runs?.relation ?? null,
    axes: runs?.axes ?? null,
    tags: [...(verdict.tags ?? []), ...levelTags(verdict)],
    advice: isAdvice(verdict),
    required: verdict.requiredM ?? null,
    actual: actualM === null ? null : rounded(actualM),
    link: [roundedPoint(link[0]), roundedPoint(link[1])],
    extent: extent && { from: roundedPoint(extent.from), to: roundedPoint(extent.to) },
    angleDeg: runs?.angleDeg,
    slope,
    angle,
    protection,
    protectable,
    rule: verdict.citation ?? (source ? citationOf(source) : null),
    opening: opening
      ? {
          ...opening,
          centre: roundedPoint(opening.centre),
          width: rounded(opening.width),
          height: rounded(opening.height),
          thickness: rounded(opening.thickness),
        }
      : null,
    a: sideOf(a, verdict.partOfA ? [verdict.partOfA] : a.parts, link[0], verdict.settings?.[0], site),
    b: sideOf(
      b,
      verdict.withB?.length ? [b, ...verdict.withB].flatMap(({ parts }) => parts) : b.parts,
      link[1],
      verdict.settings?.[1],
      site,
    ),
  };
}

export function sideOf(
  body: Body,
  all: readonly Part[],
  point: Vec3,
  setting: Setting | null | undefined,
  site: Assembly,
): Side {
  const nearest = all.length === 1 ? all[0] : body.partNearest(point);
  const { stretches } = body;
  const stretch =
    stretches.length > 1
      ? stretches.find(({ bounds }) => point.every((value, k) => value >= bounds.min[k] && value <= bounds.max[k]))
      : undefined;
  const lying = setting ?? (stretch ?? stretches[0])?.setting ?? null;
  if (all !== body.parts) return makeSide(body, all, nearest, lying, site);
  const known = sidesOfParts.get(nearest);
  if (known?.body === body && known.side.setting === lying) return known.side;
  const side = makeSide(body, all, nearest, lying, site);
  sidesOfParts.set(nearest, { body, side });
  return side;
}

/** A run that crosses a corridor is a side of many findings at one place, and again at each later check. */
const sidesOfParts = new WeakMap<Part, { readonly body: Body; readonly side: Side }>();

function makeSide(
  body: Body,
  all: readonly Part[],
  nearest: Part,
  setting: Setting | null,
  { taxonomy }: Assembly,
): Side {
  const [ids, authoringIds, parts]: [string[], string[], number[]] = [[], [], []];
  const list = ({ element, index }: Part) => {
    ids.push(element.id);
    parts.push(index);
    if (element.authoringId) authoringIds.push(element.authoringId);
  };
  list(nearest);
  for (const part of all) if (part !== nearest) list(part);
  const { element } = nearest;
  const { straight, classification, contents } = body;
  return {
    model: nearest.model.name,
    ids,
    authoringIds,
    parts,
    kind: body.kind,
    name: element.name,
    type: typeNameOf(element),
    layer: element.layer,
    system: systemOf(element),
    category: classification.category ?? contents[0]?.classification.category ?? null,
    label: labelOf(body, nearest, taxonomy),
    diameter: nearest.diameterM && rounded(nearest.diameterM),
    ...(nearest.nominalDiameterM && { nominal: rounded(nearest.nominalDiameterM) }),
    ...(hasOnlyNominal(nearest) && { isNominal: true }),
    size: body.isService ? rounded(sizeOf(body)) || null : null,
    section: straight?.type === 'box' ? [rounded(straight.widthM), rounded(straight.heightM)] : null,
    material: element.material ?? null,
    maker: element.maker ?? null,
    setting,
    state: body.state,
  };
}
