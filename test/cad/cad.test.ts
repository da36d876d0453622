import { describe, expect, it } from 'vitest';
import { statedBy } from '../../main/readers/cad/attributes.ts';
import { arcPoints, splinePoints } from '../../main/readers/cad/curves.ts';
import { extrude, meshOfFaces, revolve } from '../../main/readers/cad/meshes.ts';
import { asOneThing } from '../../main/readers/cad/one-thing.ts';
import { triangulateFace } from '../../shared/geometry/triangulate.ts';
import { cross, distance, dot, lerp, subtract } from '../../shared/geometry/vector.ts';
import { pointsOf } from '../support/near.ts';

const cornersOf = ({ positions, indices }) =>
  Array.from({ length: indices.length / 3 }, (_, t) =>
    [0, 1, 2].map((k) => [...positions.slice(indices[3 * t + k] * 3, indices[3 * t + k] * 3 + 3)]),
  );
const volumeOf = (mesh) => cornersOf(mesh).reduce((sum, [a, b, c]) => sum + dot(a, cross(b, c)) / 6, 0);
const ELL = pointsOf('2 1 0, 1 1 0, 1 2 0, 0 2 0, 0 0 0, 2 0 0, 2 1 0');

describe('curves', () => {
  it.each([0.05, 1, 300])('keeps the chords of an arc of radius %d m within half a millimetre', (radius) => {
    const mm = radius * 1000;
    const points = arcPoints({ centre: [0, 0, 0], u: [mm, 0, 0], v: [0, 0, mm], startRad: 0, sweepRad: -2 }, 0.001);
    expect(distance(points.at(-1), [mm * Math.cos(2), 0, -mm * Math.sin(2)])).toBeLessThan(1e-6);
    expect(mm - distance(lerp(points[0], points[1], 0.5), [0, 0, 0])).toBeLessThanOrEqual(0.5);
  });

  it('follows a rational spline that is a quarter circle', () => {
    const poles = pointsOf('5 0 0, 5 5 0, 0 5 0');
    const points = splinePoints({ degree: 2, poles, knots: [0, 0, 0, 1, 1, 1], weights: [1, Math.SQRT1_2, 1] });
    expect([points[0], points.at(-1)]).toEqual([poles[0], poles[2]]);
    for (const [i, point] of points.slice(1).entries()) {
      expect(distance(point, [0, 0, 0])).toBeCloseTo(5, 9);
      expect(distance(lerp(point, points[i], 0.5), [0, 0, 0])).toBeGreaterThan(4.9995);
    }
    expect(splinePoints({ degree: 2, poles, knots: [0, 0, 1, 1] })).toBeNull();
  });
});

describe('meshes', () => {
  it.each([1, -1])('fills a concave face with a hole, and keeps its winding (%d)', (side) => {
    const positions = [...ELL.slice(0, 6), ...pointsOf('.2 .2 0, .7 .2 0, .7 .7 0, .2 .7 0')].flatMap(([x, y]) => [
      5e5 + x * side,
      6e6,
      y,
    ]);
    const indices = triangulateFace(positions, [0, 1, 2, 3, 4, 5], [[6, 7, 8, 9]]);
    const areas = cornersOf({ positions, indices }).map(([a, b, c]) => -cross(subtract(b, a), subtract(c, a))[1] / 2);
    expect(areas.every((area) => area * side > 0)).toBe(true);
    expect(areas.reduce((sum, area) => sum + area)).toBeCloseTo(2.75 * side, 6);
  });

  it('refuses a face that names no vertex', () => {
    expect(meshOfFaces(ELL.flat(), [[0, 1, 7]])).toBeNull();
  });

  it('extrudes and revolves to the volumes that Pappus gives', () => {
    expect(volumeOf(extrude(ELL, [1, 0, 4], true))).toBeCloseTo(12, 9);
    for (const sweepRad of [1, 2 * Math.PI]) {
      const solid = revolve(ELL, { origin: [-1, 0, 0], axis: [0, -1, 0], sweepRad }, true);
      expect(volumeOf(solid) / (3 * (1 + 5 / 6) * sweepRad)).toBeCloseTo(1, 3);
    }
  });
});

