import { EVERY_TRIANGLE, findNearby } from '../voxel/find-nearby.ts';
import type { Nearby } from '../voxel/nearby.ts';
import { BOUND, nearestAllowed, PLANE_STRIDE, ROUNDING_M, SAFE_BOUND } from './planes.ts';

/** A point has no side once it lies on a surface, so the smallest probe is this ball. */
export const MIN_RADIUS_M = 2e-5;
/** How far the ball may sink into a surface: above the unevenness that float32 gives a flat mesh. */
const SKIN_M = 1e-5;
/** A surface this near turns a step aside. One further off only shortens it, so that the ball meets it head on. */
const STEERING_M = 1e-3;
const MIN_REACH_M = 2e-4;
const SETTLED_M = 1e-6;
/** After a whole step as short as this, another would change nothing that can be felt. */
const LANDED_M = 2e-5;

const MOST_PLANES = 16;
/** A floor and the walls of a corner hide their own seams, even where the step does not press on them. */
const NEAREST_PLANES = 4;
/** A longer reach that finds more triangles than this costs more than several short ones. */
const CROWD = 400;
const MOST_SEARCHES = 96;
const STEPS_PER_SEARCH = 4;

/** How a step ended. */
const [ARRIVED, SLID, STOPPED_SHORT, OUT_OF_REACH] = [0, 1, 2, 3];

enum Wanted {
  anyInTheWay,
  nearestInTheWay,
  nearest,
}

/**
 * A ball that follows a goal and slides on triangles. Each nearby triangle lies wholly behind the plane through its
 * nearest point, so a step that keeps a radius from those planes crosses nothing, however long it is and however thin
 * the wall. A triangle behind another's plane needs none of its own, which is why flat seams cannot be felt.
 * Every step comes nearer the goal, so the ball cannot shake. Coordinates are the octree's. Nothing here allocates.
 */
export class ProxyBall {
  /** x, y, z; and the radius of the current search. */
  readonly position = new Float64Array(4);
  readonly goal = new Float64Array(3);
  radiusM = MIN_RADIUS_M;
  /** How far the next move may go. It bounds the work of a tick. */
  allowedM = Infinity;
  /** How far the last move went. */
  travelledM = 0;
  /** The triangles that hold it back, the one that it presses hardest first. */
  readonly touched = new Uint32Array(MOST_PLANES);
  touchedCount = 0;

  private readonly planes = new Float64Array(PLANE_STRIDE * MOST_PLANES);
  private readonly planeTriangles = new Uint32Array(MOST_PLANES);
  private planeCount = 0;
  private readonly farBound = Float64Array.of(-STEERING_M);
  private readonly wish = new Float64Array(3);
  private readonly step = new Float64Array(3);
  private readonly taken = new Float64Array(3);
  /** The share of `step` that is safe and within reach. */
  private share = 0.5;
  /** What is left of the last search's reach. */
  private leftM = 0.5;
  /** The triangles that no plane accounts for are kept at the front of the list. */
  private openCount = 0;

  move(nearby: Nearby): void {
    const { position, goal } = this;
    let reachM = Infinity;
    this.travelledM = 0;
    for (let searches = 0; searches < MOST_SEARCHES; searches++) {
      const toGoalM = Math.sqrt(
        (goal[0] - position[0]) ** 2 + (goal[1] - position[1]) ** 2 + (goal[2] - position[2]) ** 2,
      );
      reachM = Math.max(MIN_REACH_M, Math.min(reachM, toGoalM + SETTLED_M, this.allowedM - this.travelledM));
      position[3] = this.radiusM + reachM;
      if (!findNearby(nearby, position, reachM > MIN_REACH_M ? CROWD : EVERY_TRIANGLE)) {
        reachM /= 3;
        continue;
      }
      this.leftM = reachM;
      let outcome = this.advance(nearby);
      for (let steps = 1; steps < STEPS_PER_SEARCH && outcome !== ARRIVED && outcome !== OUT_OF_REACH; steps++) {
        outcome = this.advance(nearby);
      }
      this.travelledM += reachM - this.leftM;
      if (outcome === ARRIVED || outcome === SLID || this.travelledM > this.allowedM - SETTLED_M) return;
      if (outcome === OUT_OF_REACH && nearby.count < CROWD / 2) reachM *= 2;
    }
  }

  private advance(nearby: Nearby): number {
    const { position, goal, wish, step, taken } = this;
    for (let k = 0; k < 3; k++) wish[k] = goal[k] - position[k];
    this.planeCount = 0;
    this.openCount = nearby.count;
    this.solve();
    for (let next = this.nextPlane(nearby); next >= 0; next = this.nextPlane(nearby)) {
      if (this.planeCount === MOST_PLANES) {
        this.shortenFor(nearby);
        break;
      }
      this.addPlane(nearby, next);
      nearby.swap(next, --this.openCount);
      this.solve();
    }

    const lengthM = Math.sqrt(step[0] * step[0] + step[1] * step[1] + step[2] * step[2]);
    const movedM = lengthM * this.share;
    for (let k = 0; k < 3; k++) {
      taken[k] = step[k] * this.share;
      position[k] += taken[k];
    }
    nearby.follow(taken);
    this.leftM -= movedM;
    this.listTouched();
    if (this.share < 1 && this.leftM < SETTLED_M) return OUT_OF_REACH;
    if (movedM < (this.share < 1 ? SETTLED_M : LANDED_M)) return ARRIVED;
    if (this.share < 1) return STOPPED_SHORT;
    return this.touchedCount === 0 ? ARRIVED : SLID;
  }

