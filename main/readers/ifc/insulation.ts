import { leastBy } from '../../../shared/collections.ts';
import { boundsOf } from '../../../shared/geometry/bounds.ts';
import { buildBvh, searchBvh } from '../../../shared/geometry/bvh.ts';
import type { Bounds } from '../../../shared/geometry/shape.ts';
import { soleStraight } from '../../../shared/geometry/shape.ts';
import { FIT_MAX_M } from '../../../shared/geometry/tolerances.ts';
import { cross, directionOf, distance, length, lerp, subtract } from '../../../shared/geometry/vector.ts';
import type { Draft } from './describe.ts';
import { holds } from './geometry/enclosure.ts';
import { alongDuct } from './pipe-shapes.ts';
import type { Relations } from './relations.ts';

const INSULATION = /insul|wrapping|isol|dämm|изоляц|保温|隔热|绝热/i;
/** No insulation is thicker. */
const THICKEST_M = 0.3;

const isFlow = ({ role }: Draft): boolean => role === 'segment' || role === 'fitting';

/** Moves each IfcCovering that wraps a pipe or fitting from `drafts` into that element. */
export function applyInsulation(drafts: Map<number, Draft>, { coveredBy }: Relations): void {
  const coverings: [number, Draft][] = [];
  drafts.forEach((element, id) => {
    if (element.className === 'IfcCovering') coverings.push([id, element]);
    else if (element.insulationM && isDrawnInsulated(element)) element.insulationM = undefined;
  });

  let findWrapped: ((covering: Draft) => Draft[]) | undefined;
  for (const [id, covering] of coverings) {
    let hosts = (coveredBy.get(id) ?? []).flatMap((host) => drafts.get(host) ?? []).filter(isFlow);
    if (!coveredBy.has(id) && covering.shapes.length > 0 && INSULATION.test(`${covering.name} ${covering.typeName}`)) {
      findWrapped ??= wrappedFinder(
        [...new Set(drafts.values())].filter((host) => isFlow(host) && host.shapes.length > 0),
      );
      hosts = findWrapped(covering);
    }
    for (const host of hosts) wrap(host, covering);
    if (covering.insulationM) covering.insulationM = undefined;
    if (hosts.length === 0) continue;
    // What could not be read stays, to be listed as unchecked.
    if (covering.unreadable) covering.shapes = [];
    else drafts.delete(id);
  }
}

/** Some exporters draw the insulation as the pipe, and state its thickness too. */
function isDrawnInsulated({ shapes, outerDiameterM, insulationM = 0 }: Draft): boolean {
  const body = soleStraight(shapes);
  return body?.type === 'cylinder' && body.radiusM + FIT_MAX_M >= (outerDiameterM ?? Infinity) / 2 + insulationM;
}

/** How far the covering stands out from a straight host whose centre line it shares; undefined if it shares none. */
function thicknessM(host: Draft, covering: Draft): number | undefined {
  const [body, drawn] = [soleStraight(host.shapes), soleStraight(covering.shapes)];
  if (!body || !drawn) return undefined;
  const cover = drawn.type === 'box' ? alongDuct(drawn, [body.from, body.to]) : drawn;
  const axis = directionOf(cover.from, cover.to);
  if ([body.from, body.to].some((end) => length(cross(axis, subtract(end, cover.from))) > 2 * FIT_MAX_M))
    return undefined;
  if (body.type === 'cylinder' && cover.type === 'cylinder') {
    return cover.radiusM - Math.max(body.radiusM, (host.outerDiameterM ?? 0) / 2);
  }
  if (body.type !== 'box' || cover.type !== 'box') return undefined;
  const [inner, outer] = [body, cover].map(({ widthM, heightM }) => [
    Math.min(widthM, heightM),
    Math.max(widthM, heightM),
  ]);
  return Math.max(outer[0] - inner[0], outer[1] - inner[1]) / 2;
}

function wrap(host: Draft, covering: Draft): void {
  const drawnM = host.role === 'segment' ? thicknessM(host, covering) : undefined;
  const thickM = covering.shapes.length === 0 ? (covering.insulationM ?? 0) : drawnM;
  if (thickM === undefined) {
    host.shapes = host.shapes.concat(covering.shapes);
    if (host.insulationM) host.insulationM = undefined;
  } else if (thickM > (host.insulationM ?? FIT_MAX_M)) host.insulationM = thickM;
}

/** Revit does not always say what an insulation covers. */
function wrappedFinder(hosts: readonly Draft[]): (covering: Draft) => Draft[] {
  const ranges = hosts.map(({ shapes }) => boundsOf(shapes));
  const bvh = buildBvh(Float64Array.from(ranges.flatMap(({ min, max }) => [...min, ...max])));
  return (covering) => {
    const range = boundsOf(covering.shapes);
    const near: number[] = [];
    searchBvh(bvh, [...range.min, ...range.max], (host) => void near.push(host));
    near.sort((a, b) => a - b);
    const cover = soleStraight(covering.shapes);
    const inside = near
      .map((host) => hosts[host])
      .filter((host) => {
        const body = host.role === 'segment' && soleStraight(host.shapes);
        if (!cover || !body || !(Math.abs(thicknessM(host, covering) ?? Infinity) < THICKEST_M)) return false;
        return holds(cover, lerp(body.from, body.to, 0.5)) || holds(body, lerp(cover.from, cover.to, 0.5));
      });
    if (inside.length > 0) return inside;
    const fits = near.filter((host) => misfitM(ranges[host], range) < THICKEST_M);
    return fits.length > 0 ? [hosts[leastBy(fits, (host) => misfitM(ranges[host], range))]] : [];
  };
}

/** A fitting's insulation has nearly its range. */
const misfitM = (a: Bounds, b: Bounds): number => Math.max(distance(a.min, b.min), distance(a.max, b.max));
