import {
  cross,
  directionOf,
  distance,
  dot,
  levelAcross,
  normalize,
  subtract,
  UP,
  type Vec3,
} from '../../shared/geometry/vector.ts';
import { facesOf } from '../layout/faces.ts';
import type { Item, Outline, Solid } from '../layout/item.ts';
import { coordinates, list, real, type StepData } from './step.ts';

interface Frame {
  readonly origin: Vec3;
  readonly x: Vec3;
  readonly z: Vec3;
}

function frameOf(solid: Solid): Frame {
  if (solid.type === 'faces') return { origin: solid.points[0], x: [1, 0, 0], z: UP };
  if (solid.type === 'bend') {
    const x = directionOf(solid.centre, solid.from);
    return { origin: solid.centre, x, z: normalize(cross(x, directionOf(solid.centre, solid.to))) };
  }
  const z = directionOf(solid.from, solid.to);
  return { origin: solid.from, x: solid.type === 'cylinder' ? levelAcross(z) : solid.across, z };
}

const turnInto = ({ x, z }: Frame, vector: Vec3): Vec3 => [dot(vector, x), dot(vector, cross(z, x)), dot(vector, z)];
const moveInto = (frame: Frame, point: Vec3): Vec3 => turnInto(frame, subtract(point, frame.origin));

const direction = (data: StepData, vector: Vec3) => data.add('IfcDirection', coordinates(vector, 6));

export function writeAxes(data: StepData, { origin, x, z }: Frame): string {
  const point = data.add('IfcCartesianPoint', coordinates(origin));
  return data.add('IfcAxis2Placement3D', point, direction(data, z), direction(data, x));
}

/** The solids are written in the frame of the first, so that like items come out as the same entities. */
export function writeBody(data: StepData, { solids, layer }: Item): { axes: string; items: string[]; type: string } {
  const frame = frameOf(solids[0]);
  const isMesh = solids.some(({ type }) => type === 'bend' || type === 'faces');
  return {
    axes: writeAxes(data, frame),
    items: solids.map((solid) => {
      const [type, ...attributes] =
        isMesh || solid.type === 'bend' || solid.type === 'faces'
          ? faceSet(data, frame, solid)
          : extrusion(data, frame, solid);
      // A solid has one colour, and its shape one layer.
      return data.addWithin(layer.name, type, ...attributes);
    }),
    type: isMesh ? 'Tessellation' : 'SweptSolid',
  };
}

function faceSet(data: StepData, frame: Frame, solid: Solid): string[] {
  const { points, indices } = facesOf(solid);
  const pointList = list(points.map((point) => coordinates(moveInto(frame, point), 4)));
  const triangles = Array.from({ length: indices.length / 3 }, (_, i) =>
    list(indices.slice(3 * i, 3 * i + 3).map((index) => index + 1)),
  );
  const coordinateList = data.add('IfcCartesianPointList3D', pointList, '$');
  return ['IfcTriangulatedFaceSet', coordinateList, '$', '$', list(triangles), '$'];
}

type Extruded = Exclude<Solid, { type: 'bend' | 'faces' }>;

function extrusion(data: StepData, frame: Frame, solid: Extruded): string[] {
  const { origin, x, z } = frameOf(solid);
  const axes = writeAxes(data, { origin: moveInto(frame, origin), x: turnInto(frame, x), z: turnInto(frame, z) });
  const depth = real(distance(solid.from, solid.to));
  return ['IfcExtrudedAreaSolid', writeProfile(data, solid), axes, direction(data, UP), depth];
}

function writeProfile(data: StepData, solid: Extruded): string {
  const profile = (type: string, ...attributes: string[]) => data.add(type, '.AREA.', '$', ...attributes);
  if (solid.type === 'box') return profile('IfcRectangleProfileDef', '$', real(solid.widthM), real(solid.heightM));
  if (solid.type === 'cylinder') {
    const { radiusM, boreRadiusM } = solid;
    return boreRadiusM
      ? profile('IfcCircleHollowProfileDef', '$', real(radiusM), real(radiusM - boreRadiusM))
      : profile('IfcCircleProfileDef', '$', real(radiusM));
  }
  const loop = (outline: Outline) =>
    data.add(
      'IfcPolyline',
      list([...outline, outline[0]].map((point) => data.add('IfcCartesianPoint', coordinates(point)))),
    );
  return solid.holes.length > 0
    ? profile('IfcArbitraryProfileDefWithVoids', loop(solid.outline), list(solid.holes.map(loop)))
    : profile('IfcArbitraryClosedProfileDef', loop(solid.outline));
}
