import { Box3, OctahedronGeometry, PlaneGeometry, Triangle, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, test } from 'vitest';
import { transformPoint, turnAndShift } from '../../shared/geometry/affine.ts';
import { countCells, FILLED, REGION_SHIFT, TOUCHED } from '../../shared/voxel/grid.ts';
import { layGrid } from '../../shared/voxel/lay-grid.ts';
import { orientedBoxOf, SITE_AXES, sidesOf } from '../../shared/voxel/oriented-box.ts';
import { voxelize } from '../../shared/voxel/voxelize.ts';
import { box, hollowPipe, meshOf, randomTurn, seeded, sphere, torus, withoutTriangles } from './meshes.ts';

function fill(shapes, resolution, range = layGrid(shapes, resolution)) {
  const bodies = shapes.map((shape, region) => ({ shapes: [shape], region }));
  const { grid, solidities } = voxelize(bodies, range, resolution);
  const { counts, filledCells } = countCells(grid, bodies.length);
  const volumes = [...filledCells].map((cells) => cells * grid.cellM ** 3);
  return { grid, solidities, counts, volumes, volume: volumes.reduce((a, b) => a + b) };
}

const cube = (half) => ({ axes: SITE_AXES, min: [-half, -half, -half], max: [half, half, half] });

function* cellsOf({ size, strides, cells, placement }) {
  for (let i = 0; i < size[0]; i++) {
    for (let j = 0; j < size[1]; j++) {
      for (let k = 0; k < size[2]; k++) {
        const cell = cells[i * strides[0] + j * strides[1] + k * strides[2]];
        yield { cell, centre: transformPoint(placement, [i + 0.5, j + 0.5, k + 0.5]) };
      }
    }
  }
}

/** The centres that are filled though clearly outside, or empty though clearly inside. `depthAt` is positive inside. */
const wrongCells = (grid, depthAt, margin) =>
  [...cellsOf(grid)]
    .filter(({ cell, centre }) => (cell & FILLED ? depthAt(centre) < -margin : depthAt(centre) > margin))
    .map(({ centre }) => centre);

describe('at 256 cells, turned at random, the volume is within 1%', () => {
  const cases = [
    ['sphere', () => sphere(), (4 / 3) * Math.PI],
    ['torus', () => torus(), 2 * Math.PI ** 2 * 0.3 ** 2],
    ['hollow pipe', () => hollowPipe(0.25, 0.2, 2), Math.PI * (0.25 ** 2 - 0.2 ** 2) * 2],
  ];
  test.each(cases.flatMap((entry) => [1, 2, 3].map((seed) => [entry[0], seed, ...entry.slice(1)])))(
    '%s, seed %i',
    (_name, seed, make, trueVolume) => {
      const { volume, solidities, grid } = fill([meshOf(make().applyQuaternion(randomTurn(seeded(seed))))], 256);
      expect(Math.abs(volume / trueVolume - 1)).toBeLessThan(0.01);
      expect(solidities).toEqual(['solid']);
      expect(Math.max(...grid.size)).toBe(256);
    },
  );

  // Every section of a pipe along the grid meets the same cells, so their error does not average out.
  test.each([
    [0.1, 0.08, 2],
    [0.11, 0.1, 3],
    [0.05, 0.04, 2],
    [0.15, 0.1, 6],
    [0.3, 0.29, 1],
  ])('a tube of radii %f and %f, %f long', (radiusM, boreRadiusM, length) => {
    const to = new Vector3(length, 0, 0).applyQuaternion(randomTurn(seeded(7))).toArray();
    const { volume } = fill([{ type: 'cylinder', from: [0, 0, 0], to, radiusM, boreRadiusM }], 256);
    expect(Math.abs(volume / (Math.PI * (radiusM ** 2 - boreRadiusM ** 2) * length) - 1)).toBeLessThan(0.01);
  });
});

describe('the grid', () => {
  test('lies along a turned box, at survey coordinates', () => {
    const turned = box(4, 2, 1).applyQuaternion(randomTurn(seeded(5)));
    const shapes = [meshOf(turned, turnAndShift(0, [500_000, 6_000_000, 30]))];
    const sides = sidesOf(orientedBoxOf(shapes)).toSorted();
    for (const [k, side] of [1, 2, 4].entries()) expect(sides[k]).toBeCloseTo(side, 5);
    const { counts, volume } = fill(shapes, 32);
    expect(counts).toEqual({ inside: 30 * 14 * 6, shell: 32 * 16 * 8 - 30 * 14 * 6, outside: 0 });
    expect(volume).toBeCloseTo(8, 4);
  });

  test("keeps the site's axes where turning gains nothing", () => {
    expect(orientedBoxOf([meshOf(sphere())]).axes).toEqual(SITE_AXES);
  });
});

