import type { CheckOptions } from '../../api/check-options.ts';
import { axisOf } from '../../geometry/axis.ts';
import { SAME_SURFACE_M, SLIVER_M } from '../../geometry/tolerances.ts';
import { layerNameOf, systemOf } from '../../model/layer-summary.ts';
import { isSweptBody, type Part } from '../../model/part.ts';
import { PLAN_HEIGHT_M } from '../../model/thresholds.ts';
import type { Body } from '../../network/body.ts';
import { mitreBeyondM } from '../../network/corners.ts';
import { formatMetres } from '../../report/wording.ts';
import { isRiser } from '../../site/directions.ts';
import type { Site } from '../../site/site.ts';
import { isRail } from '../../site/swept-gauge.ts';
import type { Text } from '../../text.ts';
import { listNames, plural } from '../../text.ts';
import { APART_IN_HEIGHT } from '../excuses/apart-in-height.ts';
import { EXCUSES } from '../excuses/table.ts';
import type { Judgement } from '../judge-site.ts';
import { leavesGround } from '../measure/cover.ts';
import { isBuried } from '../rulebook.ts';
import { listSizesTaken } from './sizes-taken.ts';

/** What was not asked, so that silence is not taken for a pass. */
export function listNotChecked(site: Site, options: CheckOptions, judgement: Judgement): Text[] {
  const notes = [
    ...(site.taxonomy.isUsedByRules ? listIdleChecks(site, options, judgement) : [PLAIN_SOLIDS]),
    ...listLeftOut(site, options, judgement),
    noteRoundedCorners(site),
    ...listSizesTaken(site),
  ];
  return notes.filter((note) => note !== false);
}

const PLAIN_SOLIDS: Text = {
  en: 'Tracks, buildings, containers, cover and gauge go by the usual categories, which these rules do not use. Each part was checked as a plain solid.',
  zh: '轨道、建筑、容器、覆土和限界的检查依据通用类别，本次规则未使用这些类别，各构件仅按普通实体检查。',
};

const layersOf = (parts: readonly Pick<Part, 'element'>[]): Text =>
  listNames(parts.map(({ element }) => layerNameOf(element) || (systemOf(element) ?? '')));

/** The parts that a check passes over, each sort counted and named by its layers. */
function listLeftOut(site: Site, options: CheckOptions, { unlisted }: Judgement): (Text | false)[] {
  const note = (parts: readonly Pick<Part, 'element'>[], say: (count: number, layers: Text) => Text) =>
    parts.length > 0 && say(parts.length, layersOf(parts));
  const partsOf = (isOne: (body: Body) => boolean) => site.bodies.filter(isOne).flatMap(({ parts }) => parts);
  const hasGround = !site.surroundings.ground.isEmpty;
  const deep = unlisted.get(APART_IN_HEIGHT.reason);
  const deepLayers = listNames([...(deep?.layers ?? [])]);
  const beyondList = EXCUSES.reduce(
    (sum, { reason, isListed }) => sum + (isListed ? (unlisted.get(reason)?.count ?? 0) : 0),
    0,
  );
  const [one, other] = [options.layers, options.against].map((names) =>
    names?.length ? listNames(names) : { en: 'any layer', zh: '任意图层' },
  );
  return [
    note(
      site.leftOut.map((element) => ({ element })),
      (count, layers) => ({
        en: `Left out by the user: ${plural(count, 'element')} on ${layers.en}.`,
        zh: `用户排除：${layers.zh}上的 ${count} 个构件。`,
      }),
    ),
    Boolean(options.layers?.length || options.against?.length) && {
      en: `Left out by the user: every pair but those of ${one.en} against ${other.en}. Keep-out volumes hold for the layers named.`,
      zh: `用户排除：除${one.zh}与${other.zh}之间以外的所有构件对。禁入区对所指定的图层仍然有效。`,
    },
    deep !== undefined && {
      en: `Far apart in height: ${plural(deep.count, 'pair')} on ${deepLayers.en}, near in plan but more than ${PLAN_HEIGHT_M} m above each other, had no horizontal figure applied.`,
      zh: `高差较大：${deepLayers.zh}上有 ${deep.count} 对构件平面上靠近，但高差超过 ${PLAN_HEIGHT_M} m，未按水平净距检查。`,
    },
    note(
      partsOf(({ isSliver }) => isSliver),
      (count, layers) => ({
        en: `Slivers under ${1000 * SLIVER_M} mm: ${plural(count, 'run')} on ${layers.en}, checked for hard clashes only.`,
        zh: `短于 ${1000 * SLIVER_M} mm 的碎段：${layers.zh}上的 ${count} 段，仅检查硬碰撞。`,
      }),
    ),
    note(
      partsOf((body) => hasGround && hasNoCover(body)),
      (count, layers) => ({
        en: `Buried fittings and risers: ${count} on ${layers.en} may reach the surface, so their cover was not checked.`,
        zh: `埋地管件和立管：${layers.zh}上的 ${count} 个可能伸至地面，未检查覆土深度。`,
      }),
    ),
    note(
      partsOf(({ traits }) => !traits.hasFigures),
      (count, layers) => ({
        en: `Sleepers and fastenings: ${count} on ${layers.en}, checked for hard clashes only. Distances are measured to the rails.`,
        zh: `轨枕和扣件：${layers.zh}上的 ${count} 个，仅检查硬碰撞；净距量至钢轨。`,
      }),
    ),
    note(
      site.inBasements.flatMap(({ parts }) => parts),
      (count, layers) => ({
        en: `Taken as indoor: ${plural(count, 'part')} on ${layers.en}, just below the lowest storey and beneath indoor pipes. If they are buried, set their layers so.`,
        zh: `按室内处理：${layers.zh}上的 ${count} 个构件，位于最低楼层之下不深处、室内管线下方。如为埋地管线，请为其图层指定敷设方式。`,
      }),
    ),
    beyondList > 0 && {
      en: `Excused places: ${beyondList} more clearances were excused than the list holds, and are only counted.`,
      zh: `豁免部位：另有 ${beyondList} 处被豁免的净距超出列表容量，仅计数。`,
    },
  ];
}

