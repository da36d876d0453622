// The pieces of a depot, in round numbers, so that each answer can be worked out by hand.
import { describe, expect } from 'vitest';
import { transformPoint, turnAndShift } from '../../shared/geometry/affine.ts';
import {
  block,
  box,
  check,
  cylinder,
  element,
  line,
  meshOf,
  model,
  placed,
  solid,
  terrain,
} from '../support/layout.ts';

const PLACES = [
  ['as drawn', 0, [0, 0, 0]],
  ['turned', 2.2, [0, 0, 0]],
  ['turned, at survey coordinates', -0.7, [500_000, 6_000_000, 120]],
];

/** Declares the tests once for each place. They get a `check` that moves the layout there, and `local`, the way back. */
export function inEachPlace(title, declare) {
  describe.each(PLACES)(`${title}, %s`, (_, turnRad, shift) => {
    const local = (point) =>
      transformPoint(
        turnAndShift(-turnRad, [0, 0, 0]),
        point.map((value, k) => value - shift[k]),
      );
    const modelOf = (elements, storeys = []) =>
      model(placed(elements.flat(Infinity), turnRad, shift), {
        storeys: storeys.map((elevationM, i) => ({ name: `L${i}`, elevationM: elevationM + shift[2] })),
      });
    const checkThere = (elements, { storeys, ...options } = {}) =>
      check([], { ...options, models: [modelOf(elements, storeys)] });
    declare({ check: checkThere, local, modelOf });
  });
}

const millimetres = (metres) => Math.round(metres * 1000) + 0;

export const horizontal = (actual, required) => `horizontal ${millimetres(actual)} of ${millimetres(required)}`;
export const vertical = (actual, required) => `vertical ${millimetres(actual)} of ${millimetres(required)}`;
export const cover = (actual, required) => `cover ${millimetres(actual)} of ${millimetres(required)}`;
export const access = (actual, required) => `access ${millimetres(actual)} of ${millimetres(required)}`;
export const keepOut = (depth) => `keepout ${millimetres(depth)}`;
export const [HARD, PENETRATION] = ['hard', 'penetration'];

function rowOf({ kind, direction, tags, actual, required }) {
  if (kind === 'hard') return tags.includes('penetration') ? PENETRATION : HARD;
  if (kind === 'keepout') return keepOut(-actual);
  const measure = tags.includes('access')
    ? access
    : { horizontal, vertical, cover }[kind === 'cover' ? kind : direction];
  return measure?.(actual, required) ?? kind;
}

/** These findings, to the millimetre, and no other. */
export function expectFindings({ findings }, ...rows) {
  expect(findings.map(rowOf).sort()).toEqual(rows.sort());
}

/** `'0 0 1, 5 0 1'` gives a pipe for each leg. */
const lineOf = (layer, diameter) => (path, more) =>
  line(
    layer,
    typeof path === 'string' ? path.split(', ').map((point) => point.split(' ').map(Number)) : path,
    diameter,
    more,
  );

/** Radius 0.1. */
export const water = lineOf('water', 0.2);
/** Radius 0.2. Beside water it needs 1.0 and 0.4 when buried, and 0.5 and 0.15 otherwise. */
export const sewer = lineOf('sewer', 0.4);
/** Radius 0.025. */
export const cable = lineOf('power', 0.05);

/** The legs of a line as one element, as a CAD polyline or a swept IFC pipe is. */
export const inOnePiece = (legs) => ({ ...legs[0], shapes: legs.flatMap(({ shapes }) => shapes) });

/** A body that only its name identifies, as CAD solids and IFC proxies are. */
export const named = (name, ...shapes) => element('unknown', 'IfcBuildingElementProxy', '', shapes, { name });
export const flatGround = (z = 0) => terrain([-100, 100], [-100, 100], () => z);

/** From the centre line to a rail's outer face. A rail's base is at z = 0, and its top at 0.17. */
export const RAIL_FACE = 0.785;

export const railsAlong = (points) =>
  [-0.75, 0.75].map((side) =>
    points.slice(1).map((to, i) => {
      const [from, length] = [points[i], Math.hypot(to[0] - points[i][0], to[1] - points[i][1])];
      const [dx, dy] = [((from[1] - to[1]) / length) * side, ((to[0] - from[0]) / length) * side];
      return box([from[0] + dx, from[1] + dy, 0.085], [to[0] + dx, to[1] + dy, 0.085], 0.07, 0.17);
    }),
  );
export const asRail = (shape) => solid('IfcRail', shape, { layer: 'line 1' });
export const asSleeper = (shape) => solid('IfcTrackElement', shape, { typeName: 'SLEEPER' });

/** From x = 0 to 60, in lengths of 20 m, on sleepers that reach 1.3 to each side and down to z = -0.2. */
export const track = (y = 0, rail = asRail, sleeper = asSleeper) => [
  railsAlong([0, 20, 40, 60].map((x) => [x, y]))
    .flat()
    .map(rail),
  Array.from({ length: 100 }, (_, i) => sleeper(block([0.6 * i + 0.2, y - 1.3, -0.2], [0.6 * i + 0.4, y + 1.3, 0]))),
];

/** 20 by 10 outside, from `x` and y = 0. Its floor lies from z = -0.2 to 0, and its walls are 0.2 thick. */
export const workshop = (x = 0, part = solid) => [
  part('IfcSlab', block([x, 0, -0.2], [x + 20, 10, 0])),
  part('IfcSlab', block([x, 0, 6], [x + 20, 10, 6.2])),
  [0, 9.8].map((y) => part('IfcWall', block([x, y, 0], [x + 20, y + 0.2, 6]))),
  [x, x + 19.8].map((left) => part('IfcWall', block([left, 0.2, 0], [left + 0.2, 9.8, 6]))),
];

/** A U along x, `width` by `height` outside, standing on `z`. */
export const trough = ([x0, x1], y, z, width, height, wall) =>
  meshOf(
    block([x0, y - width / 2, z], [x1, y + width / 2, z + wall]),
    block([x0, y - width / 2, z + wall], [x1, y - width / 2 + wall, z + height]),
    block([x0, y + width / 2 - wall, z + wall], [x1, y + width / 2, z + height]),
  );

export const tube = (from, to, diameter, bore) => ({ ...cylinder(from, to, diameter), boreRadiusM: bore / 2 });

/** A straight line through a point, at an angle to x. */
export const through = ([x, y, z], angleDeg, reach) =>
  [-reach, reach].map((along) => [
    x + along * Math.cos((angleDeg * Math.PI) / 180),
    y + along * Math.sin((angleDeg * Math.PI) / 180),
    z,
  ]);
