import { expect, it } from 'vitest';
import { block, box, cylinder, element, meshOf, pipe, solid } from '../support/layout.ts';
import {
  expectFindings,
  flatGround,
  HARD,
  horizontal,
  inEachPlace,
  inOnePiece,
  named,
  PENETRATION,
  through,
  water,
  workshop,
} from './depot.ts';

// Water needs 1.0 beside a building, 0.5 beside a pole and 3.0 beside a tower.

const closeTo = (values) => values.map((value) => expect.closeTo(value, 3));

inEachPlace('a building', ({ check }) => {
  /** They stand 0.3 proud of the south wall. */
  const footings = [1, 6, 11, 16].map((x) => solid('IfcFooting', block([x, -0.3, -1.5], [x + 1, 0.7, -0.2])));
  const alongside = water('-5 -0.9 -1, 55 -0.9 -1');

  it('is the parts that touch, and gives one finding for a buried run', () => {
    expectFindings(check([workshop(), footings, alongside]), horizontal(0.5, 1));
    expectFindings(check([workshop(), footings, workshop(30), alongside]), horizontal(0.5, 1), horizontal(0.8, 1));
  });

  it('is also the parts that share an IfcBuilding', () => {
    const shared = [workshop(), footings, workshop(30)].flat(Infinity).map((part) => ({ ...part, building: 'B' }));
    expectFindings(check([shared, alongside]), horizontal(0.5, 1));
  });

  it.each(['建筑', 'Building'])('is known by the name %s', (name) => {
    expectFindings(check([workshop(0, (_, shape) => named(name, shape)), alongside]), horizontal(0.8, 1));
  });

  it.each([
    ['a building', workshop(), 1],
    ['a pole', named('电杆', cylinder([10, 5, -1], [10, 5, 8], 0.3)), 0.5],
    ['a tower', named('铁塔', block([8, 3, -1], [12, 7, 20])), 3],
  ])('is at a horizontal distance of 0 from a run that passes beneath %s', (_, obstacle, figure) => {
    for (const angleDeg of [0, 50, 90]) {
      expectFindings(check([obstacle, water(through([10, 5, -2], angleDeg, 25))]), horizontal(0, figure));
    }
  });

  it('is passed beneath by a line of several runs too', () => {
    const { findings } = check([workshop(), water('5 -9 -2, 5 5 -2, 15 5 -2, 15 19 -2')]);
    expectFindings({ findings: findings.filter(({ id, group }) => id === group) }, horizontal(0, 1));
  });

  it('exempts a line that ends inside its footprint', () => {
    expectFindings(check([workshop(), water('10 -9 -1, 10 3 -1')]));
    expectFindings(check([workshop(), water('10 -9 -1.5, 10 -0.5 -1.5, 10 0.5 -1, 10 3 -1, 14 3 -1')]));
  });

  it('exempts a line that rises inside its footprint', () => {
    expectFindings(check([workshop(), flatGround(), water('10 -9 -1, 10 3 -1, 10 3 2, 14 3 2')]), PENETRATION);
  });

  it('exempts an entry only back to where it turns parallel to the wall', () => {
    expectFindings(check([workshop(), water('2 -0.6 -1, 10 -0.6 -1, 10 3 -1')]), horizontal(0.5, 1));
  });

  it('exempts an entry only back to where it stands clear', () => {
    expectFindings(check([workshop(), water('4 -0.4 -1, 4 -5 -1, 10 -5 -1, 10 3 -1')]), horizontal(0.4, 1));
  });

  it('judges each leg of a line that is one element', () => {
    expectFindings(check([workshop(), inOnePiece(water('2 -5 -1, 10 -5 -1, 10 3 -1'))]));
    expectFindings(check([workshop(), inOnePiece(water('2 -0.6 -1, 10 -0.6 -1, 10 3 -1'))]), horizontal(0.5, 1));
    expectFindings(check([workshop(), inOnePiece(water('5 -9 -2, 5 5 -2, 15 5 -2, 15 19 -2'))]), horizontal(0, 1));
  });

  it('does not exempt a main that passes beneath it for a branch that ends or rises inside', () => {
    const main = water('-9 5 -2, 29 5 -2');
    expectFindings(check([workshop(), main, water('10 5 -2, 10 8 -2')]), horizontal(0, 1));
    expectFindings(check([workshop(), main, water('10 5 -2, 10 5 -0.5')]), horizontal(0, 1));
  });

  it('does not take a change of size beneath it for an end', () => {
    const { findings } = check([workshop(), water('-9 5 -2, 10 5 -2'), pipe('water', [10, 5, -2], [29, 5, -2], 0.15)]);
    expectFindings({ findings: findings.filter(({ id, group }) => id === group) }, horizontal(0, 1));
  });

  it('does not take a line that stops short of it, or cuts its corner, for an entry', () => {
    expectFindings(check([workshop(), water('10 -9 -1, 10 -0.4 -1')]), horizontal(0.4, 1));
    expectFindings(check([workshop(), water('-4 5 -1, 5 -4 -1')]), horizontal(0, 1));
  });

  it('takes an entry into a room that has walls and no floor', () => {
    const walls = workshop().slice(2);
    expectFindings(check([walls, water('10 -9 -1, 10 3 -1')]));
    expectFindings(check([walls, water('10 -9 -1, 10 19 -1')]), horizontal(0, 1));
  });

  it("does not exempt one building's entry from another", () => {
    const annexe = solid('IfcWall', block([10.6, -8, 0], [10.8, -3, 3]));
    expectFindings(check([workshop(), annexe, water('10 -9 -1, 10 3 -1')]), horizontal(0.5, 1));
  });

  it('does not exempt a main for the entry that branches from it', () => {
    expectFindings(check([workshop(), alongside, water('10 -0.9 -1, 10 3 -1')]), horizontal(0.8, 1));
  });
});

