import { describe, expect, it } from 'vitest';
import { checkSite } from '../../shared/check/check.ts';
import { buildSite } from '../../shared/site/site.ts';
import {
  anyPair,
  block,
  box,
  check,
  cylinder,
  element,
  fitting,
  line,
  meshOf,
  model,
  pipe,
  placed,
  ruleSet,
  solid,
  standardsOf,
} from '../support/layout.ts';

const set = anyPair(0.5);
const kinds = (...given) => check(...given).findings.map(({ kind }) => kind);
const main = (more) => pipe('water', [0, 0, 0], [10, 0, 0], 0.2, more);

describe('duplicates', () => {
  it('give one finding for each copy, in one group, and only one goes on', () => {
    const { findings } = check([main(), main(), main(), pipe('sewer', [0, 0.5, 0], [10, 0.5, 0], 0.2)], { set });
    expect(findings.map(({ kind }) => kind)).toEqual(['clearance', 'duplicate', 'duplicate']);
    expect(findings[2].group).toBe(findings[1].id);
  });

  it('are found drawn backwards, as a mesh, and in another model', () => {
    const backwards = pipe('water', [10, 0, 0.0008], [0, 0, 0.0008], 0.2);
    expect(kinds(null, { set, models: [model([main()]), model([backwards], { name: 'other.ifc' })] })).toEqual([
      'duplicate',
    ]);
    const valve = () => fitting('water', meshOf(block([0, 0, 0], [1, 1, 1]), block([0, 0, 2], [1, 1, 3])));
    expect(kinds([valve(), valve()], { set })).toEqual(['duplicate']);
  });

  it('are not two pipes 2 mm apart', () => {
    expect(kinds([main(), pipe('water', [0, 0.002, 0], [10, 0.002, 0], 0.2)], { set })).toEqual(['hard']);
  });

  it('of two services are both held to their own figures', () => {
    const rules = ruleSet([['gas', 'power', 1, 1]]);
    const site = [
      main({ id: 'a' }),
      { ...main({ id: 'b' }), layer: 'gas' },
      pipe('power', [0, 0.5, 0], [10, 0.5, 0], 0.1),
    ];
    expect(kinds(site, { set: rules })).toEqual(['clearance', 'duplicate']);
  });
});

