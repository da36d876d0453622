import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { affineOf, transformPoint, transformPositions } from '../../shared/geometry/affine.ts';
import { recogniseSolid } from '../../shared/geometry/fit-solid.ts';
import { tessellate } from '../../shared/geometry/tessellate.ts';
import { cross, distance, levelAcross, normalize } from '../../shared/geometry/vector.ts';

const between = (min, max) => fc.integer({ min: 0, max: 1e6 }).map((i) => min + ((max - min) * i) / 1e6);
const placements = fc
  .tuple(between(0, 6.28), between(-1.5, 1.5), fc.constantFrom([0, 0, 0], [500_000, 6_000_000, 40]))
  .map(([turn, pitch, origin]) => {
    const z = normalize([Math.cos(turn) * Math.cos(pitch), Math.sin(turn) * Math.cos(pitch), Math.sin(pitch)]);
    return affineOf(levelAcross(z), cross(z, levelAcross(z)), z, origin);
  });
const placed = (m, { positions, indices }) => ({ positions: transformPositions(m, positions), indices });
const seeded = { seed: 7, numRuns: 300 };

/** Rings of `point(ring, angle)`, stitched, with fans over both ends. */
function loft(rings, point, { sides = 24, caps = true, kept = sides } = {}) {
  const positions = [];
  const indices = [];
  for (let ring = 0; ring < rings; ring++) {
    for (let i = 0; i < sides; i++) {
      positions.push(...point(ring, (2 * Math.PI * i) / sides));
      const [a, b] = [ring * sides + i, ring * sides + ((i + 1) % sides)];
      if (ring > 0 && i < kept) indices.push(a - sides, b - sides, b, a - sides, b, a);
      if (caps && (ring === 0 || ring === rings - 1) && i > 0 && i < sides - 1) indices.push(ring * sides, a, b);
    }
  }
  return { positions: Float64Array.from(positions), indices: Uint32Array.from(indices) };
}
const round = (radius, angle, z) => [radius * Math.cos(angle), radius * Math.sin(angle), z];
const turned = (profile, options) =>
  loft(profile.length, (ring, angle) => round(profile[ring][0], angle, profile[ring][1]), options);
const rod = (radius, length, options) => loft(2, (ring, angle) => round(radius, angle, ring * length), options);
const joined = (a, b) => ({
  positions: Float64Array.of(...a.positions, ...b.positions),
  indices: Uint32Array.of(...a.indices, ...b.indices.map((i) => i + a.positions.length / 3)),
});

function expectEnds(fit, from, to, within = 1e-6) {
  const [near, far] = distance(fit.from, from) < distance(fit.to, from) ? [fit.from, fit.to] : [fit.to, fit.from];
  expect(Math.max(distance(near, from), distance(far, to))).toBeLessThan(within);
}

