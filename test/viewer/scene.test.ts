import fc from 'fast-check';
import { BufferAttribute, BufferGeometry, DoubleSide, Mesh, MeshBasicMaterial, Raycaster, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { fitBoxes } from '../../renderer/viewer/camera/fit.ts';
import { HOME, orbit, zoom } from '../../renderer/viewer/camera/pose.ts';
import { CameraRig } from '../../renderer/viewer/camera/rig.ts';
import { shadeCorners } from '../../renderer/viewer/drawing/creases.ts';
import { SceneIndex } from '../../renderer/viewer/scene-index.ts';
import { packScene, unpackScene } from '../../shared/api/scene.ts';
import { turnAndShift } from '../../shared/geometry/affine.ts';
import { tessellate } from '../../shared/geometry/tessellate.ts';
import { add } from '../../shared/geometry/vector.ts';
import { block, box, cylinder, meshOf } from '../support/layout.ts';

const SURVEY = [500_000, 6_000_000, 40];
const model = {};
const partsOf = (shapes, layer = '给水 <b>') =>
  shapes.map((shape) => ({
    model,
    element: { layer },
    kind: 'pipe',
    classification: { category: null },
    shapes: [shape],
  }));
const sceneOf = (shapes, unchecked = []) => unpackScene(packScene(partsOf(shapes), unchecked, [model]).buffer);

describe('a packed scene', () => {
  it('keeps a tenth of a millimetre at survey coordinates, even beside a stray part at the origin', () => {
    const at = (x) => add(SURVEY, [x, 0.1234, 0.5]);
    const shapes = [
      cylinder(at(0.0001), at(400.0002), 0.2),
      box(at(1), at(2), 0.4, 0.2),
      meshOf(block(at(3.0003), add(at(4), [0, 1, 1]))),
    ];
    const index = new SceneIndex(sceneOf([...shapes, cylinder([0, 0, 0], [1, 0, 0], 0.1)]));
    shapes.forEach((shape, part) => {
      const [drawn] = index.shapesOf([part]);
      const { positions } = tessellate(index.shape(drawn));
      const errors = tessellate(shape).positions.map((value, i) =>
        Math.abs(positions[i] + index.scene.origin[i % 3] - value),
      );
      expect(Math.max(...errors)).toBeLessThan(1e-4);
    });
  });

  it('holds one copy of a shared mesh, the names of layers, and the ranges of what was not checked', () => {
    const mesh = meshOf(block([0, 0, 0], [1, 1, 1]));
    const range = { min: [0, 0, 0], max: [1, 2, 3] };
    const scene = sceneOf([mesh, { ...mesh, placement: turnAndShift(1, [5, 0, 0]) }], [{ range }, { range: null }]);
    expect(scene.indices.length).toBe(36);
    expect(scene.layers).toEqual([{ model: 0, layer: '给水 <b>', system: null, kind: 'pipe', category: null }]);
    expect(scene.uncheckedRanges).toEqual([range]);
  });

  it('may be empty', () => {
    expect(new SceneIndex(sceneOf([])).boxes).toHaveLength(0);
  });
});

const point = fc.tuple(...Array(3).fill(fc.integer({ min: -3000, max: 3000 }).map((mm) => mm / 1000 + 1e-5)));

it('casts rays as three.js does on the triangles', () => {
  const segments = fc.sample(fc.tuple(point, point), { seed: 1, numRuns: 30 });
  const shapes = segments.map(
    ([a, b], i) => [cylinder(a, b, 0.3), box(a, b, 0.4, 0.2), meshOf(box(a, b, 0.2, 0.3))][i % 3],
  );
  const index = new SceneIndex(sceneOf(shapes));
  const meshes = shapes.map((shape) => {
    const { positions, indices } = tessellate(shape, 720);
    const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
    geometry.setAttribute(
      'position',
      new BufferAttribute(
        Float32Array.from(positions, (value, i) => value - index.scene.origin[i % 3]),
        3,
      ),
    );
    return new Mesh(geometry, new MeshBasicMaterial({ side: DoubleSide }));
  });
  let hits = 0;
  for (const [from, through] of fc.sample(fc.tuple(point, point), { seed: 2, numRuns: 60 })) {
    const origin = new Vector3(...from).setLength(20);
    const caster = new Raycaster(origin, new Vector3(...through).sub(origin).normalize());
    const found = new Map();
    index.cast(
      caster.ray,
      [0, 100],
      () => true,
      (part, distanceM) => found.set(part, distanceM),
    );
    meshes.forEach((mesh, part) => {
      const [expected] = caster.intersectObject(mesh);
      expect(found.has(part)).toBe(expected !== undefined);
      if (expected) expect(found.get(part)).toBeCloseTo(expected.distance, 3);
    });
    hits += found.size;
  }
  expect(hits).toBeGreaterThan(30);
});

it("draws a block's twelve edges and a drum's two rims, whether or not their triangles share vertices", () => {
  const creasesOf = (positions, indices) => {
    const corners = shadeCorners(Float32Array.from(positions), Uint32Array.from(indices));
    return (
      corners
        .filter((_, i) => i % 12 === 3)
        .reduce((sum, bits) => sum + (bits & 1) + ((bits >> 1) & 1) + (bits >> 2), 0) / 2
    );
  };
  for (const [shape, edges] of [
    [block([0, 0, 0], [1, 2, 3]), 12],
    [cylinder([0, 0, 0], [0, 0, 1], 1), 48],
  ]) {
    const { positions, indices } = tessellate(shape, 24);
    const loose = [...indices].flatMap((vertex) => [...positions.subarray(3 * vertex, 3 * vertex + 3)]);
    expect(creasesOf(positions, indices)).toBe(edges);
    expect(creasesOf(loose, indices.keys())).toBe(edges);
  }
});

describe.each([false, true])('the camera, parallel: %s', (isParallel) => {
  const rigAt = (pose) => {
    const rig = Object.assign(new CameraRig(), { width: 900, height: 500, isParallel, pose });
    rig.update(1e4, 1e4);
    return rig;
  };

  it('keeps the point under the cursor in place while it orbits and zooms', () => {
    const pose = { ...HOME, target: new Vector3(1, 2, 3), distanceM: 30 };
    const pivot = rigAt(pose).rayThrough(200, 100).at(22, new Vector3());
    for (const moved of [pose, orbit(pose, pivot, 1.2, -0.4), zoom(pose, pivot, 0.3)]) {
      const { x, y } = rigAt(moved).toScreen(pivot);
      expect([x, y]).toEqual([expect.closeTo(200), expect.closeTo(100)]);
    }
  });

  it('fits a site to the view, and leaves out a stray part', () => {
    const boxes = Array.from({ length: 40 }, (_, i) => [10 * i, 4 * i, 0, 10 * i + 1, 4 * i + 1, 5]);
    const all = [...boxes, [5e5, 5e5, 0, 5e5 + 1, 5e5 + 1, 1]];
    const rig = rigAt(fitBoxes(all.flat(), [...all.keys()], HOME, { width: 900, height: 500, isParallel }));
    const pixels = boxes.flatMap((b) => [b.slice(0, 3), b.slice(3)]).map((p) => rig.toScreen(new Vector3(...p)));
    const spread = Math.max(...pixels.map(({ x, y }) => Math.max(Math.abs(x / 450 - 1), Math.abs(y / 250 - 1))));
    expect(spread).toBeGreaterThan(0.8);
    expect(spread).toBeLessThan(1);
  });
});
