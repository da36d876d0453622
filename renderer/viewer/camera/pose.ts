import { Vector3 } from 'three';

export const FIELD_OF_VIEW_DEG = 35;
/** Half the view's height, at one metre from the eye. */
export const HALF_VIEW = Math.tan((FIELD_OF_VIEW_DEG * Math.PI) / 360);

/** Where the camera stands, about the scene's origin. A parallel view is as large as a perspective at its target. */
export interface Pose {
  readonly target: Vector3;
  /** Of the way from the target to the eye, anticlockwise from east. */
  readonly azimuthRad: number;
  readonly elevationRad: number;
  readonly distanceM: number;
}

export type Heading = Pick<Pose, 'azimuthRad' | 'elevationRad'>;

export const HOME: Heading = { azimuthRad: -2.1, elevationRad: 0.55 };
/** North is up. */
export const PLAN: Heading = { azimuthRad: -Math.PI / 2, elevationRad: Math.PI / 2 };

/** `back` points from the target to the eye. */
export function axesOf({ azimuthRad, elevationRad }: Heading): { right: Vector3; up: Vector3; back: Vector3 } {
  const [cos, sin] = [Math.cos(azimuthRad), Math.sin(azimuthRad)];
  const right = new Vector3(-sin, cos, 0);
  const back = new Vector3(cos, sin, 0).multiplyScalar(Math.cos(elevationRad)).setZ(Math.sin(elevationRad));
  return { right, up: back.clone().cross(right), back };
}

export const eyeOf = (pose: Pose): Vector3 => axesOf(pose).back.multiplyScalar(pose.distanceM).add(pose.target);

/** Turns the camera about `pivot`, which keeps its place on the screen. */
export function orbit(pose: Pose, pivot: Vector3, azimuthByRad: number, elevationByRad: number): Pose {
  const heading: Heading = {
    azimuthRad: pose.azimuthRad + azimuthByRad,
    elevationRad: Math.min(Math.PI / 2, Math.max(-Math.PI / 2, pose.elevationRad + elevationByRad)),
  };
  const [before, after] = [axesOf(pose), axesOf(heading)];
  const offset = pose.target.clone().sub(pivot);
  const target = pivot.clone();
  for (const axis of ['right', 'up', 'back'] as const) target.addScaledVector(after[axis], offset.dot(before[axis]));
  return { ...heading, target, distanceM: pose.distanceM };
}

/** Scales the view about `pivot`, which keeps its place on the screen. Below 1 is nearer. */
export function zoom(pose: Pose, pivot: Vector3, factor: number): Pose {
  return { ...pose, target: pivot.clone().lerp(pose.target, factor), distanceM: pose.distanceM * factor };
}

/** A pose on the way, which draws back between two far places so that the eye can follow. */
export function between(from: Pose, to: Pose, fraction: number): Pose {
  const eased = fraction * fraction * (3 - 2 * fraction);
  const turnRad = to.azimuthRad - from.azimuthRad;
  const distanceM = from.distanceM * (to.distanceM / from.distanceM) ** eased;
  // The target moves as fast as the view is large, or a close view would rush past.
  const change = to.distanceM - from.distanceM;
  const moved = Math.abs(change) > 0.01 * from.distanceM ? (distanceM - from.distanceM) / change : eased;
  const liftM = Math.max(0, 0.6 * from.target.distanceTo(to.target) - Math.max(from.distanceM, to.distanceM));
  return {
    target: from.target.clone().lerp(to.target, moved),
    azimuthRad: from.azimuthRad + eased * Math.atan2(Math.sin(turnRad), Math.cos(turnRad)),
    elevationRad: from.elevationRad + eased * (to.elevationRad - from.elevationRad),
    distanceM: distanceM + liftM * Math.sin(Math.PI * moved) ** 2,
  };
}