describe('recogniseSolid', () => {
  it('recovers cylinders and tubes of any size, slenderness and place', () => {
    const sizes = fc.tuple(between(-3, -0.4), between(-2, 1.5), fc.integer({ min: 8, max: 64 }), fc.boolean());
    fc.assert(
      fc.property(placements, sizes, (m, [logRadius, logLength, sides, isTube]) => {
        const radiusM = 10 ** logRadius;
        const [from, to] = [transformPoint(m, [0, 0, 0]), transformPoint(m, [0, 0, 10 ** logLength])];
        const boreRadiusM = isTube ? 0.9 * radiusM : undefined;
        const fit = recogniseSolid(tessellate({ type: 'cylinder', from, to, radiusM, boreRadiusM }, sides));
        expectEnds(fit, from, to);
        expect(fit.radiusM).toBeCloseTo(radiusM, 7);
        expect(fit.boreRadiusM ?? 0).toBeCloseTo(boreRadiusM ?? 0, 7);
      }),
      seeded,
    );
  });

  it('recovers a box along its longest side', () => {
    fc.assert(
      fc.property(placements, between(0.002, 1), between(0.002, 1), between(1.1, 30), (m, widthM, heightM, length) => {
        const box = { type: 'box', from: [0, 0, 0], to: [0, 0, length], across: [1, 0, 0], widthM, heightM };
        const fit = recogniseSolid(placed(m, tessellate(box)));
        expectEnds(fit, transformPoint(m, box.from), transformPoint(m, box.to), 1e-5);
        expect(fit.widthM).toBeCloseTo(widthM, 5);
        expect(fit.heightM).toBeCloseTo(heightM, 5);
      }),
      seeded,
    );
  });

  it.each([
    ['open ends', rod(0.1, 3, { caps: false })],
    ['rings along it', loft(4, (ring, angle) => round(0.1, angle, ring))],
    ['ends turned against each other', loft(2, (ring, angle) => round(0.1, angle + ring * 0.1, ring * 3))],
    ['both sides of each face', joined(rod(0.1, 3), rod(0.1, 3))],
    ['a solid core', joined(rod(0.1, 3), rod(0.05, 3))],
  ])('takes a cylinder with %s, rounded to 0.1 mm', (_, mesh) => {
    fc.assert(
      fc.property(placements, (m) => {
        const { positions, indices } = placed(m, mesh);
        const fit = recogniseSolid({ positions: positions.map((value) => Math.round(value * 1e4) / 1e4), indices });
        expectEnds(fit, transformPoint(m, [0, 0, 0]), transformPoint(m, [0, 0, 3]), 3e-4);
        expect(fit.radiusM).toBeCloseTo(0.1, 4);
        expect(fit.boreRadiusM).toBeUndefined();
      }),
      { ...seeded, numRuns: 40 },
    );
  });

  const bend = (radius, sweep) =>
    loft(9, (ring, angle) => {
      const [reach, turn] = [radius + 0.1 * Math.cos(angle), (sweep * ring) / 8];
      return [reach * Math.cos(turn), 0.1 * Math.sin(angle), reach * Math.sin(turn)];
    });
  const halfPipe = rod(0.1, 3, { caps: false, kept: 12 });
  it.each([
    ['a bend', bend(0.3, Math.PI / 2)],
    ['a pipe bowed by 2 mm', bend(6000, 10 / 6000)],
    ['a cone', loft(2, (ring, angle) => round(0.1 + 0.002 * ring, angle, 10 * ring))],
    ['a 2 mm conduit that tapers', loft(2, (ring, angle) => round(0.001 + 0.0001 * ring, angle, ring))],
    ['a reducer', loft(4, (ring, angle) => round(ring < 2 ? 0.1 : 0.08, angle, ring))],
    ['a socket', loft(4, (ring, angle) => round(ring < 2 ? 0.1 : 0.11, angle, [0, 5.9, 5.9, 6][ring]))],
    ['an end mitred by 1°', loft(2, (ring, angle) => round(0.1, angle, ring * (20 + 0.00175 * Math.cos(angle))))],
    ['two mitres alike', loft(2, (ring, angle) => round(0.1, angle, 5 * ring + 0.02 * Math.cos(angle)))],
    ['an oval', loft(2, (ring, angle) => [0.1 * Math.cos(angle), 0.097 * Math.sin(angle), ring])],
    ['a half pipe with two sides', joined(halfPipe, halfPipe)],
    [
      'two lengths with a gap',
      joined(
        rod(0.1, 1),
        loft(2, (ring, angle) => round(0.1, angle, 1.01 + ring)),
      ),
    ],
    ['a tapered duct', loft(2, (ring, angle) => round(0.3 + 0.005 * ring, angle, 4 * ring), { sides: 4 })],
    ['a mitred duct', loft(2, (ring, angle) => round(0.3, angle, ring * (4 + 0.01 * Math.cos(angle))), { sides: 4 })],
    ['a flat sheet', loft(2, (ring, angle) => round(1 + ring, angle, 0), { caps: false })],
  ])('refuses %s', (_, mesh) => {
    fc.assert(
      fc.property(placements, fc.boolean(), (m, isPipe) => recogniseSolid(placed(m, mesh), isPipe) === null),
      { ...seeded, numRuns: 40 },
    );
  });

  // biome-ignore format: a profile
  const [cup, sleeve] = [[[0.6, 0], [0.6, 2], [0.5, 2], [0.5, 0.2]], [[1, 0], [1, 0.5], [0.9, 0.5], [0.9, 0], [1, 0]]];
  it.each([
    ['a chamber with a floor', turned(cup), 2],
    ['a short hollow box', turned(sleeve, { sides: 4, caps: false }), 0.5],
    ['an open-ended box', rod(1, 0.5, { sides: 4, caps: false }), 0.5],
    ['a hexagon', rod(0.1, 3, { sides: 6 }), 3],
    ['a large octagon', rod(1, 3, { sides: 8 }), 3],
  ])('fills %s only if it is a pipe', (_, mesh, length) => {
    expect(recogniseSolid(mesh)).toBeNull();
    expectEnds(recogniseSolid(mesh, true), [0, 0, 0], [0, 0, length]);
  });
});
