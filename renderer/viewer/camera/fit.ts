import { Vector3 } from 'three';
import { BOX_STRIDE } from '../../../shared/geometry/bvh.ts';
import { axesOf, HALF_VIEW, type Heading, type Pose } from './pose.ts';

const MARGIN = 1.12;
const LEAST_DISTANCE_M = 2;
/** A few parts that lie this many times further out than the rest are strays, and would shrink the site to a dot. */
const STRAY_FACTOR = 30;

/** The pose from which the chosen boxes of a flat list just fill the view. */
export function fitBoxes(
  boxes: ArrayLike<number>,
  chosen: readonly number[],
  heading: Heading,
  { width, height, isParallel }: { width: number; height: number; isParallel: boolean },
): Pose {
  const { right, up, back } = axesOf(heading);
  const kept = withoutStrays(boxes, chosen);
  const reach = (x: number, y: number, z: number) => {
    let most = -Infinity;
    for (const box of kept) {
      const at = BOX_STRIDE * box;
      const value = x * boxes[at + (x > 0 ? 3 : 0)] + y * boxes[at + (y > 0 ? 4 : 1)] + z * boxes[at + (z > 0 ? 5 : 2)];
      if (value > most) most = value;
    }
    return most;
  };
  const reachAlong = (direction: Vector3) => reach(direction.x, direction.y, direction.z);
  const middleDepthM = (reachAlong(back) - reachAlong(back.clone().negate())) / 2;

  // Slides the two sides of the view inwards until each touches a box: the eye is where they then meet.
  const fitAlong = (axis: Vector3, halfView: number) => {
    const lean = back.clone().multiplyScalar(isParallel ? 0 : halfView);
    const [high, low] = [reachAlong(lean.clone().add(axis)), reachAlong(lean.sub(axis))];
    return { middleM: (high - low) / 2, distanceM: (high + low) / 2 / halfView - (isParallel ? 0 : middleDepthM) };
  };
  const across = fitAlong(right, (HALF_VIEW * width) / height / MARGIN);
  const upwards = fitAlong(up, HALF_VIEW / MARGIN);
  const target = new Vector3()
    .addScaledVector(right, across.middleM)
    .addScaledVector(up, upwards.middleM)
    .addScaledVector(back, middleDepthM);
  const { azimuthRad, elevationRad } = heading;
  const distanceM = Math.max(LEAST_DISTANCE_M, across.distanceM, upwards.distanceM);
  return { azimuthRad, elevationRad, target, distanceM };
}

/** The scene's origin is the median of its parts, so distance from it tells a stray. */
function withoutStrays(boxes: ArrayLike<number>, chosen: readonly number[]): readonly number[] {
  const outM = (box: number) => Math.hypot(boxes[BOX_STRIDE * box], boxes[BOX_STRIDE * box + 1]);
  const distances = Float64Array.from(chosen, outM);
  const usualM = distances.toSorted()[Math.floor(0.9 * chosen.length)];
  return chosen.filter((_, i) => distances[i] <= STRAY_FACTOR * Math.max(usualM, 30));
}
