// Each function gives the shapes of one representation item, or null where it needs a kind of record not read here.

import { compose, IDENTITY, transformDirection, transformPoint } from '../../../../shared/geometry/affine.ts';
import type { Cylinder, Shape } from '../../../../shared/geometry/shape.ts';
import { WELD_M } from '../../../../shared/geometry/tolerances.ts';
import { transformShape } from '../../../../shared/geometry/transform-shape.ts';
import {
  add,
  addScaled,
  cross,
  directionOf,
  distance,
  dot,
  length,
  normalize,
  scale,
  subtract,
  UP,
  type Vec3,
} from '../../../../shared/geometry/vector.ts';
import { chordCount } from '../../cad/curves.ts';
import { brokenRecord } from '../unreadable.ts';
import { directrixPoints, filleted } from './curves.ts';
import { shapesOfTriangles } from './mesh-shape.ts';
import {
  anglesRad,
  axisPlacement,
  columnOf,
  direction,
  EAST,
  type Geometry,
  point,
  sizeM,
  squareTo,
} from './primitives.ts';
import { type Loops, loopsOf, type Profile, readProfile } from './profiles.ts';
import { type Station, skin } from './skin.ts';

/** An extrusion that leans less than this is square to its profile. */
const LEAN_RAD = 1e-6;

function cylinder(from: Vec3, to: Vec3, radiusM: number, boreRadiusM: number): Cylinder {
  return boreRadiusM > 0 && boreRadiusM < radiusM
    ? { type: 'cylinder', from, to, radiusM, boreRadiusM }
    : { type: 'cylinder', from, to, radiusM };
}

const chain = (path: readonly Vec3[], radiusM: number, boreRadiusM: number): Cylinder[] =>
  path.slice(1).map((to, i) => cylinder(path[i], to, radiusM, boreRadiusM));

/** A pipe is checked as a solid, so its bore need not be meshed. */
const outlines = (profile: Profile, isPipe: boolean): Loops => loopsOf(profile).slice(0, isPipe ? 1 : undefined);

export function extrusion(geometry: Geometry, id: number, isPipe: boolean): Shape[] | null {
  const { file, unitM } = geometry;
  const area = file.ref(id, 0);
  const position = file.ref(id, 1);
  const towards = file.ref(id, 2);
  const depthM = file.number(id, 3) * unitM;
  if (!(Math.abs(depthM) > 0 && Math.abs(depthM) < Infinity)) throw brokenRecord(id);
  const profile = readProfile(geometry, area);
  if (!profile) return null;
  const placement = axisPlacement(geometry, position);
  const along = direction(geometry, towards, UP);
  const by = scale(along, depthM);
  if (profile.type === 'loops' || Math.abs(along[0]) + Math.abs(along[1]) > LEAN_RAD) {
    return shapesOfTriangles(skin(loopsOf(profile), [(p) => p, (p) => add(p, by)]), isPipe, placement);
  }
  const start = columnOf(profile.frame, 3);
  const from = transformPoint(placement, start);
  const to = transformPoint(placement, add(start, by));
  if (profile.type === 'circle') return [cylinder(from, to, profile.radiusM, profile.boreRadiusM)];
  const across = columnOf(compose(placement, profile.frame), 0);
  return [{ type: 'box', from, to, across, widthM: profile.widthM, heightM: profile.heightM }];
}

/** A reducer between two circles. Other profiles may not match point for point. */
export function taperedExtrusion(geometry: Geometry, id: number, isPipe: boolean): Shape[] | null {
  const { file } = geometry;
  const [start, end] = [0, 4].map((attribute) => readProfile(geometry, file.ref(id, attribute)));
  if (start?.type !== 'circle' || end?.type !== 'circle' || (!isPipe && start.boreRadiusM + end.boreRadiusM > 0))
    return null;
  const by = scale(direction(geometry, file.ref(id, 2), UP), sizeM(geometry, id, 3));
  const radiusM = Math.max(start.radiusM, end.radiusM);
  const stations = [start, end].map((profile, step): Station => {
    const centre = addScaled(columnOf(profile.frame, 3), by, step);
    return (p) => addScaled(centre, p, profile.radiusM / radiusM);
  });
  const loops = loopsOf({ type: 'circle', frame: IDENTITY, radiusM, boreRadiusM: 0 });
  return shapesOfTriangles(skin(loops, stations), isPipe, axisPlacement(geometry, file.ref(id, 1)));
}

