import type { Finding, Side } from '../../api/result.ts';
import type { Straight } from '../../geometry/shape.ts';
import {
  addScaled,
  clamp,
  cross,
  directionOf,
  distance,
  dot,
  length,
  lerp,
  normalize,
  subtract,
  UP,
  type Vec3,
} from '../../geometry/vector.ts';
import type { Part } from '../../model/part.ts';

/** A link or a pipe that leans less than this from the vertical gives no direction in plan. */
const UPRIGHT_SINE = 0.02;

/** A run's centre line where it passes the link. */
export interface Passing {
  readonly centre: Vec3;
  readonly axis: Vec3;
  readonly sizeM: number;
}

const level = ([x, y]: Vec3): Vec3 => [x, y, 0];

/** Null for a side that is no straight run. */
export function passingOf(side: Side, linkEnd: Vec3, parts: readonly Part[]): Passing | null {
  if (side.kind !== 'pipe') return null;
  const straights = side.parts
    .flatMap((part) => parts[part].shapes)
    .filter((shape): shape is Straight => shape.type !== 'mesh');
  let nearest: Passing | null = null;
  for (const shape of straights) {
    const axis = directionOf(shape.from, shape.to);
    const alongM = clamp(dot(subtract(linkEnd, shape.from), axis), 0, distance(shape.from, shape.to));
    const centre = addScaled(shape.from, axis, alongM);
    if (nearest && distance(nearest.centre, linkEnd) <= distance(centre, linkEnd)) continue;
    const sizeM = shape.type === 'box' ? Math.max(shape.widthM, shape.heightM) : 2 * shape.radiusM;
    nearest = { centre, axis, sizeM };
  }
  return nearest;
}

/** The upright plane that holds the link: a point of it, and the level direction that runs to the right in it. */
export function sectionPlane(finding: Finding, runs: readonly (Passing | null)[]): { through: Vec3; right: Vec3 } {
  const { link, kind, a, b } = finding;
  const through = lerp(link[0], link[1], 0.5);
  const slant = level(directionOf(link[0], link[1]));
  const [run] = runs.flatMap((passing) => (passing && length(level(passing.axis)) > UPRIGHT_SINE ? [passing] : []));
  // The link between two graded pipes that cross leans a little, in a direction that tells nothing.
  const leastSlant = run ? 0.2 : UPRIGHT_SINE;
  if (length(slant) > leastSlant && distance(link[0], link[1]) > 1e-4) return { through, right: normalize(slant) };
  if (!run) return { through, right: [1, 0, 0] };
  // Along a pipe that crosses a structure, which is then seen in section; otherwise across it.
  const meetsStructure = a.kind === 'obstacle' || b.kind === 'obstacle';
  const isAlong = meetsStructure && kind !== 'cover' && finding.direction !== 'horizontal';
  const along = normalize(level(run.axis));
  return { through, right: isAlong ? along : cross(along, UP) };
}
