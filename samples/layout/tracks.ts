import { add, addScaled, directionOf, distance, lerp, levelAcross, type Vec3 } from '../../shared/geometry/vector.ts';
import type { Item } from './item.ts';
import { LAYERS } from './layers.ts';
import { cut, fillet } from './line.ts';
import { STABLING_ROADS, TRACK, VEHICLE_GAUGE_TOP, WORKSHOP, WORKSHOP_ROADS } from './plan.ts';
import { bar, prism, stations } from './solids.ts';

const CURVE_RADIUS_M = 100;
const CURVE_CHORDS = 8;
/** Metres along the lead for each metre that a ladder moves aside. */
const LADDER_RUN = 5;
const SLEEPER_SPACING_M = 0.6;
const BUFFER_X = 250;
const SHED_BUFFER_X = 238;
const EASTWARD: Vec3 = [1, 0, 0];

interface Road {
  readonly name: string;
  /** Its centre line, at z = 0. */
  readonly points: readonly Vec3[];
}

export function trackItems(): Item[] {
  const roads: Road[] = [
    {
      name: 'Lead',
      points: [
        [-80, 0, 0],
        [BUFFER_X, 0, 0],
      ],
    },
    ...ladder('Stabling road', 0, STABLING_ROADS, BUFFER_X),
    ...ladder('Workshop road', 20, WORKSHOP_ROADS, SHED_BUFFER_X),
  ];
  return [...roads.flatMap(rails), ...sleepers(roads), ...roads.map(ballast), ...WORKSHOP_ROADS.map(vehicleGauge)];
}

/** The ladder leaves the lead at `startX` and becomes the outermost road. The others turn off it. */
function ladder(name: string, startX: number, offsets: readonly number[], endX: number): Road[] {
  const corner = (y: number): Vec3 => [startX + Math.abs(y) * LADDER_RUN, y, 0];
  const slant = directionOf(corner(0), corner(offsets[0]));
  return offsets.map((y, i) => ({
    name: `${name} ${i + 1}`,
    points: [
      ...(i === offsets.length - 1 ? curve(corner(0), EASTWARD, slant) : []),
      ...curve(corner(y), slant, EASTWARD),
      [endX, y, 0],
    ],
  }));
}

function curve(corner: Vec3, before: Vec3, after: Vec3): Vec3[] {
  const { from, to, centre } = fillet(corner, before, after, CURVE_RADIUS_M);
  return stations(0, 1, 1 / CURVE_CHORDS).map((fraction) =>
    addScaled(centre, directionOf(centre, lerp(from, to, fraction)), CURVE_RADIUS_M),
  );
}

const legsOf = ({ points }: Road) => points.slice(1).map((to, i): [Vec3, Vec3] => [points[i], to]);

/** The legs of a road as far as the workshop, where its rails lie on the floor. */
function ballastedLegs(road: Road): [Vec3, Vec3][] {
  return legsOf(road).map(([from, to]) => [from, to[0] === SHED_BUFFER_X ? [WORKSHOP.x[0] - 0.3, to[1], 0] : to]);
}

function rails(road: Road): Item[] {
  const { gaugeM, railWidthM, railBase, railTop } = TRACK;
  return legsOf(road).flatMap(([from, to]) =>
    [-1, 1].flatMap((side) => {
      const shift = addScaled(
        [0, 0, (railBase + railTop) / 2],
        levelAcross(directionOf(from, to)),
        (side * (gaugeM + railWidthM)) / 2,
      );
      return cut(add(from, shift), add(to, shift), 25).map(
        (ends): Item => ({
          kind: 'rail',
          name: road.name,
          layer: LAYERS.rail,
          material: 'Steel, 50 kg/m',
          solids: [bar(...ends, railWidthM, railTop - railBase)],
        }),
      );
    }),
  );
}

function sleepers(roads: readonly Road[]): Item[] {
  const heightM = 0.2;
  const placed: Vec3[] = [];
  return roads.flatMap((road) => {
    const ofOtherRoads = [...placed];
    let nextM = SLEEPER_SPACING_M / 2;
    return ballastedLegs(road).flatMap(([from, to]) => {
      const along = directionOf(from, to);
      const marks = stations(nextM, distance(from, to), SLEEPER_SPACING_M);
      nextM += marks.length * SLEEPER_SPACING_M - distance(from, to);
      const middles = marks
        .map((mark) => addScaled([from[0], from[1], TRACK.railBase - heightM / 2], along, mark))
        // At a turnout two roads share their sleepers.
        .filter((middle) => ofOtherRoads.every((other) => distance(middle, other) > 0.7));
      placed.push(...middles);
      const across = levelAcross(along);
      return middles.map(
        (middle): Item => ({
          kind: 'sleeper',
          name: 'Sleeper',
          layer: LAYERS.sleeper,
          solids: [bar(addScaled(middle, across, -1.25), addScaled(middle, across, 1.25), 0.25, heightM)],
        }),
      );
    });
  });
}

function ballast(road: Road): Item {
  const bed = [
    [-2.1, -0.05],
    [2.1, -0.05],
    [1.6, 0.27],
    [-1.6, 0.27],
  ] as const;
  return {
    kind: 'ballast',
    name: 'Ballast',
    layer: LAYERS.ballast,
    solids: ballastedLegs(road).map((ends) => prism(...ends, bed)),
  };
}

function vehicleGauge(y: number): Item {
  const [bottom, top] = [TRACK.railTop, VEHICLE_GAUGE_TOP];
  const outline = [
    [-1.7, bottom],
    [1.7, bottom],
    [1.7, top - 0.8],
    [1, top],
    [-1, top],
    [-1.7, top - 0.8],
  ] as const;
  const solid = prism([WORKSHOP.x[0] - 6, y, 0], [SHED_BUFFER_X, y, 0], outline);
  return { kind: 'gauge', name: 'Vehicle gauge', layer: LAYERS.gauge, solids: [solid] };
}