describe('joints', () => {
  const branch = (layer, more) => pipe(layer, [5, 0, 0], [5, 4, 0], 0.1, more);
  const system = (name) => ({ systems: [{ name }] });

  it.each([
    ['fire', 'water', []],
    ['', 'water', []],
    ['sewer_storm', 'sewer', []],
    ['sewer_storm', 'sewer_foul', ['hard']],
    ['gas', 'water', ['hard']],
  ])('between %s and %s give %j', (first, second, expected) => {
    expect(kinds([{ ...main(), layer: second }, branch(first)], { set })).toEqual(expected);
  });

  it('compare systems without a trailing number', () => {
    expect(kinds([main(system('Supply 1')), branch('water', system('Supply 12'))], { set })).toEqual([]);
    expect(kinds([main(system('Supply 1')), branch('water', system('Return 1'))], { set })).toEqual(['hard']);
  });

  it('are made by ports, whatever the services', () => {
    expect(kinds(null, { set, models: [model([main(), branch('gas')], { connections: [[0, 1]] })] })).toEqual([]);
  });

  it('reach 10 mm from an end', () => {
    const ending = (gap) => kinds([main(), pipe('water', [5, 0.1 + gap, 0], [5, 4, 0], 0.1)], { set });
    expect([ending(0.009), ending(0.012)]).toEqual([[], ['clearance']]);
  });

  it('hold a cross of four pipes, but not a line that is merely cut inside another', () => {
    const halves = line(
      'water',
      [
        [0, 0, 0],
        [5, 0, 0],
        [10, 0, 0],
      ],
      0.2,
    );
    const crossing = (z) =>
      line(
        'water',
        [
          [5, -4, z],
          [5, 0, z],
          [5, 4, z],
        ],
        0.2,
      );
    expect([kinds([...halves, ...crossing(0)], { set }), kinds([...halves, ...crossing(0.05)], { set })]).toEqual([
      [],
      ['hard'],
    ]);
  });

  it('let two pipes overlap inside their fitting', () => {
    const tee = fitting('water', meshOf(block([9.7, -0.3, -0.3], [10.3, 0.3, 0.3])));
    const legs = [
      pipe('water', [0, 0, 0], [9.97, -0.12, 0], 0.2),
      pipe('water', [10.05, 4, 0.11], [10, -0.05, 0.11], 0.2),
    ];
    expect([kinds(legs, { set }), kinds([...legs, tee], { set })]).toEqual([['hard'], []]);
  });

  describe.each([0, 0.4, 2])('between meshed pipes, turned by %s rad,', (turnRad) => {
    const meshed = (diameter, ...points) => {
      const legs = points.slice(1).map((to, i) => cylinder(points[i], to, diameter));
      return element('segment', 'IfcPipeSegment', 'water', [meshOf(...legs)]);
    };
    const beside = (other) => {
      const bent = meshed(0.2, [0, 0, 0], [10, 0, 0], [12, 2, 0]);
      return check(placed([bent, other], turnRad, [5e5, 3e6, 10]), { set }).findings;
    };

    it.each([
      ['end to end', meshed(0.2, [12, 2, 0], [14, 4, 0], [20, 4, 0])],
      ['in a socket', meshed(0.22, [0.15, 0, 0], [-5, 0, 0], [-7, 2, 0])],
      ['at a branch that ends on the wall', meshed(0.1, [5, 0.1, 0], [5, 4, 0], [3, 6, 0])],
      ['at a branch that ends on the axis', meshed(0.1, [5, 0, 0], [8, -3, 0], [8, -6, 0])],
      ['at the end of a pipe ten times as wide', meshed(2, [0, 0, 0], [-30, 0, 0], [-40, 10, 0])],
    ])('are made %s', (_, other) => {
      expect(beside(other)).toEqual([]);
    });

    it.each([0, 0.05, 0.12])('are not made where one crosses the other %s m above its axis', (z) => {
      expect(beside(meshed(0.1, [5, -4, z], [6, 4, z], [4, 6, z])).map(({ kind }) => kind)).toEqual(['hard']);
    });

    it('are not made where one crosses 5 mm clear of the other', () => {
      const findings = beside(meshed(0.1, [5, -4, 0.155], [6, 4, 0.155], [4, 6, 0.155]));
      expect(findings).toMatchObject([{ kind: 'clearance', actual: expect.closeTo(0.005, 3) }]);
    });
  });

  it('pass through a sliver, which is itself dropped', () => {
    const points = [
      [0, 0, 0],
      [5, 0, 0],
      [5.006, 0.006, 0],
      [5.006, 4, 0],
    ];
    const result = check(line('water', points, 0.2), { set });
    expect([result.summary.runs, result.findings]).toEqual([2, []]);
  });
});

describe('merging', () => {
  const runsOf = (elements) => check(elements, { set }).summary.runs;
  const next = (more = {}, from = 10, diameter = 0.2) => ({
    ...pipe('water', [from, 0, 0], [20, 0, 0], diameter),
    ...more,
  });

  it('takes pieces of one section, layer and model, across a crack or a socket', () => {
    expect([10, 10.008, 9.9].map((from) => runsOf([main(), next({}, from)]))).toEqual([1, 1, 1]);
    expect(
      [next({ layer: '给水' }), next({}, 10, 0.21), next({}, 10.02)].map((other) => runsOf([main(), other])),
    ).toEqual([2, 2, 2]);
    expect(check(null, { set, models: [model([main()]), model([next()], { name: 'other.ifc' })] }).summary.runs).toBe(
      2,
    );
  });

  it('moves no surface by more than 1 mm along a gentle curve', () => {
    const arc = Array.from({ length: 201 }, (_, i) => [
      2000 * Math.sin((i - 100) / 4000),
      2000 * Math.cos((i - 100) / 4000) - 2000,
      0,
    ]);
    const { findings, summary } = check([...line('water', arc, 0.2), pipe('gas', [3.3, 0.4, -1], [3.3, 0.4, 1], 0.1)], {
      set,
    });
    expect(summary.runs).toBeLessThan(100);
    expect(Math.abs(findings[0].actual - (Math.hypot(3.3, 2000.4) - 2000.15))).toBeLessThan(0.001);
  });

  it('keeps every id, with the one at the link first', () => {
    const pieces = [0, 1, 2, 3].map((i) => pipe('water', [3 * i, 0, 0], [3 * i + 3, 0, 0], 0.2, { id: `w${i}` }));
    const [{ a, b }] = check([...pieces, pipe('gas', [7, -2, 0.3], [7, 2, 0.3], 0.1)], { set }).findings;
    expect([a, b].find(({ layer }) => layer === 'water').ids).toEqual(['w2', 'w0', 'w1', 'w3']);
  });

  it('does not take ducts that are turned against each other', () => {
    const duct = (from, width, height) =>
      element('segment', 'IfcDuctSegment', '', [box([from, 0, 0], [from + 5, 0, 0], width, height)]);
    expect([runsOf([duct(0, 0.6, 0.3), duct(5, 0.6, 0.3)]), runsOf([duct(0, 0.6, 0.3), duct(5, 0.3, 0.6)])]).toEqual([
      1, 2,
    ]);
  });
});

