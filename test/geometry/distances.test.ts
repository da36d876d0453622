import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { turnAndShift } from '../../shared/geometry/affine.ts';
import { gapBetween, planGapBetween } from '../../shared/geometry/gap.ts';
import { overlapBetween } from '../../shared/geometry/overlap.ts';
import { transformShape } from '../../shared/geometry/transform-shape.ts';
import { distance } from '../../shared/geometry/vector.ts';
import { block, box, cylinder, meshOf, sheet } from '../support/layout.ts';
import { anyStraight, footprintDistance, metres, partingMove, pointDistance, solidDistance } from './brute-force.ts';

const check = (property, numRuns) =>
  fc.assert(property, { seed: 20261225, numRuns: numRuns * Number(process.env.PIPECLEAR_FUZZ ?? 1) });
const atSurvey = (shape) => transformShape(shape, turnAndShift(0.7, [500_000, 6_000_000, 40]));
const anyBox = anyStraight(1.5, 3).filter(({ type }) => type === 'box');

describe('the gap', () => {
  it('equals brute force for cylinders and boxes, and its link joins the two surfaces', () => {
    check(
      fc.property(anyStraight(1.5, 6), anyStraight(1.5, 6), (a, b) => {
        const { distanceM, onA, onB } = gapBetween([a], [b]);
        expect(Math.abs(distanceM - solidDistance(a, b))).toBeLessThan(5e-5);
        expect(Math.abs(distance(onA, onB) - distanceM)).toBeLessThan(1e-5);
        expect(pointDistance(a, onA) + pointDistance(b, onB)).toBeLessThan(1e-5);
        expect(Math.abs(gapBetween([atSurvey(a)], [atSurvey(b)]).distanceM - distanceM)).toBeLessThan(1e-5);
      }),
      80,
    );
  });

  it('stays exact between long runs that are nearly parallel', () => {
    check(
      fc.property(
        metres(0.4, 2),
        metres(-0.05, 0.05),
        metres(-0.05, 0.05),
        metres(1, 200),
        fc.boolean(),
        (aside, drift, rise, start, isDuct) => {
          const main = isDuct ? box([0, 0, 0], [500, 0, 0], 0.4, 0.3) : cylinder([0, 0, 0], [500, 0, 0], 0.3);
          const other = cylinder([start, aside, 0], [start + 250, aside + drift, rise], 0.2);
          expect(
            Math.abs(gapBetween([atSurvey(main)], [atSurvey(other)]).distanceM - solidDistance(other, main)),
          ).toBeLessThan(5e-5);
        },
      ),
      30,
    );
  });

  it('in plan equals the widest strip between the footprints', () => {
    check(
      fc.property(anyStraight(2, 6), anyStraight(2, 6), (a, b) => {
        expect(Math.abs(planGapBetween([a], [b]).distanceM - footprintDistance(a, b))).toBeLessThan(5e-5);
      }),
      80,
    );
  });

  it('to a mesh is the least of those to the boxes that it is made of', () => {
    check(
      fc.property(anyStraight(2, 4), fc.array(anyBox, { minLength: 1, maxLength: 6 }), (straight, boxes) => {
        const expected = Math.min(...boxes.map((one) => gapBetween([straight], [one]).distanceM));
        fc.pre(expected > 0);
        const asMesh = straight.type === 'box' ? meshOf(straight) : straight;
        for (const [a, b] of [
          [straight, meshOf(...boxes)],
          [meshOf(...boxes), asMesh],
        ]) {
          expect(Math.abs(gapBetween([atSurvey(a)], [atSurvey(b)]).distanceM - expected)).toBeLessThan(1e-5);
          expect(gapBetween([a], [b], expected - 1e-4)).toBeNull();
        }
      }),
      150,
    );
  });

  it('is measured from a flat end', () => {
    const gap = gapBetween([cylinder([0, 0, 0], [1, 0, 0], 1)], [cylinder([1.2, 0, 0], [3, 0, 0], 0.6)]);
    expect(gap.distanceM).toBeCloseTo(0.2, 6);
  });
});