function noteRoundedCorners({ parts }: Site): Text | false {
  const rounded = parts
    .filter((part) => part.kind === 'pipe' && part.shapes.length > 1 && isSweptBody(part))
    .map((part) => ({ part, beyondM: mitreBeyondM(part.shapes) }))
    .filter(({ beyondM }) => beyondM > SAME_SURFACE_M);
  if (rounded.length === 0) return false;
  const layers = layersOf(rounded.map(({ part }) => part));
  const most = formatMetres(rounded.reduce((mostM, { beyondM }) => Math.max(mostM, beyondM), 0));
  return {
    en: `Sharp corners: those of ${plural(rounded.length, 'swept pipe')} on ${layers.en} were checked as rounded. A mitre would reach up to ${most} m further.`,
    zh: `尖角：${layers.zh}上 ${rounded.length} 根扫掠管线的尖角按圆角检查；若为斜接，其外角最多再伸出 ${most} m。`,
  };
}

function hasNoCover(body: Body): boolean {
  const { kind, straight, stretches } = body;
  const rises = leavesGround(body) || (straight !== null && isRiser(axisOf(straight)));
  return (kind === 'fitting' || rises) && stretches.some(isBuried);
}

/** The checks that had nothing to work on. */
function listIdleChecks(site: Site, options: CheckOptions, { judge: { cover, access } }: Judgement): (Text | false)[] {
  const { bodies, buildingOf } = site;
  const { ground } = site.surroundings;
  const bare = new Set([...cover.withoutGround].map((body) => body.curve ?? body)).size;
  const hasTrack = bodies.some(isRail);
  return [
    ground.isEmpty && {
      en: 'Cover depth: no ground or pavement was found. Pipes that are in no building or storey were taken as buried.',
      zh: '覆土深度：未找到地形或路面。不在建筑或楼层内的管线均按埋地处理。',
    },
    bare > 0 && {
      en: `Cover depth: ${bare} buried runs lie partly or wholly where no ground is modelled.`,
      zh: `覆土深度：${bare} 段埋地管线的全部或一部分上方没有地形模型。`,
    },
    !hasTrack && { en: 'Distance from tracks: no track was found.', zh: '与轨道的净距：未找到轨道。' },
    ![...buildingOf.values()].some(({ service }) => service === 'building') && {
      en: 'Distance from buildings: no building was found.',
      zh: '与建筑物的净距：未找到建筑物。',
    },
    !bodies.some(({ kind }) => kind === 'keepout') &&
      (options.gauge
        ? {
            en: 'Vehicle gauge: no pair of rails was found to sweep the outline along.',
            zh: '车辆限界：未找到可沿其扫掠限界轮廓的成对钢轨。',
          }
        : {
            en: 'Vehicle gauge: no gauge or other keep-out volume was found or given.',
            zh: '车辆限界：未找到也未指定限界或其他禁入区。',
          }),
    options.gauge !== undefined &&
      bodies.some((body) => isRail(body) && body.flat === 'unknown') && {
        en: 'Vehicle gauge: it was not swept along tracks that have no level.',
        zh: '车辆限界：没有高程的股道未扫掠限界。',
      },
    !options.access?.length && {
      en: 'Access to valves and equipment: no distance was given.',
      zh: '阀门与设备的检修空间：未指定距离。',
    },
    access.reachM > 0 &&
      !bodies.some((body) => access.distanceAround(body) > 0) && {
        en: 'Access to valves and equipment: none were found of the categories that have a distance.',
        zh: '阀门与设备的检修空间：指定了距离的类别中未找到阀门或设备。',
      },
  ];
}
