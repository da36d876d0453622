import { expect, it } from 'vitest';
import { block, element, terrain } from '../support/layout.ts';
import { cover, expectFindings, flatGround, inEachPlace, inOnePiece, named, tube, water, workshop } from './depot.ts';

// Water needs 0.7 under a road, and 0.6 elsewhere.

inEachPlace('cover', ({ check, local }) => {
  const ROAD = block([8, -20, -0.2], [12, 20, 0]);

  it("is the height from a run's top to the ground above it", () => {
    const result = check([flatGround(), water('0 0 -0.6, 20 0 -0.6')]);
    expectFindings(result, cover(0.5, 0.6));
    expect(result.findings[0].link.map((point) => local(point)[2]).sort((a, b) => a - b)).toEqual([
      expect.closeTo(-0.5, 3),
      expect.closeTo(0, 3),
    ]);
    expectFindings(check([flatGround(), water('0 0 -0.7, 20 0 -0.7')]));
  });

  it('is taken in a narrow hollow between the ends', () => {
    const ditch = terrain([-50, 13.1, 13.2, 13.3, 250], [-50, 50], (x) => (x === 13.2 ? -0.6 : 0));
    const result = check([ditch, water('0 0 -1.1, 200 0 -1.1')]);
    expectFindings(result, cover(0.4, 0.6));
    expect(local(result.findings[0].link[0])[0]).toBeCloseTo(13.2, 2);
  });

  it('is taken at the high end of a sloping run', () => {
    // The top of the end face stands r cos(slope) above the centre line, with a slope of 3 in 4.
    expectFindings(check([flatGround(), water('0 0 -3.5, 4 0 -0.5')]), cover(0.5 - 0.1 * 0.8, 0.6));
  });

  it('is taken to the top of ground that is a solid', () => {
    const earth = element('ground', 'IfcEarthworksFill', '', [block([-50, -50, -9], [50, 50, 0])]);
    expectFindings(check([earth, water('0 0 -0.6, 20 0 -0.6')]), cover(0.5, 0.6));
  });

  it.each([
    ['its class', element('ground', 'IfcPavement', '', [ROAD])],
    ['the name 路面', named('路面', ROAD)],
    ['the name pavement', named('Asphalt pavement', ROAD)],
  ])('is held to the figure for roads under pavement known by %s', (_, road) => {
    expectFindings(check([flatGround(), road, water('0 0 -0.75, 20 0 -0.75')]), cover(0.65, 0.7));
    expectFindings(check([flatGround(), road, water('0 0 -0.75, 7 0 -0.75')]));
  });

  it('is measured from a road that stands above the terrain', () => {
    const raised = named('路面', block([-5, -20, 0], [25, 20, 0.3]));
    expectFindings(check([flatGround(), raised, water('0 0 -0.55, 20 0 -0.55')]));
  });

  it.each(['地形', 'Terrain'])('is measured to ground named %s', (name) => {
    expectFindings(check([named(name, ...flatGround().shapes), water('0 0 -0.6, 20 0 -0.6')]), cover(0.5, 0.6));
  });

  it('is taken at the shallowest leg of a line that is one element', () => {
    expectFindings(check([flatGround(), inOnePiece(water('0 0 -2, 10 0 -0.6, 20 0 -0.6, 20 10 -2'))]), cover(0.5, 0.6));
  });

  it('is short where a level main comes out in the side of a ditch', () => {
    const ditch = terrain([-50, 8, 10, 12, 50], [-50, 50], (x) => (x === 10 ? -2 : 0));
    expect(check([ditch, water('0 0 -1, 20 0 -1')]).findings.map(({ kind }) => kind)).toContain('cover');
  });

  it('is short for a run whose top shows above the ground', () => {
    expect(check([flatGround(), water('0 0 -0.05, 20 0 -0.05')]).findings.map(({ kind }) => kind)).toEqual(['cover']);
  });

  it('is not excused for a shallow run by the riser at its end', () => {
    expectFindings(check([flatGround(), water('0 0 -0.6, 20 0 -0.6, 20 0 2')]), cover(0.5, 0.6));
    expectFindings(check([flatGround(), inOnePiece(water('0 0 -0.6, 20 0 -0.6, 20 0 2'))]), cover(0.5, 0.6));
    expectFindings(check([flatGround(), water('0 0 -1, 20 0 -1, 20 0 2')]));
  });

  it('is measured to the top of a sleeve', () => {
    const sleeve = named('套管', tube([7, 0, -0.85], [13, 0, -0.85], 0.4, 0.36));
    expectFindings(
      check([flatGround(), named('路面', ROAD), sleeve, water('0 0 -0.85, 20 0 -0.85')]),
      cover(0.65, 0.7),
    );
  });

  it('is not asked of a run indoors, overhead or beyond the ground', () => {
    const runs = ['2 5 0.3, 18 5 0.3', '2 30 0.3, 18 30 0.3', '200 0 -0.3, 220 0 -0.3'].map((path) => water(path));
    expectFindings(check([flatGround(), workshop(), runs]));
  });
});
