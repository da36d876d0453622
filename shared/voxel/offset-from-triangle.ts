/**
 * Writes four numbers to `out` at `outAt`: the unit vector from the triangle's nearest point towards `point`, and the
 * distance. The triangle's nine coordinates start at `at`. Numbers pass in arrays, where they need no allocation.
 */
export function offsetFromTriangle(
  corners: Float64Array,
  at: number,
  point: Float64Array,
  out: Float64Array,
  outAt: number,
): void {
  const ux = corners[at + 3] - corners[at];
  const uy = corners[at + 4] - corners[at + 1];
  const uz = corners[at + 5] - corners[at + 2];
  const vx = corners[at + 6] - corners[at];
  const vy = corners[at + 7] - corners[at + 1];
  const vz = corners[at + 8] - corners[at + 2];
  const px = point[0] - corners[at];
  const py = point[1] - corners[at + 1];
  const pz = point[2] - corners[at + 2];
  const nx = uy * vz - uz * vy;
  const ny = uz * vx - ux * vz;
  const nz = ux * vy - uy * vx;
  const areaSq = nx * nx + ny * ny + nz * nz;

  // Barycentric weights, times `areaSq`. Cross products keep their precision on a pipe's long slivers.
  const wx = py * nz - pz * ny;
  const wy = pz * nx - px * nz;
  const wz = px * ny - py * nx;
  const weightB = -(vx * wx + vy * wy + vz * wz);
  const weightC = ux * wx + uy * wy + uz * wz;
  const weightA = areaSq - weightB - weightC;
  if (weightA > 0 && weightB > 0 && weightC > 0) {
    const height = px * nx + py * ny + pz * nz;
    const inverse = (height < 0 ? -1 : 1) / Math.sqrt(areaSq);
    out[outAt] = nx * inverse;
    out[outAt + 1] = ny * inverse;
    out[outAt + 2] = nz * inverse;
    out[outAt + 3] = height * inverse;
    return;
  }

  // Only an edge that the point lies beyond can be nearest. A triangle without area tries them all.
  let leastSq = Infinity;
  for (let edge = 0; edge < 3; edge++) {
    if ((edge === 0 ? weightC : edge === 1 ? weightA : weightB) > 0) continue;
    const from = at + 3 * edge;
    const to = edge === 2 ? at : from + 3;
    const ex = corners[to] - corners[from];
    const ey = corners[to + 1] - corners[from + 1];
    const ez = corners[to + 2] - corners[from + 2];
    let x = point[0] - corners[from];
    let y = point[1] - corners[from + 1];
    let z = point[2] - corners[from + 2];
    const along = x * ex + y * ey + z * ez;
    const lengthSq = ex * ex + ey * ey + ez * ez;
    const fraction = along <= 0 ? 0 : along >= lengthSq ? 1 : along / lengthSq;
    x -= fraction * ex;
    y -= fraction * ey;
    z -= fraction * ez;
    const distanceSq = x * x + y * y + z * z;
    if (distanceSq >= leastSq) continue;
    leastSq = distanceSq;
    out[outAt] = x;
    out[outAt + 1] = y;
    out[outAt + 2] = z;
  }
  const distance = Math.sqrt(leastSq);
  const inverse = distance > 0 ? 1 / distance : 0;
  for (let k = 0; k < 3; k++) out[outAt + k] *= inverse;
  out[outAt + 3] = distance;
}
