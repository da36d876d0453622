import { expect, it } from 'vitest';
import { block, box, meshOf, shippedSet, solid } from '../support/layout.ts';
import {
  asRail,
  asSleeper,
  expectFindings,
  HARD,
  horizontal,
  inEachPlace,
  inOnePiece,
  named,
  RAIL_FACE,
  railsAlong,
  through,
  track,
  trough,
  tube,
  vertical,
  water,
} from './depot.ts';

// Water needs 5.0 beside a railway and 1.0 under it, and 2.0 beside a tramway.

const beside = (y) =>
  water([
    [-5, y, -2],
    [65, y, -2],
  ]);

inEachPlace('a track', ({ check, local }) => {
  it('gives one finding for a run beside it, to the nearest rail', () => {
    const result = check([track(), beside(4)]);
    expectFindings(result, horizontal(4 - 0.1 - RAIL_FACE, 5));
    const { a, b, link } = result.findings[0];
    expect([a.category, b.category]).toContain('railway');
    expect(link.map((point) => local(point)[1]).sort()).toEqual([expect.closeTo(RAIL_FACE, 3), expect.closeTo(3.9, 3)]);
    expectFindings(check([track(), beside(5.9)]));
  });

  it('has a footprint that spans its rails, and not its sleepers', () => {
    expectFindings(check([track(), beside(0)]), horizontal(0, 5));
    expectFindings(check([track(), beside(1.1)]), horizontal(1 - RAIL_FACE, 5));
  });

  it('is not one with its neighbour', () => {
    expectFindings(
      check([track(), track(5), beside(2)]),
      horizontal(1.9 - RAIL_FACE, 5),
      horizontal(2.9 - RAIL_FACE, 5),
    );
  });

  it('is a tram where the user says so', () => {
    const mappings = [{ layer: 'line 1', category: 'tram' }];
    expectFindings(check([track(), beside(4)], { mappings }));
    expectFindings(check([track(), beside(2)], { mappings }), horizontal(1.9 - RAIL_FACE, 2));
  });

  it.each([
    ['钢轨', '轨枕'],
    ['Rail 60E1', 'Concrete sleeper'],
  ])('is known by the names %s and %s', (rail, sleeper) => {
    const elements = track(
      0,
      (shape) => named(rail, meshOf(shape)),
      (shape) => named(sleeper, shape),
    );
    expectFindings(check([elements, beside(0)]), horizontal(0, 5));
    expectFindings(check([elements, water('30.3 -9 -0.9, 30.3 9 -0.9')]), vertical(0.8, 1));
  });

  it('is known where both rails are one mesh', () => {
    const rails = asRail(
      meshOf(
        ...railsAlong([
          [0, 0],
          [60, 0],
        ]).flat(),
      ),
    );
    expectFindings(check([rails, beside(0)]), horizontal(0, 5));
    expectFindings(check([rails, water('30 -9 -0.9, 30 9 -0.9')]), vertical(0.8, 1));
  });

  it('has sleepers and fastenings that give hard findings only', () => {
    const loose = [asSleeper(block([0, -1.3, -0.2], [0.2, 1.3, 0])), named('扣件', block([5, 0, -0.2], [5.2, 0.2, 0]))];
    expectFindings(check([loose, water('-5 0 -0.4, 9 0 -0.4')]));
    expectFindings(check([loose, water('-5 0 -0.25, 2 0 -0.25')]), HARD);
  });

  it('gives one finding for a run that cuts a hundred sleepers', () => {
    const result = check([track(), water('-5 0 -0.25, 65 0 -0.25')]);
    expectFindings(result, HARD);
    expect(result.findings[0].actual).toBeCloseTo(-0.05, 3);
  });

  it.each([0, 10, 29, 151])('has a run at %d° lie along under it, however deep', (angleDeg) => {
    expectFindings(check([track(), water(through([30, 0, -3], angleDeg, 20))]), horizontal(0, 5));
  });

  it.each([31, 60, 90, 149])("has a run at %d° cross it, measured from the rail's base", (angleDeg) => {
    expectFindings(check([track(), water(through([30.3, 0, -0.9], angleDeg, 20))]), vertical(0.8, 1));
    expectFindings(check([track(), water(through([30.3, 0, -1.1], angleDeg, 20))]));
  });

  it('measures a sloping crossing at the rail that it comes nearest', () => {
    // The centre line rises 1 in 10, and passes 0.8215 below the outer edge of the far rail.
    const gap = (0.9 - RAIL_FACE / 10) / Math.hypot(1, 0.1) - 0.1;
    expectFindings(check([track(), water('30 -7 -1.6, 30 7 -0.2')]), vertical(gap, 1));
  });

  it('counts the parts that lead to a crossing as the crossing', () => {
    expectFindings(check([track(), water('20 -12 -1, 30 -3 -1, 30 -2 -1.5, 30 2 -1.5, 30 3 -1, 31 12 -1')]));
  });

  it('judges a line again once it has turned parallel', () => {
    expectFindings(check([track(), water('30 -12 -1.5, 30 3 -1.5, 50 3 -1.5')]), horizontal(2.9 - RAIL_FACE, 5));
  });

  it('judges each leg of a line that is one element', () => {
    expectFindings(check([track(), inOnePiece(water('20 -12 -1, 30 -3 -1.5, 30 3 -1.5, 31 12 -1'))]));
    expectFindings(
      check([track(), inOnePiece(water('30 -12 -1.5, 30 3 -1.5, 50 3 -1.5'))]),
      horizontal(2.9 - RAIL_FACE, 5),
    );
    expectFindings(check([track(), inOnePiece(water('20 -12 -2, 20 0 -2, 40 0 -2, 40 12 -2'))]), horizontal(0, 5));
  });

  it('does not excuse a main beside it for a branch that crosses', () => {
    expectFindings(check([track(), beside(3), water('30 3 -2, 30 -12 -2')]), horizontal(2.9 - RAIL_FACE, 5));
  });

  it('judges a line that has crossed, stood clear and come back', () => {
    expectFindings(check([track(), water('10 -12 -2, 10 9 -2, 40 9 -2, 40 3 -2')]), horizontal(3 - RAIL_FACE, 5));
  });

  it('is one across the gaps at its joints, and on a gradient', () => {
    const rails = [-0.75, 0.75].flatMap((y) =>
      [0, 20, 40].map((x) => asRail(box([x, y, 0.085 + x / 50], [x + 19.99, y, 0.085 + (x + 19.99) / 50], 0.07, 0.17))),
    );
    expectFindings(check([rails, beside(4)]), horizontal(3.9 - RAIL_FACE, 5));
    const cos = 1 / Math.hypot(1, 0.02);
    expectFindings(check([rails, water('30 -9 -0.3, 30 9 -0.3')]), vertical(0.985 * cos - 0.085 - 0.1, 1));
  });

  it.each([1, 1.067, 1.676])('is known at a gauge of %d', (gauge) => {
    const rails = [-1, 1].map((side) =>
      asRail(box([0, side * (gauge / 2 + 0.035), 0.085], [60, side * (gauge / 2 + 0.035), 0.085], 0.07, 0.17)),
    );
    expectFindings(check([rails, beside(0)]), horizontal(0, 5));
  });

  it('measures a crossing to the sleeve that holds it', () => {
    const sleeve = named('套管', tube([30, -6, -1.15], [30, 6, -1.15], 0.5, 0.46));
    expectFindings(check([track(), sleeve, water('30 -12 -1.15, 30 12 -1.15')]), vertical(0.9, 1));
  });

  it('judges a run that only comes near, square to it, by the horizontal figure', () => {
    expectFindings(check([track(), water('30 12 -1.5, 30 3 -1.5')]), horizontal(3 - RAIL_FACE, 5));
  });
});

