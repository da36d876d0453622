import { type Affine, compose, transformDirection, transformPoint } from './affine.ts';
import { outerRadiusOf } from './axis.ts';
import { chordCount } from './chords.ts';
import { cylinderOf, type Shape } from './shape.ts';
import { tessellate } from './tessellate.ts';
import { DISTORTION_FRACTION, FIT_FRACTION, FIT_MAX_M } from './tolerances.ts';
import { cross, directionOf, dot, FULL_TURN_RAD, length, levelAcross, normalize, scale, type Vec3 } from './vector.ts';

const FEWEST_SIDES = 64;

/** A cylinder or box stays exact unless the transform skews it or squashes its circle: then it becomes a mesh. */
export function transformShape(shape: Shape, m: Affine): Shape {
  if (shape.type === 'mesh')
    return { type: 'mesh', triangles: shape.triangles, placement: compose(m, shape.placement) };

  const axis = directionOf(shape.from, shape.to);
  const across = shape.type === 'box' ? shape.across : levelAcross(axis);
  const x = transformDirection(m, across);
  const y = transformDirection(m, cross(axis, across));
  const z = transformDirection(m, axis);
  const scaleX = length(x);
  const scaleY = length(y);
  const squash = shape.type === 'cylinder' ? Math.abs(scaleX - scaleY) / scaleX : 0;
  const distortion = Math.max(squash, skewOf(x, y), skewOf(y, z), skewOf(z, x));
  const isDistorted = distortion > DISTORTION_FRACTION;
  if (isDistorted) {
    const reachM = outerRadiusOf(shape) * Math.max(scaleX, scaleY);
    // A map projection stretches the plan and not the heights, by far less than a fit may be out.
    if (distortion > FIT_FRACTION || distortion * reachM > FIT_MAX_M) {
      const sides = Math.max(FEWEST_SIDES, 4 * Math.ceil(chordCount(reachM, FULL_TURN_RAD) / 4));
      return { type: 'mesh', triangles: tessellate(shape, sides), placement: m };
    }
  }

  const from = transformPoint(m, shape.from);
  const to = transformPoint(m, shape.to);
  if (shape.type === 'box') {
    const [widthM, heightM] = [shape.widthM * scaleX, shape.heightM * scaleY];
    const squared = isDistorted ? normalize(cross(cross(z, x), z)) : scale(x, 1 / scaleX);
    return { type: 'box', from, to, across: squared, widthM, heightM };
  }
  return cylinderOf(from, to, shape.radiusM * scaleX, (shape.boreRadiusM ?? 0) * scaleX);
}

const skewOf = (a: Vec3, b: Vec3): number => Math.abs(dot(a, b)) / (length(a) * length(b)) || 0;
