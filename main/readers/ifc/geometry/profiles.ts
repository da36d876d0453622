import { type Affine, IDENTITY, transformPoint } from '../../../../shared/geometry/affine.ts';
import { WELD_M } from '../../../../shared/geometry/tolerances.ts';
import { distance, type Vec3 } from '../../../../shared/geometry/vector.ts';
import { arcPoints, withoutRepeats } from '../../cad/curves.ts';
import { brokenRecord, deeper } from '../unreadable.ts';
import { curvePoints } from './curves.ts';
import { axisPlacement, type Geometry, sizeM, transformation } from './primitives.ts';

/** Closed outlines in the xy plane, with no point repeated: the outer one, then the holes. */
export type Loops = readonly (readonly Vec3[])[];

/** A section, which `frame` places in the xy plane. */
export type Profile = { readonly frame: Affine } & (
  | { readonly type: 'circle'; readonly radiusM: number; readonly boreRadiusM: number }
  | { readonly type: 'rectangle'; readonly widthM: number; readonly heightM: number }
  | { readonly type: 'loops'; readonly loops: Loops }
);

/** Null for a kind that is not read here. */
export function readProfile(geometry: Geometry, id: number, depth = 0): Profile | null {
  const { file, unitM } = geometry;
  const type = file.type(id);
  switch (type) {
    case '':
      throw brokenRecord(id);
    case 'IFCCIRCLEPROFILEDEF':
    case 'IFCCIRCLEHOLLOWPROFILEDEF': {
      const position = file.ref(id, 2);
      const radiusM = sizeM(geometry, id, 3);
      const wallM = file.number(id, 4) * unitM;
      const boreRadiusM = wallM > 0 && wallM < radiusM ? radiusM - wallM : 0;
      return { type: 'circle', frame: axisPlacement(geometry, position), radiusM, boreRadiusM };
    }
    case 'IFCRECTANGLEPROFILEDEF':
    case 'IFCRECTANGLEHOLLOWPROFILEDEF': {
      const frame = axisPlacement(geometry, file.ref(id, 2));
      const [widthM, heightM] = [sizeM(geometry, id, 3), sizeM(geometry, id, 4)];
      const wallsM = 2 * file.number(id, 5) * unitM;
      if (file.number(id, 7) > 0) return null;
      if (!(wallsM > 0 && wallsM < Math.min(widthM, heightM))) return { type: 'rectangle', frame, widthM, heightM };
      return {
        type: 'loops',
        frame,
        loops: [rectangle(widthM, heightM), rectangle(widthM - wallsM, heightM - wallsM)],
      };
    }
    case 'IFCARBITRARYCLOSEDPROFILEDEF':
    case 'IFCARBITRARYPROFILEDEFWITHVOIDS':
      return arbitraryProfile(geometry, [file.ref(id, 2), ...file.refs(id, 3)]);
    case 'IFCDERIVEDPROFILEDEF': {
      const parent = readProfile(geometry, file.ref(id, 2), deeper(depth));
      return parent && { type: 'loops', frame: transformation(geometry, file.ref(id, 3)), loops: loopsOf(parent) };
    }
    default:
      return null;
  }
}

function arbitraryProfile(geometry: Geometry, curves: readonly number[]): Profile | null {
  const { file } = geometry;
  if (curves.length === 1 && file.type(curves[0]) === 'IFCCIRCLE') {
    const frame = axisPlacement(geometry, file.ref(curves[0], 0));
    return { type: 'circle', frame, radiusM: sizeM(geometry, curves[0], 1), boreRadiusM: 0 };
  }
  const loops: Vec3[][] = [];
  for (const curve of curves) {
    const points = curvePoints(geometry, curve);
    if (!points) return null;
    const loop = withoutRepeats(points);
    if (loop.length > 1 && distance(loop[0], loop[loop.length - 1]) <= WELD_M) loop.pop();
    if (loop.length >= 3) loops.push(loop);
    else if (loops.length === 0) throw brokenRecord(curve);
  }
  return { type: 'loops', frame: IDENTITY, loops };
}

const rectangle = (widthM: number, heightM: number): Vec3[] => [
  [-widthM / 2, -heightM / 2, 0],
  [widthM / 2, -heightM / 2, 0],
  [widthM / 2, heightM / 2, 0],
  [-widthM / 2, heightM / 2, 0],
];

const circle = (radiusM: number): Vec3[] =>
  arcPoints({ centre: [0, 0, 0], u: [radiusM, 0, 0], v: [0, radiusM, 0], startRad: 0, sweepRad: 2 * Math.PI }).slice(1);

/** The profile's outlines, placed. */
export function loopsOf(profile: Profile): Loops {
  const loops =
    profile.type === 'loops'
      ? profile.loops
      : profile.type === 'rectangle'
        ? [rectangle(profile.widthM, profile.heightM)]
        : [profile.radiusM, profile.boreRadiusM].filter((radiusM) => radiusM > 0).map(circle);
  return loops.map((loop) => loop.map((vertex) => transformPoint(profile.frame, vertex)));
}