/** A quarter circle of radius 100 about the origin, from due south to due east, in chords of 2°. */
const onCurve = (radius, deg) => [radius * Math.sin((deg * Math.PI) / 180), -radius * Math.cos((deg * Math.PI) / 180)];
const curvedRails = [99.25, 100.75].map((radius) =>
  Array.from({ length: 45 }, (_, i) =>
    box([...onCurve(radius, 2 * i), 0.085], [...onCurve(radius, 2 * i + 2), 0.085], 0.07, 0.17),
  ),
);

inEachPlace('a curved track', ({ check }) => {
  const FORMS = [
    ['short rails', curvedRails.flat().map(asRail)],
    ['one mesh for each rail', curvedRails.map((pieces) => asRail(meshOf(...pieces)))],
  ];

  it.each(FORMS)('of %s has a local direction', (_, rails) => {
    for (const deg of [5, 45, 85]) {
      const at = [...onCurve(100, deg), -0.9];
      expectFindings(check([rails, water(through(at, deg + 20, 6))]), horizontal(0, 5));
      expectFindings(check([rails, water(through(at, deg + 40, 12))]), vertical(0.8, 1));
    }
  });

  it.each(FORMS)('of %s has a footprint that follows the curve', (_, rails) => {
    const outerFace = 100.75 * Math.cos(Math.PI / 180) + 0.035;
    expectFindings(check([rails, water(through([...onCurve(104, 45), -2], 45, 1))]), horizontal(103.9 - outerFace, 5));
    expectFindings(check([rails, water(through([...onCurve(85, 45), -2], 45, 5))]));
  });

  it('has a turnout whose branch has a direction of its own', () => {
    const branch = railsAlong([
      [10, 0],
      [20, 1],
      [30, 4],
      [40, 10],
      [50, 20],
    ])
      .flat()
      .map(asRail);
    expectFindings(check([track(), branch, water('42 12 -2, 48 18 -2')]), horizontal(0, 5));
    expectFindings(check([track(), branch, water('38 15 -0.9, 52 15 -0.9')]), vertical(0.8, 1));
    expectFindings(check([track(), branch, water('22 -12 -1.2, 22 12 -1.2')]));
  });
});