describe('a finding', () => {
  it('has its link from side a to side b, in the middle of a shared stretch', () => {
    const [{ a, link }] = check([pipe('sewer', [4, 0.6, 0], [14, 0.6, 0], 0.4), main()], { set }).findings;
    const ends = [
      [7, 0.1, 0],
      [7, 0.4, 0],
    ].map((end) => end.map((value) => expect.closeTo(value, 4)));
    expect(link).toEqual(a.layer === 'water' ? ends : ends.toReversed());
  });

  it('is made for both parts where two files reuse an id', () => {
    const models = [
      model([main({ id: 'same' })]),
      model([pipe('gas', [5, -2, 0], [5, 2, 0], 0.1, { id: 'same' })], { name: 'gas.ifc' }),
    ];
    const [{ kind, a, b }] = check(null, { set, models }).findings;
    expect([kind, a.model, b.model]).toEqual(['hard', 'gas.ifc', 'site.ifc']);
  });

  it('is not made for a space or the ground', () => {
    const around = block([-1, -1, -1], [11, 1, 1]);
    expect(
      kinds([main(), element('space', 'IfcSpace', '', [around]), element('ground', 'IfcSite', '', [around])], { set }),
    ).toEqual([]);
    expect(kinds([main(), solid('IfcStair', around)], { set })).toEqual(['hard']);
  });

  it('is not made between two obstacles under one clearance, though one be a trench', () => {
    const trench = solid('IfcBuildingElementProxy', block([0, 0, 0], [9, 1, 1]), { name: 'Cable trench' });
    expect(kinds([trench, solid('IfcWall', block([0, 1.1, 0], [9, 1.3, 3]))], { set })).toEqual([]);
  });

  it('is one for a swept pipe, and a group for a line of several', () => {
    const points = [
      [0, 0.5, 0],
      [4, 0.45, 0],
      [7, 0.55, 0],
      [10, 0.5, 0],
    ];
    const swept = element(
      'segment',
      'IfcPipeSegment',
      'gas',
      points.slice(1).map((to, i) => cylinder(points[i], to, 0.1)),
    );
    expect(check([main(), swept], { set }).findings).toMatchObject([
      { relation: null, actual: expect.closeTo(0.3, 3) },
    ]);
    const { findings } = check([main(), ...line('gas', points, 0.1)], { set });
    expect(findings.map(({ group }) => group)).toEqual(Array(3).fill(findings[0].id));
  });

  it('is made at the outside of a swept corner', () => {
    const swept = element('segment', 'IfcPipeSegment', 'gas', [
      cylinder([-5, 0, 0], [0, 0, 0], 0.4),
      cylinder([0, 0, 0], [0, -5, 0], 0.4),
    ]);
    const { findings, notChecked } = check([swept, pipe('water', [0.4, 0.4, -2], [0.4, 0.4, 2], 0.1)], { set });
    expect(findings).toMatchObject([{ actual: expect.closeTo(Math.hypot(0.4, 0.4) - 0.25, 4) }]);
    // A mitre's tip lies at (0.2, 0.2), which is 0.283 m from the corner.
    expect(notChecked.map(({ en }) => en)).toContainEqual(expect.stringMatching(/1 swept pipe on "gas".* 0\.083 m/));
  });

  it('has no warning of sharp corners for the chords of a swept arc', () => {
    const points = [0, 1, 2, 3, 4, 5, 6].map((step) => [2 * Math.cos(step / 4), 2 * Math.sin(step / 4), 0]);
    const chords = points.slice(1).map((to, i) => cylinder(points[i], to, 1));
    const { notChecked } = check([element('segment', 'IfcPipeSegment', 'gas', chords)], { set });
    expect(notChecked.filter(({ en }) => en.startsWith('Sharp corners'))).toEqual([]);
  });

  it.each([
    ['a run', cylinder([0, 0, 0], [10, 0, 0], 0.1)],
    ['a mesh', meshOf(cylinder([0, 0, 0], [10, 0, 0], 0.1))],
  ])('is made for %s that clashes with a part at one place and passes near it at another', (_, shape) => {
    const frame = solid('IfcBeam', meshOf(block([1, -1, -0.02], [1.2, 1, 0.3]), block([6, -1, 0.15], [6.2, 1, 0.3])));
    expect(check([element('segment', 'IfcPipeSegment', 'gas', [shape]), frame], { set }).findings).toMatchObject([
      { kind: 'hard' },
      { kind: 'clearance', actual: expect.closeTo(0.1, 3) },
    ]);
  });

  it('is made where a meshed pipe crosses well clear, and then runs alongside', () => {
    const curved = element('segment', 'IfcPipeSegment', 'sewer', [
      meshOf(cylinder([2, -3, -1], [2, 0.6, -1], 0.2), cylinder([2, 0.6, -1], [10, 0.6, -1], 0.2)),
    ]);
    expect(check([main(), curved]).findings).toMatchObject([
      { direction: 'horizontal', required: 1, actual: expect.closeTo(0.4, 2) },
    ]);
  });

  it('says horizontal for two ducts side by side that touch', () => {
    const duct = (layer, y) =>
      element('segment', 'IfcDuctSegment', layer, [box([0, y, 0], [5, y, 0], 0.4, 0.3)], {
        systems: [{ name: layer }],
      });
    expect(check([duct('a', 0), duct('b', 0.4)], { set }).findings).toMatchObject([
      { kind: 'clearance', direction: 'horizontal', actual: 0 },
    ]);
  });
});

