import type { Triangles } from '../../../shared/geometry/shape.ts';
import { CHORD_SAG_M } from '../../../shared/geometry/tolerances.ts';
import { addScaled, clamp, distance, lerp, scale, type Vec3 } from '../../../shared/geometry/vector.ts';
import { MAX_DGN_SURFACE_POINTS } from '../../limits.ts';
import { splinePoints } from '../cad/curves.ts';
import { loft } from '../cad/meshes.ts';
import { listOf } from './damage.ts';
import { type DgnRecord, type SplineBasis, type Tracer, TYPE, VERTEX_COST } from './drawing.ts';

/** A basis with all its knots written out. `poles` holds a pole's number for each basis function. */
interface Basis {
  readonly degree: number;
  readonly knots: readonly number[];
  readonly poles: readonly number[];
}

/** MicroStation's own limit. */
const MAX_ORDER = 26;
const MAX_STEPS_IN_A_SPAN = 64;

export function splineCurvePoints(record: DgnRecord, tracer: Tracer): Vec3[] | null {
  const net = readNet(record, tracer);
  if (!net) return null;
  const [{ degree, knots, poles }] = net.bases;
  tracer.spend(poles.length * degree ** 2);
  const weights = poles.map((pole) => net.weights[0][pole]);
  return splinePoints({ degree, knots, weights, poles: poles.map((pole) => net.rows[0][pole]) });
}

/** Null for a trimmed surface, whose boundaries are not read. */
export function splineSurfaceMesh(record: DgnRecord, tracer: Tracer): Triangles | null {
  const net = record.children.some(({ type }) => type === TYPE.splineBoundary) ? null : readNet(record, tracer);
  if (!net) return null;
  const { bases, rows, weights } = net;
  const columns = rows[0].map((_, column) => rows.map((row) => row[column]));
  const [along, across] = [samplesOf(bases[0], rows, tracer), samplesOf(bases[1], columns, tracer)];
  if (along.length * across.length > MAX_DGN_SURFACE_POINTS) return null;
  tracer.spend(
    along.length * across.length * VERTEX_COST * Math.ceil(((bases[0].degree + 1) * (bases[1].degree + 1)) / 16),
  );

  const pointAt = (inRow: Sample, inColumn: Sample): Vec3 => {
    let [sum, mass]: [Vec3, number] = [[0, 0, 0], 0];
    for (const [row, rowShare] of inColumn) {
      for (const [column, share] of inRow) {
        const weight = rowShare * share * weights[row][column];
        sum = addScaled(sum, rows[row][column], weight);
        mass += weight;
      }
    }
    return scale(sum, 1 / mass);
  };
  return loft(
    across.map((inColumn) => along.map((inRow) => pointAt(inRow, inColumn))),
    false,
  );
}

/** The rows of poles and their weights. A curve has one row. */
function readNet(record: DgnRecord, { fields }: Tracer) {
  const ofType = (type: number) => record.children.filter((child) => child.type === type);
  const stored = fields.splineBases(record);
  const rows = ofType(TYPE.poles).map((row) => fields.points(row));
  const weightRows = ofType(TYPE.weights);
  const isWhole =
    rows.length === (stored[1]?.poleCount ?? 1) &&
    rows.every(({ length }) => length === stored[0].poleCount) &&
    (weightRows.length === 0 || weightRows.length === rows.length);
  if (!isWhole) return null;
  const weights = rows.map(({ length }, i) =>
    weightRows[i] ? fields.fractions(weightRows[i], length) : listOf(length, () => 1),
  );

  const [knotRecord] = ofType(TYPE.knots);
  const knots = knotRecord ? fields.fractions(knotRecord, stored[0].knotCount + (stored[1]?.knotCount ?? 0)) : [];
  const bases = stored.map((basis) => withAllKnots(basis, knots.splice(0, basis.knotCount)));
  return bases.every((basis) => basis !== null) ? { bases, rows, weights } : null;
}

function withAllKnots({ order, isClosed, poleCount }: SplineBasis, stored: readonly number[]): Basis | null {
  if (order > MAX_ORDER || poleCount < (isClosed ? 2 : order)) return null;
  const degree = order - 1;
  const spans = isClosed ? poleCount : poleCount - degree;
  const isFull = stored.length === spans - 1 + 2 * order;
  const given = isFull ? stored.slice(order, -order) : stored;
  const inner = given.length > 0 ? given : listOf(spans - 1, (i) => (i + 1) / spans);
  if (inner.length !== spans - 1 || inner.some((knot, i) => !(knot >= (inner[i - 1] ?? 0) && knot <= 1))) return null;

  // A closed circle is stored as an open curve that ends where it starts, with knots at 0 and 1 to spare.
  const strictlyInner = inner.filter((knot) => knot > 0 && knot < 1);
  if (!isClosed || (inner[0] === 0 && strictlyInner.length === poleCount - order)) {
    const knots = [...listOf(order, () => 0), ...(isClosed ? strictlyInner : inner), ...listOf(order, () => 1)];
    return { degree, knots, poles: listOf(poleCount, (i) => i) };
  }
  const period = [0, ...inner];
  const knotAt = (i: number) => Math.floor(i / spans) + period[((i % spans) + spans) % spans];
  const knots = listOf(spans + 2 * degree + 1, (i) => knotAt(i - degree));
  return { degree, knots, poles: listOf(poleCount + degree, (i) => i % poleCount) };
}

/** The poles that bear on one point, each with its share. */
type Sample = readonly (readonly [number, number])[];

/** Steps through each span as finely as the sharpest bend of any of the lines of poles demands. */
function samplesOf(basis: Basis, lines: readonly (readonly Vec3[])[], tracer: Tracer): Sample[] {
  const { degree, knots, poles } = basis;
  const samples: Sample[] = [];
  for (let span = degree; span < poles.length; span++) {
    const [low, high] = [knots[span], knots[span + 1]];
    if (low === high) continue;
    let bendM = 0;
    for (const line of lines) {
      for (let i = span - degree + 1; i < span; i++) {
        bendM = Math.max(bendM, distance(line[poles[i]], lerp(line[poles[i - 1]], line[poles[i + 1]], 0.5)));
      }
    }
    const steps = clamp(Math.ceil(degree * Math.sqrt(bendM / (4 * CHORD_SAG_M))) || 1, 1, MAX_STEPS_IN_A_SPAN);
    tracer.spend(steps * degree ** 2);
    for (let step = samples.length > 0 ? 1 : 0; step <= steps; step++) {
      samples.push(sampleAt(basis, span, low + ((high - low) * step) / steps));
    }
  }
  return samples;
}

/** The Cox-de Boor recurrence. */
function sampleAt({ degree, knots, poles }: Basis, span: number, t: number): Sample {
  let shares = [1];
  for (let round = 1; round <= degree; round++) {
    const next = listOf(round + 1, () => 0);
    for (const [i, share] of shares.entries()) {
      const [low, high] = [knots[span - round + 1 + i], knots[span + 1 + i]];
      next[i] += (share * (high - t)) / (high - low);
      next[i + 1] += (share * (t - low)) / (high - low);
    }
    shares = next;
  }
  return shares.map((share, i) => [poles[span - degree + i], share]);
}