// Water needs 1.5 beside a kerb or a trench, 0.15 under a trench and, by the 1998 edition, 0.5 under a channel.
inEachPlace('kerbs, trenches and channels', ({ check }) => {
  const lengths = [0, 10, 20, 30, 40, 50].map((x) => [x, x + 10]);
  const stones = Array.from({ length: 60 }, (_, x) => block([x, -0.1, -0.3], [x + 1, 0.1, 0.1]));
  const troughs = (name) => lengths.map((span) => named(name, trough(span, 0, -1, 1, 1, 0.1)));

  it.each([
    ['a kerb by its class', stones.map((shape) => solid('IfcKerb', shape)), 0.1],
    ['路缘石', stones.map((shape) => named('路缘石', shape)), 0.1],
    ['电缆沟', troughs('电缆沟'), 0.5],
    ['a cable trench', troughs('Cable trench'), 0.5],
  ])('judge a run beside or along under %s by the horizontal figure, once', (_, elements, halfWidth) => {
    expectFindings(check([elements, beside(1.2)]), horizontal(1.1 - halfWidth, 1.5));
    expectFindings(check([elements, water(through([30, 0, -2], 25, 15))]), horizontal(0, 1.5));
    expectFindings(check([elements, water(through([30, 0, -2], 35, 15))]));
  });

  it.each([
    ['电缆沟', 0.15],
    ['排水明沟', 0.5],
    ['Open channel', 0.5],
  ])('judge a run across %s by the vertical figure', (name, figure) => {
    const set = shippedSet(figure === 0.5 ? 'gb50289-1998' : 'gb50289-2016');
    expectFindings(check([troughs(name), water(through([30, 0, -1.2], 50, 15))], { set }), vertical(0.1, figure));
  });

  it('follow a kerb round a corner', () => {
    const kerb = solid(
      'IfcKerb',
      meshOf(block([0, -0.1, -0.3], [60, 0.1, 0.1]), block([59.8, 0.1, -0.3], [60, 20, 0.1])),
    );
    expectFindings(check([kerb, water('50 10 -2, 70 10 -2')]));
    expectFindings(check([kerb, water('59.9 8 -2, 59.9 16 -2')]), horizontal(0, 1.5));
  });
});