describe('overlapping solids give their union', () => {
  const pair = () => [box(2, 2, 2), box(1, 1, 1).translate(1, 0, 0)];

  test('as two elements, of which the smaller has the shared cells', () => {
    const shapes = pair().map((geometry) => meshOf(geometry));
    expect(fill(shapes, 40).volumes).toEqual([7.5, 1]);
    expect(fill(shapes.toReversed(), 40).volumes).toEqual([1, 7.5]);
  });

  test('within one mesh', () => expect(fill([meshOf(mergeGeometries(pair()))], 40).volume).toBe(8.5));

  test('while a cavity stays empty', () => {
    const cavity = box(1, 1, 1).scale(-1, 1, 1);
    expect(fill([meshOf(mergeGeometries([box(2, 2, 2), cavity]))], 40).volume).toBeCloseTo(7, 9);
  });
});

describe('no streaks', () => {
  test('where rays pass through edges and vertices', () => {
    // Cell centres fall on whole numbers, as do the vertices, and many lie on the edges and faces.
    const { grid, solidities } = fill([meshOf(new OctahedronGeometry(8))], 21, cube(10.5));
    expect(wrongCells(grid, (p) => 8 - Math.abs(p[0]) - Math.abs(p[1]) - Math.abs(p[2]), 0.01)).toEqual([]);
    expect(solidities).toEqual(['solid']);
    expect(fill([meshOf(box(8, 8, 8, 8))], 21, cube(10.5)).volume).toBe(512);
  });

  test('where triangles face either way', () => {
    const mesh = meshOf(hollowPipe(1, 0.5, 1));
    const random = seeded(3);
    for (let i = 0; i < mesh.triangles.indices.length; i += 3) {
      if (random() < 0.5) mesh.triangles.indices.subarray(i, i + 3).reverse();
    }
    const depthAt = ([x, y, z]) => Math.min(1 - Math.hypot(x, z), Math.hypot(x, z) - 0.5, y, 1 - y);
    expect(wrongCells(fill([mesh], 48).grid, depthAt, 0.002)).toEqual([]);
  });

  test.each([
    ['one hole', ([, , z]) => z > 0.95],
    ['two holes that face each other', ([, , z]) => Math.abs(z) > 0.95],
    ['a hole along each axis', (centre) => Math.max(...centre) > 0.95],
  ])('in a sphere with %s', (_name, isHole) => {
    const { grid, solidities } = fill([withoutTriangles(meshOf(sphere(1, 64)), isHole)], 48, cube(1.2));
    expect(wrongCells(grid, (centre) => 1 - Math.hypot(...centre), 0.06)).toEqual([]);
    expect(solidities).toEqual(['holed']);
  });

  test('in a box without a lid', () => {
    expect(fill([withoutTriangles(meshOf(box(2, 2, 2)), ([, , z]) => z > 0.9)], 16).volume).toBe(8);
  });
});

test('a solid that is written face by face is filled', () => {
  const whole = meshOf(box(2, 2, 2));
  const shapes = [0, 1, 2].map((k) => withoutTriangles(whole, (centre) => Math.abs(centre[k]) < 0.9));
  const [asOneElement, asOneLayer] = [[shapes], shapes.map((shape) => [shape])];
  for (const elements of [asOneElement, asOneLayer]) {
    const { grid, solidities } = voxelize(
      elements.map((own) => ({ shapes: own, region: 0 })),
      cube(2),
      16,
    );
    expect([countCells(grid, 1).filledCells[0], solidities[0]]).toEqual([512, 'solid']);
  }
});

test('a sheet stays shell, even a hilly one', () => {
  const terrain = new PlaneGeometry(10, 10, 30, 30);
  const { position } = terrain.attributes;
  for (let i = 0; i < position.count; i++) position.setZ(i, Math.sin(position.getX(i)) * Math.cos(position.getY(i)));
  for (const sheet of [terrain, new PlaneGeometry(3, 2)]) {
    const { volume, solidities, counts } = fill([meshOf(sheet)], 48);
    expect([volume, solidities[0], counts.inside]).toEqual([0, 'sheet', 0]);
    expect(counts.shell).toBeGreaterThanOrEqual(48 * 32);
  }
});

test("the shell is the cells that three.js's triangle-box test finds, also where the grid cuts the mesh", () => {
  const random = seeded(11);
  for (let round = 0; round < 30; round++) {
    const corners = [0, 1, 2].map(() => [0, 1, 2].map(() => 3 * random() - 1.5));
    const triangles = { positions: Float64Array.from(corners.flat()), indices: Uint32Array.of(0, 1, 2) };
    const { grid } = voxelize([{ shapes: [{ ...meshOf(box(1, 1, 1)), triangles }], region: 5 }], cube(1), 10);
    const triangle = new Triangle(...corners.map((corner) => new Vector3(...corner)));
    const touches = (centre, side) =>
      new Box3()
        .setFromCenterAndSize(new Vector3(...centre), new Vector3(side, side, side))
        .intersectsTriangle(triangle);
    const wrong = [...cellsOf(grid)].filter(({ cell, centre }) =>
      cell ? cell !== ((5 << REGION_SHIFT) | TOUCHED) || !touches(centre, 0.201) : touches(centre, 0.199),
    );
    expect(wrong).toEqual([]);
  }
});