  /** The triangle to take a plane from next, or -1 once the step clears them all. */
  private nextPlane(nearby: Nearby): number {
    if (this.planeCount >= NEAREST_PLANES) return this.findOpen(nearby, Wanted.nearestInTheWay);
    return this.findOpen(nearby, Wanted.anyInTheWay) < 0 ? -1 : this.findOpen(nearby, Wanted.nearest);
  }

  /**
   * A triangle that lies behind no plane, or -1. Most are ruled out by their screens, and the rest are measured. It
   * starts at the list's end, where the last step has left its contacts.
   */
  private findOpen(nearby: Nearby, wanted: Wanted): number {
    const { offsets, isExact } = nearby;
    const { radiusM, share, step } = this;
    const x = share * step[0];
    const y = share * step[1];
    const z = share * step[2];
    let found = -1;
    let boundM = wanted === Wanted.nearest ? Infinity : radiusM + Math.sqrt(x * x + y * y + z * z);
    for (let i = this.openCount - 1; i >= 0; i--) {
      const at = 4 * i;
      const distanceM = offsets[at + 3];
      if (distanceM >= boundM) continue;
      // A screen that the ball has crossed proves nothing.
      if (wanted !== Wanted.nearest && (distanceM >= radiusM || isExact[i] === 1)) {
        const gainM = offsets[at] * x + offsets[at + 1] * y + offsets[at + 2] * z;
        if (gainM >= Math.min(0, radiusM - distanceM) - ROUNDING_M) continue;
      }
      if (isExact[i] === 0) nearby.measure(i++, this.position);
      else if (this.isCovered(nearby, i)) {
        nearby.swap(i, --this.openCount);
        if (found === this.openCount) found = i;
      } else if (wanted === Wanted.anyInTheWay) return i;
      else {
        found = i;
        boundM = distanceM;
      }
    }
    return found;
  }

  private addPlane({ offsets, triangles }: Nearby, index: number): void {
    const at = PLANE_STRIDE * this.planeCount;
    const sunkM = this.radiusM - offsets[4 * index + 3];
    for (let k = 0; k < 3; k++) this.planes[at + k] = offsets[4 * index + k];
    // The nearest plane also lifts the ball out of its skin. More of them might ask for what no step can give.
    this.planes[at + BOUND] = Math.min(sunkM, this.planeCount === 0 && sunkM < 2 * SKIN_M ? SKIN_M : 0);
    this.planes[at + SAFE_BOUND] = Math.min(-ROUNDING_M, sunkM - SKIN_M);
    this.planeTriangles[this.planeCount++] = triangles[index];
  }

  /** Whether the triangle lies behind one of the planes. */
  private isCovered({ octree: { corners }, triangles }: Nearby, index: number): boolean {
    const { planes, position } = this;
    const at = 9 * triangles[index];
    for (let plane = 0; plane < PLANE_STRIDE * this.planeCount; plane += PLANE_STRIDE) {
      const x = planes[plane];
      const y = planes[plane + 1];
      const z = planes[plane + 2];
      const centre = x * position[0] + y * position[1] + z * position[2];
      const limit = centre + Math.min(0, planes[plane + BOUND]) - this.radiusM + SKIN_M;
      if (x * corners[at] + y * corners[at + 1] + z * corners[at + 2] > limit) continue;
      if (x * corners[at + 3] + y * corners[at + 4] + z * corners[at + 5] > limit) continue;
      if (x * corners[at + 6] + y * corners[at + 7] + z * corners[at + 8] <= limit) return true;
    }
    return false;
  }

  private solve(): void {
    const { planes, step } = this;
    nearestAllowed(planes, this.planeCount, this.farBound, this.wish, step);
    const lengthM = Math.sqrt(step[0] * step[0] + step[1] * step[1] + step[2] * step[2]);
    let share = lengthM > this.leftM ? Math.max(0, this.leftM) / lengthM : 1;
    for (let at = 0; at < PLANE_STRIDE * this.planeCount; at += PLANE_STRIDE) {
      const gainM = planes[at] * step[0] + planes[at + 1] * step[1] + planes[at + 2] * step[2];
      const leastM = planes[at + (planes[at + BOUND] < -STEERING_M ? BOUND : SAFE_BOUND)];
      if (gainM * share < leastM) share = leastM / gainM;
    }
    this.share = share;
  }

  /** With no room for another plane, stops short of the remaining triangles. */
  private shortenFor(nearby: Nearby): void {
    const { step } = this;
    const { offsets } = nearby;
    for (let i = 0, at = 0; i < this.openCount; i++, at += 4) {
      if (this.isCovered(nearby, i)) continue;
      nearby.measure(i, this.position);
      const gainM = offsets[at] * step[0] + offsets[at + 1] * step[1] + offsets[at + 2] * step[2];
      const leastM = Math.min(-ROUNDING_M, this.radiusM - offsets[at + 3]);
      if (gainM * this.share < leastM) this.share = leastM / gainM;
    }
  }

  private listTouched(): void {
    const { planes, step, wish, touched } = this;
    let hardestM = 0;
    this.touchedCount = 0;
    if (step[0] === wish[0] && step[1] === wish[1] && step[2] === wish[2]) return;
    for (let plane = 0, at = 0; plane < this.planeCount; plane++, at += PLANE_STRIDE) {
      const clearM = planes[at] * step[0] + planes[at + 1] * step[1] + planes[at + 2] * step[2] - planes[at + BOUND];
      if (Math.abs(clearM) > SETTLED_M) continue;
      const pressM = -(planes[at] * wish[0] + planes[at + 1] * wish[1] + planes[at + 2] * wish[2]);
      const isHardest = this.touchedCount === 0 || pressM > hardestM;
      touched[this.touchedCount++] = isHardest ? touched[0] : this.planeTriangles[plane];
      if (!isHardest) continue;
      touched[0] = this.planeTriangles[plane];
      hardestM = pressM;
    }
  }
}