inEachPlace('a penetration', ({ check, local }) => {
  const room = [workshop(), flatGround()];

  it('through a wall is hard, with the size and place of its opening', () => {
    const result = check([room, water('10 -3 2, 10 3 2')]);
    expectFindings(result, PENETRATION);
    const { centre, shape, width, height, thickness } = result.findings[0].opening;
    expect([shape, width, height, thickness, ...local(centre)]).toEqual([
      'round',
      ...closeTo([0.2, 0.2, 0.2, 10, 0.1, 2]),
    ]);
  });

  it('by a duct has a rectangular opening', () => {
    const duct = element('segment', 'IfcDuctSegment', 'duct', [box([10, -3, 2], [10, 3, 2], 0.6, 0.3)]);
    const { shape, width, height } = check([room, duct]).findings[0].opening;
    expect([shape, width, height]).toEqual(['rectangular', ...closeTo([0.6, 0.3])]);
  });

  it('through a slab, or a wall that is a mesh, is one too', () => {
    expectFindings(check([room, water('10 5 4, 10 5 8')]), PENETRATION);
    const corner = solid('IfcWall', meshOf(block([0, 0, 0], [20, 0.2, 6]), block([0, 0.2, 0], [0.2, 10, 6])));
    expectFindings(check([corner, flatGround(), water('-3 5 2, 3 5 2')]), PENETRATION);
  });

  it('is listed for each wall that a run passes', () => {
    const result = check([room, water('10 -3 2, 10 13 2')]);
    expectFindings(result, PENETRATION, PENETRATION);
    expect(result.findings.map(({ opening }) => local(opening.centre)[1]).sort()).toEqual(closeTo([0.1, 9.9]));
  });

  it.each([
    [44, PENETRATION],
    [46, HARD],
    [80, HARD],
  ])('at %d° from square is %s', (offSquareDeg, row) => {
    expectFindings(check([room, water(through([10, 0.1, 2], 90 - offSquareDeg, 4))]), row);
  });

  it('is found where a joint of the pipe falls within the wall', () => {
    const { findings } = check([room, water('10 -3 2, 10 0.1 2, 10 3 2')]);
    expectFindings({ findings }, PENETRATION);
    expectFindings(check([room, inOnePiece(water('5 -3 2, 10 -3 2, 10 3 2, 15 3 2'))]), PENETRATION);
  });

  it('is not one where the same element also runs along in the wall', () => {
    const { findings } = check([room, inOnePiece(water('10 -3 2, 10 3 2, 12 3 2, 12 0.25 2, 18 0.25 2'))]);
    expect(findings.filter(({ kind, tags }) => kind === 'hard' && !tags.includes('penetration'))).toHaveLength(1);
  });

  it('of a basement wall is an opening, and the line an entry', () => {
    expectFindings(check([workshop(), flatGround(4), water('10 -9 2, 10 3 2')]), PENETRATION);
  });

  it('is none where the wall has its opening', () => {
    const pieces = [
      [0, 9.8, 0, 6],
      [10.2, 20, 0, 6],
      [9.8, 10.2, 0, 1.8],
      [9.8, 10.2, 2.2, 6],
    ];
    const wall = solid('IfcWall', meshOf(...pieces.map(([x0, x1, z0, z1]) => block([x0, 0, z0], [x1, 0.2, z1]))));
    expectFindings(check([wall, flatGround(), water('10 -3 2, 10 3 2')]));
  });

  it('must pass right through', () => {
    expectFindings(check([room, water('10 3 2, 10 0.1 2')]), HARD);
    expectFindings(check([room, water('5 0.1 2, 15 0.1 2')]), HARD);
  });

  it.each(['IfcBeam', 'IfcColumn', 'IfcPile', 'IfcFooting'])('is never through an %s', (className) => {
    expectFindings(check([room, solid(className, block([9, 4.9, 0], [11, 5.1, 6])), water('10 3 2, 10 7 2')]), HARD);
  });

  it('is listed after the other findings, in a group of its own', () => {
    const column = solid('IfcColumn', block([9.8, 2, 0], [10.2, 2.4, 6]));
    const result = check([room, column, water('10 -3 2, 10 5 2')]);
    expect(result.findings.map(({ id, group, tags }) => [id === group, tags.includes('penetration')])).toEqual([
      [true, false],
      [true, true],
    ]);
  });
});
