import earcut from 'earcut';
import { tessellate } from '../../shared/geometry/tessellate.ts';
import { addScaled, cross, directionOf, distance, dot, normalize, type Vec3 } from '../../shared/geometry/vector.ts';
import type { Bend, Faces, Prism, Solid } from './item.ts';

/** A multiple of four, so that a bend is as wide and as high as its pipe. */
const ROUND_SIDES = 16;
const BEND_STEP_RAD = Math.PI / 12;

/** Any solid as triangles, for a format that has no word for it. */
export function facesOf(solid: Solid): Faces {
  if (solid.type === 'faces') return solid;
  if (solid.type === 'bend') return bendFaces(solid);
  if (solid.type === 'prism') return prismFaces(solid);
  const { positions, indices } = tessellate(solid, 2 * ROUND_SIDES);
  const points = Array.from(
    { length: positions.length / 3 },
    (_, i): Vec3 => [positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]],
  );
  return { type: 'faces', points, indices: [...indices] };
}

/** The triangles between two rings of `count` points, which start at `first` and `second`. */
function band(first: number, second: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => {
    const next = (i + 1) % count;
    return [first + i, first + next, second + next, first + i, second + next, second + i];
  }).flat();
}

function bendFaces({ from, to, centre, radiusM }: Bend): Faces {
  const [start, end] = [directionOf(centre, from), directionOf(centre, to)];
  const normal = normalize(cross(start, end));
  const onward = cross(normal, start);
  const angleRad = Math.acos(dot(start, end));
  const steps = Math.max(1, Math.round(angleRad / BEND_STEP_RAD));
  const points: Vec3[] = [];
  const indices: number[] = [];
  for (let step = 0; step <= steps; step++) {
    const outward = mix(start, onward, (angleRad * step) / steps);
    const middle = addScaled(centre, outward, distance(centre, from));
    for (let side = 0; side < ROUND_SIDES; side++) {
      points.push(addScaled(middle, mix(normal, outward, (2 * Math.PI * side) / ROUND_SIDES), radiusM));
    }
    if (step > 0) indices.push(...band((step - 1) * ROUND_SIDES, step * ROUND_SIDES, ROUND_SIDES));
  }
  const last = steps * ROUND_SIDES;
  for (let i = 1; i < ROUND_SIDES - 1; i++) indices.push(0, i + 1, i, last, last + i, last + i + 1);
  return { type: 'faces', points, indices };
}

const mix = (x: Vec3, y: Vec3, angleRad: number): Vec3 =>
  addScaled(addScaled([0, 0, 0], x, Math.cos(angleRad)), y, Math.sin(angleRad));

function prismFaces({ from, to, across, outline, holes }: Prism): Faces {
  const up = cross(directionOf(from, to), across);
  const rings = [outline, ...holes.map((hole) => hole.toReversed())];
  const flat = rings.flat();
  const starts = rings.map((_, ring) => rings.slice(0, ring).flat().length);
  const cap = earcut(flat.flat(), starts.slice(1));
  return {
    type: 'faces',
    points: [from, to].flatMap((end) => flat.map(([x, y]) => addScaled(addScaled(end, across, x), up, y))),
    indices: [
      ...cap.toReversed(),
      ...cap.map((index) => index + flat.length),
      ...rings.flatMap((ring, i) => band(starts[i], starts[i] + flat.length, ring.length)),
    ],
  };
}
