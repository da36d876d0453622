import type { Triangles } from '../../../../shared/geometry/shape.ts';
import { triangulateFace } from '../../../../shared/geometry/triangulate.ts';
import { cross, subtract, type Vec3 } from '../../../../shared/geometry/vector.ts';
import { MAX_SWEEP_POINTS } from '../../../limits.ts';
import { Unreadable } from '../unreadable.ts';
import type { Loops } from './profiles.ts';

/** Where a point of the profile lies at one station of a sweep. */
export type Station = (point: Vec3) => Vec3;

const twiceArea = (loop: readonly Vec3[]): number =>
  loop.reduce((sum, to, i) => (i < 2 ? 0 : sum + cross(subtract(loop[i - 1], loop[0]), subtract(to, loop[0]))[2]), 0);

/** The closed surface of a profile carried through two or more stations, facing outwards. A ring has no ends. */
export function skin(profile: Loops, stations: readonly Station[], isRing = false): Triangles {
  const loops = profile.map((loop, i) => (twiceArea(loop) > 0 === (i === 0) ? loop : loop.toReversed()));
  const points = loops.flat();
  if (points.length * stations.length > MAX_SWEEP_POINTS) {
    throw new Unreadable({ en: 'its sweep has too many points', zh: '其扫掠体的点数过多' });
  }
  const positions = new Float64Array(3 * points.length * stations.length);
  stations.forEach((station, row) => {
    for (let i = 0; i < points.length; i++) positions.set(station(points[i]), 3 * (row * points.length + i));
  });

  let count = 0;
  const rings = loops.map((loop) => loop.map(() => count++));
  const indices: number[] = [];
  for (let row = 0; row < stations.length - Number(!isRing); row++) {
    const [near, far] = [row * count, ((row + 1) % stations.length) * count];
    for (const ring of rings) {
      ring.forEach((a, i) => {
        const b = ring[(i + 1) % ring.length];
        indices.push(near + a, near + b, far + b, near + a, far + b, far + a);
      });
    }
  }
  if (!isRing) {
    const cap = triangulateFace(points.flat(), rings[0], rings.slice(1));
    const last = (stations.length - 1) * count;
    for (let i = 0; i < cap.length; i += 3) {
      indices.push(cap[i], cap[i + 2], cap[i + 1], last + cap[i], last + cap[i + 1], last + cap[i + 2]);
    }
  }
  return { positions, indices: new Uint32Array(volumeSign(positions, indices) < 0 ? indices.reverse() : indices) };
}

function volumeSign(positions: Float64Array, indices: readonly number[]): number {
  const at = (corner: number, k: number) => positions[3 * indices[corner] + k] - positions[k];
  let volume = 0;
  for (let i = 0; i < indices.length; i += 3) {
    for (let k = 0; k < 3; k++) {
      const u = (k + 1) % 3;
      const v = (k + 2) % 3;
      volume += at(i, k) * (at(i + 1, u) * at(i + 2, v) - at(i + 1, v) * at(i + 2, u));
    }
  }
  return Math.sign(volume);
}