describe('attributes', () => {
  it.each([
    [{ OUTSIDE_DIAMETER: '219.1' }, { outerDiameterM: 0.2191 }],
    [{ Diameter: 0.3, 外径: '３２５' }, { outerDiameterM: 0.325 }],
    [{ 'OD (in)': 4 }, { outerDiameterM: 0.1016 }],
    [{ dia: '8"' }, { outerDiameterM: 0.2032 }],
    [{ 管径: 'DN200' }, { nominalDiameterM: 0.2 }],
    [{ 规格: 'Φ219x6' }, { outerDiameterM: 0.219 }],
    [{ 规格: '325×10' }, { outerDiameterM: 0.325 }],
    [{ Size: '400x200' }, { section: { widthM: 0.4, heightM: 0.2 } }],
    [
      { 内径: 400, 壁厚: 50 },
      { outerDiameterM: 0.5, nominalDiameterM: 0.4 },
    ],
    [
      { 材质: 'PE', Manufacturer: '3M', 保温厚度: 4 },
      { material: 'PE', maker: '3M', insulationM: 0.004 },
    ],
    [{ Diameter: 'see note', Colour: 3, OD: '0' }, {}],
  ])('reads %j', (attributes, expected) => {
    expect(statedBy(Object.entries(attributes))).toEqual(expected);
  });

  it('takes a bare size in an imperial drawing as inches', () => {
    expect(statedBy([['OD', 4]], 0.0254)).toEqual({ outerDiameterM: 0.1016 });
  });
});

describe('a block or cell', () => {
  const line = (layer, text) => ({ layer, shapes: [], centreLine: pointsOf(text) });
  const tube = (layer, text, radiusM = 0.1) => {
    const [from, to] = pointsOf(text);
    return { layer, shapes: [{ type: 'cylinder', from, to, radiusM }] };
  };

  it('is one pipe where it holds a body, its centre line and its edges', () => {
    const [body, axis] = [tube('water', '0 0 0, 5 0 0'), line('guides', '0 0 0, 5 0 0')];
    expect(asOneThing([line('water', '0 .1 0, 5 .1 0'), axis, body])).toEqual({ ...body, centreLine: axis.centreLine });
  });

  it('is one pipe where its lines chain, and one valve where its bodies are stout', () => {
    const lines = [line('gas', '1 0 0, 2 0 0'), line('gas', '2 3 0, 2 0 0'), line('gas', '0 0 0, 1 0 0')];
    expect(asOneThing(lines).centreLine).toEqual(pointsOf('2 3 0, 2 0 0, 1 0 0, 0 0 0'));
    expect(asOneThing([tube('gas', '0 0 0, .3 0 0'), tube('gas', '.15 0 0, .15 0 .4', 0.02)]).shapes).toHaveLength(2);
  });

  it('is one pole with its arm, where the same bodies of a service are two pipes', () => {
    const bodies = (layer) => [tube(layer, '0 0 0, 0 0 8'), tube(layer, '0 0 8, 2 0 8')];
    expect([asOneThing(bodies('灯杆')).shapes.length, asOneThing(bodies('给水'))]).toEqual([2, null]);
  });

  it.each([
    ['two layers', [tube('water', '0 0 0, .3 0 0'), tube('gas', '.3 0 0, .6 0 0')]],
    ['pipes that cross', [tube('gas', '0 0 0, 2 0 0'), tube('gas', '1 -1 0, 1 1 0')]],
    ['bodies apart', [tube('gas', '0 0 0, .3 0 0'), tube('gas', '0 1 0, .3 1 0')]],
    ['lines apart', [line('gas', '0 0 0, 1 0 0'), line('gas', '0 1 0, 1 1 0')]],
    ['a line that goes on from a body', [tube('gas', '0 0 0, 2 0 0'), line('gas', '2 0 0, 9 0 0')]],
    ['another service within a body', [tube('sleeve', '0 0 0, 2 0 0', 0.5), line('power', '0 .2 0, 2 .2 0')]],
  ])('is taken apart for %s', (_, pieces) => {
    expect(asOneThing(pieces)).toBeNull();
  });
});
