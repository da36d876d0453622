/** Five numbers a plane. A step `x` is allowed where normal · x ≥ BOUND, and is safe where normal · x ≥ SAFE_BOUND. */
export const PLANE_STRIDE = 5;
export const BOUND = 3;
export const SAFE_BOUND = 4;

/** Less than this is rounding. */
export const ROUNDING_M = 1e-11;
/** The squared sine of the angle under which two planes have no line in common that can be trusted. */
const PARALLEL = 1e-13;

/**
 * Writes to `step` the allowed point nearest `wish`: free, on one plane, along the crease of two, or in the corner of
 * three. Each plane that the best point so far breaks must hold the new best point (Seidel's method).
 * Planes whose bound is below `farBound[0]` are too far to steer by, and are left out.
 */
export function nearestAllowed(
  planes: Float64Array,
  count: number,
  farBound: Float64Array,
  wish: Float64Array,
  step: Float64Array,
): void {
  for (let k = 0; k < 3; k++) step[k] = wish[k];
  for (let i = 0; i < count * PLANE_STRIDE; i += PLANE_STRIDE) {
    if (planes[i + BOUND] < farBound[0] || !breaks(planes, i, step)) continue;
    const lift = planes[i + BOUND] - (planes[i] * wish[0] + planes[i + 1] * wish[1] + planes[i + 2] * wish[2]);
    for (let k = 0; k < 3; k++) step[k] = wish[k] + lift * planes[i + k];
    for (let j = 0; j < i; j += PLANE_STRIDE) {
      if (planes[j + BOUND] >= farBound[0] && breaks(planes, j, step)) onCrease(planes, i, j, farBound, wish, step);
    }
  }
}

const breaks = (planes: Float64Array, at: number, step: Float64Array): boolean =>
  planes[at] * step[0] + planes[at + 1] * step[1] + planes[at + 2] * step[2] < planes[at + BOUND] - ROUNDING_M;

/** The point of the line common to planes `i` and `j` that is nearest `wish`, among those that earlier planes allow. */
function onCrease(
  p: Float64Array,
  i: number,
  j: number,
  farBound: Float64Array,
  wish: Float64Array,
  step: Float64Array,
) {
  const dx = p[i + 1] * p[j + 2] - p[i + 2] * p[j + 1];
  const dy = p[i + 2] * p[j] - p[i] * p[j + 2];
  const dz = p[i] * p[j + 1] - p[i + 1] * p[j];
  const sineSq = dx * dx + dy * dy + dz * dz;
  if (sineSq < PARALLEL) return;

  const mx = p[i + BOUND] * p[j] - p[j + BOUND] * p[i];
  const my = p[i + BOUND] * p[j + 1] - p[j + BOUND] * p[i + 1];
  const mz = p[i + BOUND] * p[j + 2] - p[j + BOUND] * p[i + 2];
  const x = (my * dz - mz * dy) / sineSq;
  const y = (mz * dx - mx * dz) / sineSq;
  const z = (mx * dy - my * dx) / sineSq;

  let along = (wish[0] * dx + wish[1] * dy + wish[2] * dz) / sineSq;
  for (let k = 0; k < j; k += PLANE_STRIDE) {
    if (p[k + BOUND] < farBound[0]) continue;
    const slope = p[k] * dx + p[k + 1] * dy + p[k + 2] * dz;
    const shortfall = p[k + BOUND] - (p[k] * x + p[k + 1] * y + p[k + 2] * z);
    if (slope * along < shortfall - ROUNDING_M && slope * slope > PARALLEL * sineSq) along = shortfall / slope;
  }
  step[0] = x + along * dx;
  step[1] = y + along * dy;
  step[2] = z + along * dz;
}
