import {
  addScaled,
  directionOf,
  distance,
  dot,
  lerp,
  normalize,
  subtract,
  type Vec3,
} from '../../shared/geometry/vector.ts';
import type { Bend, FittingKind, Item, Layer, Solid } from './item.ts';
import { around, block, cylinder, post } from './solids.ts';

/** One size and make of pipe or cable. */
export interface Stock {
  readonly kind: 'pipe' | 'cable';
  /** As a drawing labels it: `DN300`. */
  readonly size: string;
  /** Outer, with any insulation. */
  readonly radiusM: number;
  /** The length that it comes in. */
  readonly lengthM: number;
  readonly material: string;
}

export interface Line {
  readonly layer: Layer;
  readonly name: string;
  readonly stock: Stock;
  /** A bare point is an end or a bend. */
  readonly path: readonly (Vec3 | Stop)[];
  /** Where the layer holds more than one. */
  readonly system?: string;
}

interface Fitted {
  /** How far short of the stop the pipes end. */
  readonly setbackM: number;
  readonly items: readonly Item[];
}

/** A place on a line where something is fitted. */
export interface Stop {
  readonly at: Vec3;
  readonly fit: (line: Line, along: Vec3) => Fitted;
}

export const MANHOLE_RADIUS_M = 0.6;
const MANHOLE_SETBACK_M = 0.45;

const pointOf = (stop: Vec3 | Stop): Vec3 => ('fit' in stop ? stop.at : stop);

function itemOf(line: Line, kind: Stock['kind'] | FittingKind, name: string, solids: readonly Solid[]): Item {
  const { layer, system = layer.name, stock } = line;
  return { kind, name, layer, system, solids, ...(kind === stock.kind && { material: stock.material }) };
}

/** Lays a line in stock lengths, with its bends, fittings and branches. */
export function lay(line: Line): Item[] {
  const { stock } = line;
  const points = line.path.map(pointOf);
  const legs = points.slice(1).map((point, i) => directionOf(points[i], point));
  const fitted = line.path.map((stop, i): Fitted => {
    if ('fit' in stop) return stop.fit(line, legs[i] ?? legs[i - 1]);
    if (i === 0 || i === legs.length) return { setbackM: 0, items: [] };
    const arc = fillet(stop, legs[i - 1], legs[i], Math.max(0.2, 3 * stock.radiusM));
    const bend: Bend = { type: 'bend', ...arc, radiusM: stock.radiusM };
    return { setbackM: distance(arc.from, stop), items: [itemOf(line, 'bend', `Bend ${stock.size}`, [bend])] };
  });
  const segments = legs.flatMap((along, i) => {
    const from = addScaled(points[i], along, fitted[i].setbackM);
    const to = addScaled(points[i + 1], along, -fitted[i + 1].setbackM);
    if (dot(subtract(to, from), along) < 0.05) throw new Error(`${line.name}: no room for pipe after ${points[i]}`);
    return cut(from, to, stock.lengthM).map(([start, end]) =>
      itemOf(line, stock.kind, `${line.name} ${stock.size}`, [cylinder(start, end, stock.radiusM)]),
    );
  });
  return [...segments, ...fitted.flatMap(({ items }) => items)];
}

/** The arc that rounds a corner between two unit directions. */
export function fillet(corner: Vec3, before: Vec3, after: Vec3, radiusM: number): Pick<Bend, 'from' | 'to' | 'centre'> {
  const halfTurnRad = Math.acos(dot(before, after)) / 2;
  const setbackM = radiusM * Math.tan(halfTurnRad);
  return {
    from: addScaled(corner, before, -setbackM),
    to: addScaled(corner, after, setbackM),
    centre: addScaled(corner, normalize(subtract(after, before)), radiusM / Math.cos(halfTurnRad)),
  };
}

