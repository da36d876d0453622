import { leastBy } from '../../collections.ts';
import { stretchOf } from '../../geometry/axis.ts';
import { boundsGap, boundsOf, boundsOfShape, centreOf } from '../../geometry/bounds.ts';
import { gapBetween, planGapBetween } from '../../geometry/gap.ts';
import type { Shape } from '../../geometry/shape.ts';
import { shapesNear } from '../../geometry/shape-pairs.ts';
import { tessellate } from '../../geometry/tessellate.ts';
import { POINT_M } from '../../geometry/tolerances.ts';
import { vertexAt } from '../../geometry/triangles.ts';
import { add, scale, subtract } from '../../geometry/vector.ts';
import { PLAN_HEIGHT_M } from '../../model/thresholds.ts';
import type { Body, Stretch } from '../../network/body.ts';
import type { Requirement } from '../../rules/figures.ts';
import type { RuleSet } from '../../rules/rule.ts';
import type { Building } from '../../site/building.ts';
import type { Span } from '../../site/spans.ts';
import { apartFrom, shortOf } from './clearance.ts';
import type { Demand } from './conflict.ts';
import { centred } from './links.ts';

const trunks = new WeakMap<Body, Stretch>();

/** For a buried line and a thing that stands on the ground, beneath which it may not pass at any angle. */
export function standingDemand(set: RuleSet, requirement: Requirement): Demand {
  const measure = (a: Stretch, standing: Stretch) => {
    const isTree = standing.body.classification.service === 'tree';
    const b = isTree ? (trunks.get(standing.body) ?? { ...standing, shapes: [trunkOf(standing.body)] }) : standing;
    if (isTree) trunks.set(standing.body, b);
    const comparison = { a, b, set, direction: 'horizontal', requirement } as const;
    const plan = planGapBetween(a.shapes, b.shapes, requirement.metres);
    if (!plan) return null;
    if (plan.distanceM > POINT_M)
      return apartFrom(
        comparison,
        set.measure === 'plan' || isTree ? plan : gapBetween(a.shapes, b.shapes, requirement.metres),
      );
    const { onA } = centred(gapBetween(a.shapes, b.shapes) ?? plan, a.shapes, b.shapes, false);
    return shortOf(comparison, 0, [onA, onA], 'stacked');
  };
  return { kind: 'horizontal', reachM: requirement.metres, inPlan: true, requirement, measure };
}

/** The same for a stretch that lies within a building's walls and under none of its parts. */
export function beneathDemand(set: RuleSet, requirement: Requirement): Demand {
  const measure = (a: Stretch, b: Stretch) => {
    const place = centreOf(a.bounds);
    return shortOf({ a, b, set, direction: 'horizontal', requirement }, 0, [place, place], 'stacked');
  };
  return { kind: 'horizontal', reachM: Number.MAX_SAFE_INTEGER, inPlan: true, requirement, measure };
}

/** Where a building has no floor, a line beneath it may be far from all its parts. Gives the nearest of each such. */
export function floorlessOver(line: Stretch, spans: readonly Span<Building>[]): { beneath: Stretch; part: Body }[] {
  const { body } = line;
  return spans.flatMap(({ start, end, value: building }) => {
    const shapes = body.straight ? [stretchOf(body.straight, start, end)] : body.shapes;
    const bounds = boundsOf(shapes);
    const low = shapesNear(building.shapes, bounds, 0, true).filter(
      (shape) => boundsOfShape(shape).min[2] <= bounds.max[2] + PLAN_HEIGHT_M,
    );
    if (planGapBetween(shapes, low, POINT_M)) return [];
    const place = centreOf(bounds);
    const isLow = (part: Body) => part.bounds.min[2] <= bounds.max[2] + PLAN_HEIGHT_M;
    const parts = building.bodies.some(isLow) ? building.bodies.filter(isLow) : building.bodies;
    return {
      beneath: { ...line, shapes, bounds },
      part: leastBy(parts, (part) => boundsGap(part.bounds, { min: place, max: place })),
    };
  });
}

/** The figure for a tree is to its centre: an upright line through the middle of its foot. */
function trunkOf({ shapes, bounds: { min, max } }: Body): Shape {
  const foot = shapes
    .map((shape) => tessellate(shape).positions)
    .flatMap((positions) => Array.from({ length: positions.length / 3 }, (_, vertex) => vertexAt(positions, vertex)))
    .filter((point) => point[2] <= min[2] + (max[2] - min[2]) / 20);
  const [x, y] = add(min, scale(foot.map((point) => subtract(point, min)).reduce(add), 1 / foot.length));
  return { type: 'cylinder', from: [x, y, min[2]], to: [x, y, max[2] + POINT_M], radiusM: 0 };
}
