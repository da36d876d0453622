import { Line3, Vector3 } from 'three';
import type { Finding, Side } from '../../shared/api/result.ts';
import { subtract } from '../../shared/geometry/vector.ts';
import type { SceneIndex } from './scene-index.ts';

const LEAST_REACH_M = 0.45;
/** A slab or a long wall is no measure of how much to show. */
const LARGEST_SECTION_M = 1.5;

interface FocusSide {
  /** The direction of its straight piece at the link, if it has one. */
  readonly axis: Vector3 | null;
  readonly sectionM: number;
  /** Where its name may point: places on it, clear of the link. */
  anchors(reachM: number): Vector3[];
}

/** The selected finding as the view needs it, about the scene's origin. */
export interface Focus {
  readonly finding: Finding;
  readonly link: readonly [Vector3, Vector3];
  readonly centre: Vector3;
  /** Half the height of the view that shows it well. */
  readonly reachM: number;
  readonly isOverlap: boolean;
  readonly sides: Readonly<Record<'a' | 'b', FocusSide>>;
  sideOf(part: number): 'a' | 'b' | undefined;
}

export function focusOn(finding: Finding, index: SceneIndex): Focus {
  const [from, to] = finding.link.map((point) => new Vector3(...subtract(point, index.scene.origin)));
  const sides = { a: describeSide(finding.a, from, index), b: describeSide(finding.b, to, index) };
  const names = new Map<number, 'a' | 'b'>();
  for (const name of ['b', 'a'] as const) for (const part of finding[name].parts) names.set(part, name);
  const spanM = from.distanceTo(to) + sides.a.sectionM + sides.b.sectionM;
  return {
    finding,
    link: [from, to],
    centre: from.clone().lerp(to, 0.5),
    reachM: Math.max(LEAST_REACH_M + 1.15 * spanM, 1.1 * (finding.required ?? 0)),
    isOverlap: (finding.actual ?? -1) < 0,
    sides,
    sideOf: (part) => names.get(part),
  };
}

function describeSide(side: Side, linkEnd: Vector3, index: SceneIndex): FocusSide {
  const sectionM = Math.min(LARGEST_SECTION_M, side.diameter ?? Math.max(...(side.section ?? [0.3])));
  const pieces = (side.kind === 'pipe' ? index.shapesOf(side.parts) : [])
    .filter((shape) => shape < index.firstOf.mesh)
    .map((shape) => index.straight(shape))
    .map(({ from, to }) => new Line3(new Vector3(...from), new Vector3(...to)));
  const nearestTo = (point: Vector3) =>
    pieces
      .map((line) => ({ line, point: line.closestPointToPoint(point, true, new Vector3()) }))
      .reduce((a, b) => (b.point.distanceTo(point) < a.point.distanceTo(point) ? b : a));
  if (pieces.length === 0) return { axis: null, sectionM, anchors: () => [linkEnd] };

  const { line, point } = nearestTo(linkEnd);
  const axis = line.delta(new Vector3()).normalize();
  const anchors = (reachM: number) =>
    [-0.65, 0.65].map((share) => nearestTo(point.clone().addScaledVector(axis, share * reachM)).point);
  return { axis, sectionM, anchors };
}
