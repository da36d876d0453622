import type { Affine } from '../../../../shared/geometry/affine.ts';
import {
  addScaled,
  cross,
  directionOf,
  levelAcross,
  subtract,
  UP,
  type Vec3,
} from '../../../../shared/geometry/vector.ts';
import { brokenRecord } from '../unreadable.ts';
import { curvePoints } from './curves.ts';
import { direction, EAST, frameAt, type Geometry } from './primitives.ts';

/** An IfcGridPlacement on straight axes: its frame within its grid, and the grid's own placement. */
export function gridPlacement(geometry: Geometry, id: number): { gridPlacementId: number; local: Affine } {
  const { file } = geometry;
  // IFC4X3 puts a parent placement first.
  const first = file.type(file.ref(id, 0)) === 'IFCVIRTUALGRIDINTERSECTION' ? 0 : 1;
  const [location, towards] = [file.ref(id, first), file.ref(id, first + 1)];
  const [axis] = file.refs(location, 0);
  const grid = file.all('IFCGRID').find((candidate) => file.source(candidate).refs.includes(axis));
  if (!grid) throw brokenRecord(id);
  const origin = intersection(geometry, location);
  const x =
    file.type(towards) === 'IFCVIRTUALGRIDINTERSECTION'
      ? directionOf(origin, intersection(geometry, towards))
      : direction(geometry, towards, EAST);
  return { gridPlacementId: file.ref(grid, 5), local: frameAt(origin, UP, x) };
}

function intersection(geometry: Geometry, id: number): Vec3 {
  const { file, unitM } = geometry;
  const offsets = file.numbers(id, 1);
  const [a, b] = file.refs(id, 0).map((axis, i) => {
    const points = curvePoints(geometry, file.ref(axis, 1));
    if (points?.length !== 2) throw brokenRecord(axis);
    const [from, to] = file.isFalse(axis, 2) ? points.toReversed() : points;
    const along = directionOf(from, to);
    return { from: addScaled(from, levelAcross(along), (offsets[i] ?? 0) * unitM), along };
  });
  const reach = b ? cross(subtract(b.from, a.from), b.along)[2] / cross(a.along, b.along)[2] : Number.NaN;
  if (!Number.isFinite(reach)) throw brokenRecord(id);
  return addScaled(addScaled(a.from, a.along, reach), UP, (offsets[2] ?? 0) * unitM);
}
