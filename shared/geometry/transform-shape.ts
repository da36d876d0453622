import { type Affine, compose, transformDirection, transformPoint } from './affine.ts';
import type { Shape } from './shape.ts';
import { tessellate } from './tessellate.ts';
import { DISTORTION_FRACTION } from './tolerances.ts';
import { cross, directionOf, dot, length, levelAcross, scale, type Vec3 } from './vector.ts';

/** A cylinder or box stays exact unless the transform skews it or squashes its circle: then it becomes a mesh. */
export function transformShape(shape: Shape, m: Affine): Shape {
  if (shape.type === 'mesh') return { ...shape, placement: compose(m, shape.placement) };

  const axis = directionOf(shape.from, shape.to);
  const across = shape.type === 'box' ? shape.across : levelAcross(axis);
  const x = transformDirection(m, across);
  const y = transformDirection(m, cross(axis, across));
  const z = transformDirection(m, axis);
  const scaleX = length(x);
  const scaleY = length(y);
  const squashed = shape.type === 'cylinder' && Math.abs(scaleX - scaleY) > DISTORTION_FRACTION * scaleX;
  if (squashed || isSkew(x, y) || isSkew(y, z) || isSkew(z, x)) {
    return { type: 'mesh', triangles: tessellate(shape, 64), placement: m };
  }

  const from = transformPoint(m, shape.from);
  const to = transformPoint(m, shape.to);
  if (shape.type === 'box') {
    const [widthM, heightM] = [shape.widthM * scaleX, shape.heightM * scaleY];
    return { type: 'box', from, to, across: scale(x, 1 / scaleX), widthM, heightM };
  }
  const radiusM = shape.radiusM * scaleX;
  return shape.boreRadiusM
    ? { type: 'cylinder', from, to, radiusM, boreRadiusM: shape.boreRadiusM * scaleX }
    : { type: 'cylinder', from, to, radiusM };
}

const isSkew = (a: Vec3, b: Vec3): boolean => Math.abs(dot(a, b)) > DISTORTION_FRACTION * length(a) * length(b);