it('an open site gives the same findings as a fresh one after its figure changes', () => {
  const elements = [main(), ...[0.5, 0.9, 2.2].map((y) => pipe('gas', [0, y, 0], [10, y, 0], 0.1))];
  const site = buildSite([model(elements)], standardsOf(set));
  for (const metres of [0.4, 0.45, 2.5, 0.1]) {
    const changed = anyPair(metres);
    expect(checkSite(site, standardsOf(changed)).findings).toEqual(check(elements, { set: changed }).findings);
  }
});

describe('what is not checked is said', () => {
  it('for a pair with no figure', () => {
    const result = check([main(), pipe('oil', [0, 0.5, 0], [10, 0.5, 0], 0.1)]);
    expect(result.pairsWithoutFigure).toEqual([{ a: 'oil', b: 'water_le200', set: 'gb50289-2016' }]);
  });

  it('for a centre line with no size, until its layer has one', () => {
    const drawn = element('unknown', 'LINE', '给水', [], {
      centreLine: [
        [0, 0, 0],
        [5, 0, 0],
      ],
    });
    expect(check([drawn]).unchecked).toMatchObject([{ id: drawn.id, range: { min: [0, 0, 0], max: [5, 0, 0] } }]);
    const sized = check([drawn], { mappings: [{ layer: '给*', diameterM: 0.3 }] });
    expect([sized.unchecked, sized.summary.pipes]).toEqual([[], 1]);
  });

  it('for lines that nothing shows to be pipes', () => {
    const drawn = element('unknown', 'LINE', 'Level 5', [], {
      centreLine: [
        [0, 9, 0],
        [5, 9, 0],
      ],
    });
    expect(check([main(), drawn]).warnings[0].en).toMatch(/1 lines on "Level 5"/);
  });

  it('for an access distance with nothing to keep it around', () => {
    const notes = check([main()], { access: [{ category: 'gas', distanceM: 1 }] }).notChecked;
    expect(notes.at(-1).en).toMatch(/none were found/);
    expect(() => check([main()], { access: [{ category: 'gass', distanceM: 1 }] })).toThrow(/"gass"/);
  });

  it('for a filter or a mapping that matches nothing', () => {
    expect(() => check([main()], { layers: ['water', 'gass'] })).toThrow(/--layers: "gass" matches no layer/);
    expect(check([main()], { mappings: [{ layer: 'gass', category: 'gas' }] }).warnings[0].en).toMatch(/"gass"/);
  });

  it('for models that lie far apart, and for a site with no pipes', () => {
    const far = model([pipe('gas', [500_000, 0, 0], [500_010, 0, 0], 0.1)], { name: 'far.ifc' });
    expect(check(null, { models: [model([main()]), far] }).warnings[0].en).toMatch(/far apart.*500\.0 km/);
    expect(check([solid('IfcWall', block([0, 0, 0], [1, 1, 1]))]).warnings[0].en).toMatch(/No pipes/);
  });
});
