import { cross, dot, scale, type Vec3 } from './vector.ts';

/** Twelve numbers: where the x, y and z axes go, then where the origin goes. */
export type Affine = readonly number[];

export const IDENTITY: Affine = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];

export function affineOf(x: Vec3, y: Vec3, z: Vec3, origin: Vec3): Affine {
  return [x[0], x[1], x[2], y[0], y[1], y[2], z[0], z[1], z[2], origin[0], origin[1], origin[2]];
}

export function transformDirection(m: Affine, d: Vec3): Vec3 {
  const x = d[0];
  const y = d[1];
  const z = d[2];
  return [m[0] * x + m[3] * y + m[6] * z, m[1] * x + m[4] * y + m[7] * z, m[2] * x + m[5] * y + m[8] * z];
}

export function transformPoint(m: Affine, p: Vec3): Vec3 {
  return [
    m[0] * p[0] + m[3] * p[1] + m[6] * p[2] + m[9],
    m[1] * p[0] + m[4] * p[1] + m[7] * p[2] + m[10],
    m[2] * p[0] + m[5] * p[1] + m[8] * p[2] + m[11],
  ];
}

/** Transforms a flat list of x, y, z into a new one. */
export function transformPositions(m: Affine, positions: Float64Array): Float64Array {
  const moved = new Float64Array(positions.length);
  for (let i = 0; i < positions.length; i += 3) {
    const x = positions[i];
    const y = positions[i + 1];
    const z = positions[i + 2];
    moved[i] = m[0] * x + m[3] * y + m[6] * z + m[9];
    moved[i + 1] = m[1] * x + m[4] * y + m[7] * z + m[10];
    moved[i + 2] = m[2] * x + m[5] * y + m[8] * z + m[11];
  }
  return moved;
}

/** The transform that applies `inner` first, then `outer`. */
export function compose(outer: Affine, inner: Affine): Affine {
  if (outer === IDENTITY) return inner;
  if (inner === IDENTITY) return outer;
  const result = [0, 0, 0, 0, 0, 0, 0, 0, 0, outer[9], outer[10], outer[11]];
  for (let column = 0; column < 12; column += 3) {
    for (let row = 0; row < 3; row++) {
      result[column + row] +=
        outer[row] * inner[column] + outer[row + 3] * inner[column + 1] + outer[row + 6] * inner[column + 2];
    }
  }
  return result;
}

export const shiftBy = (shift: Vec3): Affine => [1, 0, 0, 0, 1, 0, 0, 0, 1, shift[0], shift[1], shift[2]];

/** Scales, turns anticlockwise about z, then shifts. */
export function turnAndShift(turnRad: number, shift: Vec3, scaleFactor = 1): Affine {
  const cos = Math.cos(turnRad) * scaleFactor;
  const sin = Math.sin(turnRad) * scaleFactor;
  return [cos, sin, 0, -sin, cos, 0, 0, 0, scaleFactor, shift[0], shift[1], shift[2]];
}

/** The transform that stretches along x, y and z by these factors, and then applies `m`. */
export function stretchAxes(m: Affine, x: number, y: number, z: number): Affine {
  return [m[0] * x, m[1] * x, m[2] * x, m[3] * y, m[4] * y, m[5] * y, m[6] * z, m[7] * z, m[8] * z, m[9], m[10], m[11]];
}

export function invert(m: Affine): Affine {
  const x: Vec3 = [m[0], m[1], m[2]];
  const y: Vec3 = [m[3], m[4], m[5]];
  const z: Vec3 = [m[6], m[7], m[8]];
  const origin: Vec3 = [m[9], m[10], m[11]];
  const perVolume = 1 / dot(x, cross(y, z));
  const u = scale(cross(y, z), perVolume);
  const v = scale(cross(z, x), perVolume);
  const w = scale(cross(x, y), perVolume);
  return [u[0], v[0], w[0], u[1], v[1], w[1], u[2], v[2], w[2], -dot(u, origin), -dot(v, origin), -dot(w, origin)];
}