export function revolution(geometry: Geometry, id: number, isPipe: boolean): Shape[] | null {
  const { file } = geometry;
  const profile = readProfile(geometry, file.ref(id, 0));
  if (!profile) return null;
  const origin = point(geometry, file.ref(file.ref(id, 2), 0));
  const axis = direction(geometry, file.ref(file.ref(id, 2), 1), UP);
  const [statedRad] = anglesRad(geometry, file.number(id, 3));
  if (!(Math.abs(statedRad) > 0)) throw brokenRecord(id);
  const isRing = Math.abs(statedRad) > 2 * Math.PI - 1e-6;
  const sweepRad = isRing ? 2 * Math.PI : statedRad;

  const loops = outlines(profile, isPipe);
  const reachM = loops[0].reduce((most, p) => Math.max(most, length(cross(axis, subtract(p, origin)))), 0);
  const steps = chordCount(reachM, sweepRad);
  const stations = Array.from({ length: isRing ? steps : steps + 1 }, (_, step): Station => {
    const [cos, sin] = [Math.cos((sweepRad * step) / steps), Math.sin((sweepRad * step) / steps)];
    return (p) => {
      const centre = addScaled(origin, axis, dot(subtract(p, origin), axis));
      const radial = subtract(p, centre);
      return addScaled(addScaled(centre, radial, cos), cross(axis, radial), sin);
    };
  });
  return shapesOfTriangles(skin(loops, stations, isRing), isPipe, axisPlacement(geometry, file.ref(id, 1)));
}

export function sweptDisk(geometry: Geometry, id: number): Shape[] | null {
  const { file, unitM } = geometry;
  const path = directrixPoints(geometry, id, file.ref(id, 0));
  if (!path) return null;
  if (path.length < 2) throw brokenRecord(id);
  const filletM = file.number(id, 5) * unitM;
  return chain(filletM > 0 ? filleted(path, filletM) : path, sizeM(geometry, id, 1), file.number(id, 2) * unitM);
}

/** An IfcSurfaceCurveSweptAreaSolid or an IfcFixedReferenceSweptAreaSolid. */
export function sweptArea(geometry: Geometry, id: number, isPipe: boolean): Shape[] | null {
  const { file } = geometry;
  const profile = readProfile(geometry, file.ref(id, 0));
  const path = profile && directrixPoints(geometry, id, file.ref(id, 2));
  if (!profile || !path) return null;
  if (path.length < 2) throw brokenRecord(id);
  const placement = axisPlacement(geometry, file.ref(id, 1));
  if (profile.type === 'circle' && length(columnOf(profile.frame, 3)) <= WELD_M) {
    return chain(path, profile.radiusM, profile.boreRadiusM).map((shape) => transformShape(shape, placement));
  }

  const towardsX = profileAxis(geometry, file.ref(id, 5));
  if (!towardsX) return null;
  const isRing = path.length > 3 && distance(path[0], path[path.length - 1]) <= WELD_M;
  const legs = path.slice(1).map((to, i) => directionOf(path[i], to));
  const stations = path.slice(0, isRing ? -1 : undefined).map((centre, i): Station => {
    const leg = legs[i] ?? legs[i - 1];
    const mitre = normalize(add(leg, legs[i - 1] ?? (isRing ? legs[legs.length - 1] : leg)));
    if (!(dot(leg, mitre) > 0.01)) throw brokenRecord(file.ref(id, 2));
    const x = squareTo(leg, towardsX(leg));
    const y = cross(leg, x);
    return (p) => {
      const offset = addScaled(scale(x, p[0]), y, p[1]);
      return addScaled(add(centre, offset), leg, -dot(offset, mitre) / dot(leg, mitre));
    };
  });
  return shapesOfTriangles(skin(outlines(profile, isPipe), stations, isRing), isPipe, placement);
}

/** Where a swept profile's x axis points, given the way of the sweep: along a fixed direction or a surface's normal. */
function profileAxis(geometry: Geometry, reference: number): ((along: Vec3) => Vec3) | null {
  const { file } = geometry;
  switch (file.type(reference)) {
    case 'IFCDIRECTION': {
      const fixed = direction(geometry, reference, EAST);
      return () => fixed;
    }
    case 'IFCPLANE': {
      const normal = columnOf(axisPlacement(geometry, file.ref(reference, 0)), 2);
      return () => normal;
    }
    case 'IFCSURFACEOFLINEAREXTRUSION': {
      // Revit lays the profile's x axis square to the plane of the path, a quarter turn from what IFC says.
      if (geometry.isFromRevit) return () => UP;
      const frame = axisPlacement(geometry, file.ref(reference, 1));
      const ruling = transformDirection(frame, direction(geometry, file.ref(reference, 2), UP));
      return (along) => cross(along, ruling);
    }
    default:
      return null;
  }
}