describe('the depth of an overlap', () => {
  it('is the shortest move that parts two convex solids', () => {
    check(
      fc.property(anyStraight(0.3, 2), anyStraight(0.3, 2), (a, b) => {
        const expected = partingMove(a, b);
        const overlap = overlapBetween([a], [b]);
        if (!overlap) return void expect(expected).toBeLessThan(0.002);
        // No shorter move is known, and this one does part them.
        expect(overlap.depthM).toBeLessThan(expected + 5e-4);
        const moved = transformShape(
          b,
          turnAndShift(
            0,
            overlap.direction.map((k) => k * (overlap.depthM + 0.001)),
          ),
        );
        expect(gapBetween([a], [moved]).distanceM).toBeGreaterThan(0.0009);
        expect(pointDistance(a, overlap.point) + pointDistance(b, overlap.point)).toBeLessThan(1e-5);
      }),
      80,
    );
  });

  it('is found whatever the solids are drawn as', () => {
    const far = block([50, 50, 50], [51, 51, 51]);
    check(
      fc.property(anyBox, anyBox, (a, b) => {
        const depthM = overlapBetween([a], [b])?.depthM ?? 0;
        expect(Math.abs((overlapBetween([meshOf(a)], [meshOf(b)])?.depthM ?? 0) - depthM)).toBeLessThan(1e-4);
        // With a second lump, a mesh is no longer convex.
        for (const first of [a, meshOf(a, block([-51, 50, 50], [-50, 51, 51]))]) {
          const found = overlapBetween([first], [meshOf(b, far)]);
          if (depthM === 0) expect(found).toBeNull();
          if (depthM > 0.005) expect(found).not.toBeNull();
          expect(found?.depthM ?? 0).toBeLessThan(depthM + 1e-4);
        }
      }),
      300,
    );
  });

  const bent = (...shapes) => meshOf(...shapes, block([0, 20, 0], [1, 21, 1]));
  const duct = box([0, 0, 0], [4, 0, 0], 0.4, 0.3);
  it.each([
    ['two services along one axis', cylinder([0, 0, 0], [4, 0, 0], 0.3), cylinder([3.9, 0, 0], [8, 0, 0], 0.3), 0.1],
    [
      'two meshed ducts along one axis',
      bent(duct),
      meshOf(box([3.9, 0, 0], [8, 0, 0], 0.4, 0.3), block([9, 9, 9], [10, 10, 10])),
      0.1,
    ],
    ['a pipe wholly inside a block', cylinder([1, 1, 1], [2, 1, 1], 0.2), bent(block([0, 0, 0], [3, 2, 2])), 1.1],
    ['a pipe that grazes a slab', cylinder([1, 1, 0.28], [2, 1, 0.28], 0.2), bent(block([0, 0, 0], [3, 2, 0.2])), 0.02],
    [
      'a pipe through a wall that is not convex',
      cylinder([1, -1, 1], [1, 1, 1], 0.1),
      bent(block([0, 0, 0], [3, 0.2, 2])),
      0.15,
    ],
    [
      'a pipe through a sheet',
      cylinder([1, 1, -1], [1, 1, 1], 0.1),
      sheet([0, 0, 0, 5, 0, 0, 0, 5, 0], [0, 1, 2]),
      0.05,
    ],
  ])('of %s', (_, a, b, depthM) => {
    expect(overlapBetween([atSurvey(a)], [atSurvey(b)]).depthM).toBeCloseTo(depthM, 3);
  });

  it.each([
    ['boxes', (shape) => shape],
    ['convex meshes', meshOf],
    ['any meshes', (shape) => meshOf(shape, transformShape(shape, turnAndShift(0, [0, 0, 9])))],
  ])('is none where two turned ducts share a face, as %s', (_, draw) => {
    const beside = box([1, 0.4, 0], [5, 0.4, 0], 0.4, 0.3);
    expect(overlapBetween([atSurvey(draw(duct))], [atSurvey(draw(beside))])).toBeNull();
  });
});
