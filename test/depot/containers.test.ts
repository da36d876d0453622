import { expect, it } from 'vitest';
import { block, box, cylinder, element, meshOf } from '../support/layout.ts';
import {
  cable,
  expectFindings,
  HARD,
  horizontal,
  inEachPlace,
  inOnePiece,
  named,
  sewer,
  trough,
  tube,
  water,
  workshop,
} from './depot.ts';

const segment = (name, shape, className = 'IfcPipeSegment') => element('segment', className, '', [shape], { name });
const [FROM, TO] = [
  [0, 0, -2],
  [20, 0, -2],
];
/** 3 by 2 outside, about the line y = 0, z = -2. */
const gallery = (name = '综合管廊', y = 0) =>
  named(name, meshOf(trough([0, 20], y, -3, 3, 1.8, 0.2), block([0, y - 1.5, -1.2], [20, y + 1.5, -1])));

inEachPlace('a container', ({ check }) => {
  /** Each with how far its side stands from the line y = 0, z = -2. */
  const CONTAINERS = [
    ['套管', segment('套管', tube(FROM, TO, 0.4, 0.36)), 0.2],
    ['a sleeve drawn solid', segment('Sleeve', cylinder(FROM, TO, 0.4)), 0.2],
    ['a conduit', segment('', tube(FROM, TO, 0.16, 0.15), 'IfcCableCarrierSegment'), 0.08],
    ['a duct bank', named('Duct bank', box(FROM, TO, 0.6, 0.4)), 0.3],
    ['a tray drawn solid', segment('', box(FROM, TO, 0.4, 0.1), 'IfcCableCarrierSegment'), 0.2],
    ['an open tray', segment('桥架', trough([0, 20], 0, -2.05, 0.4, 0.1, 0.01), 'IfcCableCarrierSegment'), 0.2],
    ['电缆沟', named('电缆沟', trough([0, 20], 0, -2.5, 1, 1, 0.1)), 0.5],
    ['a gallery', gallery('Utility gallery'), 1.5],
  ];

  it.each(CONTAINERS)('does not clash with what runs inside it: %s', (_, container) => {
    expectFindings(check([container, cable('-5 0 -2, 25 0 -2')]));
    expectFindings(check([container, cable('5 0 -2, 15 0 -2')]));
  });

  it.each(CONTAINERS)('clashes with what cuts its wall and does not enter it: %s', (_, container, side) => {
    expectFindings(
      check([
        container,
        cable([
          [-5, side - 0.005, -2],
          [25, side - 0.005, -2],
        ]),
      ]),
      HARD,
    );
  });

  it.each(CONTAINERS.slice(0, 6))('clashes with a line that runs across it: %s', (_, container) => {
    expectFindings(check([container, water('10 -5 -2, 10 5 -2')]), HARD);
  });

  it('lets a cable enter a trench through its wall', () => {
    expectFindings(check([CONTAINERS[6][1], cable('5 -5 -2, 5 0 -2, 15 0 -2')]));
  });

  it.each(['检查井', 'Manhole'])('holds the pipes that enter a %s, and clashes with one that clips it', (name) => {
    const manhole = named(name, tube([0, 0, -3], [0, 0, 0], 1.4, 1));
    const drains = [sewer('-9 0 -2, -0.3 0 -2'), sewer('0.3 0 -2.3, 9 0 -2.3')];
    expectFindings(check([manhole, drains]));
    expectFindings(check([manhole, water('0.75 -9 -1, 0.75 9 -1')]), HARD);
  });

  it('has contents that are judged against each other as indoor parts', () => {
    expectFindings(check([gallery(), water('1 -0.5 -2, 19 -0.5 -2'), sewer('1 0.5 -2, 19 0.5 -2')]));
    expectFindings(
      check([gallery(), water('1 -0.3 -2, 19 -0.3 -2'), sewer('1 0.3 -2, 19 0.3 -2')]),
      horizontal(0.3, 0.5),
    );
    expectFindings(check([gallery(), water('1 0 -2, 19 0 -2'), sewer('1 0.25 -2, 19 0.25 -2')]), HARD);
  });

  it('stands for its contents, with their categories', () => {
    const sleeve = segment('Sleeve', tube(FROM, TO, 0.4, 0.36));
    const result = check([sleeve, water('1 0 -2, 19 0 -2'), sewer('0 1.2 -2, 20 1.2 -2')]);
    expectFindings(result, horizontal(0.8, 1));
    expect([result.findings[0].a.ids[0], result.findings[0].b.ids[0]]).toContain(sleeve.id);
    // A gallery needs 0.5 from a building, and the water in it 1.0.
    expectFindings(check([workshop(), gallery('综合管廊', -2.3), water('1 -2.3 -2, 19 -2.3 -2')]), horizontal(0.8, 1));
  });

  it('stands for its contents with its own category too', () => {
    // A sewer needs 0.5 from a cable, and 1.5 from a gallery.
    expectFindings(
      check([gallery(), cable('1 1.2 -2, 19 1.2 -2'), sewer('0 2.9 -2, 20 2.9 -2')]),
      horizontal(1.2, 1.5),
    );
  });

  it('does not stand for what lies beyond its ends', () => {
    const sleeve = segment('Sleeve', tube(FROM, [4, 0, -2], 0.4, 0.36));
    expectFindings(check([sleeve, water('-5 0 -2, 30 0 -2'), sewer('15 1 -2, 30 1 -2')]), horizontal(0.7, 1));
  });

  it('may lie in another', () => {
    expectFindings(check([CONTAINERS[6][1], CONTAINERS[2][1], cable('-5 0 -2, 25 0 -2')]));
  });

  it('does not hold a pipe that is wider than its bore', () => {
    expectFindings(check([CONTAINERS[2][1], water('-5 0 -2, 25 0 -2')]), HARD);
    expectFindings(check([CONTAINERS[0][1], water('-5 0.09 -2, 25 0.09 -2')]), HARD);
  });

  it('does not hide a pipe that strikes both it and its contents', () => {
    const { findings } = check([CONTAINERS[6][1], cable('1 0 -2, 19 0 -2'), water('10 -5 -2, 10 5 -2')]);
    expect(findings.map(({ kind }) => kind)).toContain('hard');
  });

  it("clashes with a line that sinks through a trench's floor along its length", () => {
    expectFindings(check([CONTAINERS[6][1], cable('-5 0 -2.3, 25 0 -2.48')]), HARD);
  });

  it('does not excuse the legs of one element that lie outside it', () => {
    const line = inOnePiece(water('-5 0 -2, 25 0 -2, 25 20 -2'));
    expectFindings(check([CONTAINERS[0][1], line, sewer('26 8 -2, 26 18 -2')]), horizontal(0.7, 1));
  });

  it('can be corrected by the user', () => {
    const elements = [{ ...segment('', tube(FROM, TO, 0.4, 0.36)), layer: 'S-01' }, cable('-5 0 -2, 25 0 -2')];
    expectFindings(check(elements), HARD);
    expectFindings(check(elements, { mappings: [{ layer: 'S-01', isContainer: true }] }));
    const sleeved = [{ ...elements[0], name: 'Sleeve' }, elements[1]];
    expectFindings(check(sleeved, { mappings: [{ layer: 'S-01', isContainer: false }] }), HARD);
  });
});
