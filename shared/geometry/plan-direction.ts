import { axisOf, lengthOf } from './axis.ts';
import { boundsOfShape, paddedBox } from './bounds.ts';
import { searchBvh } from './bvh.ts';
import type { Bounds, Box, Shape } from './shape.ts';
import { shapesNear } from './shape-pairs.ts';
import { surfaceOf } from './surface.ts';
import { cross, length, planDirection, scale, type Vec3 } from './vector.ts';

/** The smallest circle in which the thing looks long is used: a rail needs little, a track with its sleepers more. */
const WINDOWS_M = [0.5, 1.5, 3, 6, 12];
/** Of the variances along and across. */
const LONG_RATIO = 9;

/** The way that a long thing runs near a point, as a level unit vector. Null for a compact or upright one. */
export function planDirectionAt(shapes: readonly Shape[], point: Vec3, leastWindowM = 1.5): Vec3 | null {
  if (shapes.length === 1 && shapes[0].type === 'box') return directionOfBox(shapes[0]);
  const at = { min: point, max: point };
  for (const radiusM of WINDOWS_M.filter((windowM) => windowM >= leastWindowM)) {
    const moments = new EdgeMoments(point, radiusM);
    for (const shape of shapesNear(shapes, at, radiusM, true)) {
      const surface = surfaceOf(shape);
      const { positions, indices } = surface;
      searchBvh(surface.bvh, paddedBox(at, radiusM, Infinity), (triangle) => {
        for (let i = 0; i < 3; i++)
          moments.add(positions, 3 * indices[3 * triangle + i], 3 * indices[3 * triangle + ((i + 1) % 3)]);
      });
    }
    const direction = moments.longWay();
    if (direction || shapes.every((shape) => farthestInPlan(boundsOfShape(shape), point) <= radiusM)) return direction;
  }
  return null;
}

const farthestInPlan = ({ min, max }: Bounds, point: Vec3): number =>
  Math.hypot(Math.max(point[0] - min[0], max[0] - point[0]), Math.max(point[1] - min[1], max[1] - point[1]));

function directionOfBox(box: Box): Vec3 | null {
  const axis = axisOf(box);
  const [longest, next] = [
    scale(axis, lengthOf(box)),
    scale(box.across, box.widthM),
    scale(cross(axis, box.across), box.heightM),
  ]
    .map(([x, y]): Vec3 => [x, y, 0])
    .sort((a, b) => length(b) - length(a));
  return length(longest) >= 2 * length(next) ? planDirection(longest) : null;
}

/** The spread in plan of those stretches of edges that lie within a circle. */
class EdgeMoments {
  private weight = 0;
  private x = 0;
  private y = 0;
  private xx = 0;
  private xy = 0;
  private yy = 0;

  constructor(
    private readonly centre: Vec3,
    private readonly radiusM: number,
  ) {}

  /** `from` and `to` are places in `positions`. */
  add(positions: Float64Array, from: number, to: number): void {
    const dx = positions[to] - positions[from];
    const dy = positions[to + 1] - positions[from + 1];
    const lengthM = Math.sqrt(dx * dx + dy * dy);
    if (lengthM === 0) return;
    const ux = dx / lengthM;
    const uy = dy / lengthM;
    const px = positions[from] - this.centre[0];
    const py = positions[from + 1] - this.centre[1];
    const footM = -(px * ux + py * uy);
    const asideM = px * uy - py * ux;
    const halfChordM = Math.sqrt(this.radiusM * this.radiusM - asideM * asideM);
    const startM = Math.max(0, footM - halfChordM);
    const endM = Math.min(lengthM, footM + halfChordM);
    if (!(endM > startM)) return;
    const weight = endM - startM;
    const x = px + (ux * (startM + endM)) / 2;
    const y = py + (uy * (startM + endM)) / 2;
    const own = (weight * weight) / 12;
    this.weight += weight;
    this.x += weight * x;
    this.y += weight * y;
    this.xx += weight * (x * x + own * ux * ux);
    this.xy += weight * (x * y + own * ux * uy);
    this.yy += weight * (y * y + own * uy * uy);
  }

  longWay(): Vec3 | null {
    const { weight, x, y } = this;
    const [xx, xy, yy] = [this.xx - (x * x) / weight, this.xy - (x * y) / weight, this.yy - (y * y) / weight];
    const [mean, spread] = [(xx + yy) / 2, Math.hypot((xx - yy) / 2, xy)];
    if (!(mean + spread > LONG_RATIO * (mean - spread))) return null;
    const angleRad = Math.atan2(2 * xy, xx - yy) / 2;
    return [Math.cos(angleRad), Math.sin(angleRad), 0];
  }
}