/** Whole lengths, and what is left over. A short offcut goes with the last whole one. */
export function cut(from: Vec3, to: Vec3, lengthM: number): [Vec3, Vec3][] {
  const totalM = distance(from, to);
  const count = Math.max(1, Math.ceil(totalM / lengthM - 0.2));
  const mark = (i: number) => (i === count ? to : lerp(from, to, (i * lengthM) / totalM));
  return Array.from({ length: count }, (_, i) => [mark(i), mark(i + 1)]);
}

function fitting(
  kind: FittingKind,
  name: string,
  at: Vec3,
  reachM: number,
  solids: (radiusM: number, ends: [Vec3, Vec3]) => Solid[],
): Stop {
  return {
    at,
    fit: (line, along) => ({
      setbackM: reachM,
      items: [
        itemOf(
          line,
          kind,
          name,
          solids(line.stock.radiusM, [addScaled(at, along, -reachM), addScaled(at, along, reachM)]),
        ),
      ],
    }),
  };
}

/** In a level pipe. A buried one has a spindle up to the ground. */
export function valve(at: Vec3): Stop {
  return fitting('valve', 'Gate valve', at, 0.2, (radiusM, ends) => {
    const top = Math.max(0.1, at[2] + radiusM + 0.2);
    return [cylinder(...ends, radiusM + 0.04), post(at, [at[2], top], 0.025), post(at, [top, top + 0.03], 0.11)];
  });
}

export function hydrant(at: Vec3): Stop {
  const [x, y, z] = at;
  return fitting('hydrant', 'Hydrant', at, 0.25, (radiusM, ends) => [
    cylinder(...ends, radiusM + 0.02),
    post(at, [z, 0.9], 0.075),
    cylinder([x - 0.18, y, 0.7], [x + 0.18, y, 0.7], 0.045),
  ]);
}

export function sprinkler(at: Vec3): Stop {
  return fitting('sprinkler', 'Sprinkler', at, 0.05, (radiusM, ends) => [
    cylinder(...ends, radiusM + 0.005),
    post(at, [at[2], at[2] + 0.12], 0.015),
  ]);
}

/** A cabinet on the ground, with a pit beneath it down to the cable. */
export function cabinet(at: Vec3, top = 1.3): Stop {
  const [x, y, z] = at;
  return fitting('cabinet', top > 0.2 ? 'Cabinet' : 'Draw pit', at, 0.3, () => [
    block(around(x, 0.35), around(y, 0.35), [z - 0.2, top]),
  ]);
}

export const drawPit = (at: Vec3): Stop => cabinet(at, 0.12);

export function manhole(at: Vec3): Stop {
  return fitting('manhole', 'Manhole', at, MANHOLE_SETBACK_M, (radiusM) => [
    post(at, [at[2] - radiusM - 0.2, 0.02], MANHOLE_RADIUS_M),
  ]);
}

/** Where a line ends in another line's fitting. */
export const into = (at: Vec3, setbackM = MANHOLE_SETBACK_M): Stop => ({ at, fit: () => ({ setbackM, items: [] }) });

/** A branch leaves at `at`, which its `path` leaves out. */
export function tee(at: Vec3, branch: Pick<Line, 'name' | 'stock' | 'path'>): Stop {
  return {
    at,
    fit: (line, along) => {
      const reachM = line.stock.radiusM + 0.12;
      const outlet = addScaled(at, directionOf(at, pointOf(branch.path[0])), reachM);
      const body = itemOf(line, 'tee', `Tee ${line.stock.size}`, [
        cylinder(addScaled(at, along, -reachM), addScaled(at, along, reachM), line.stock.radiusM),
        cylinder(at, outlet, branch.stock.radiusM),
      ]);
      return {
        setbackM: reachM,
        items: [body, ...lay({ ...line, ...branch, path: [into(at, reachM), ...branch.path] })],
      };
    },
  };
}

/** The four corners that shift the stretch `from`-`to` aside, up or down, at 45°. */
export function swerve(from: Vec3, to: Vec3, by: Vec3): Vec3[] {
  const along = directionOf(from, to);
  const leadM = Math.hypot(...by);
  return [addScaled(from, along, -leadM), addScaled(from, by, 1), addScaled(to, by, 1), addScaled(to, along, leadM)];
}
