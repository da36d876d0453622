// Fills a knot of 100,000 triangles, and compares that with one three-mesh-bvh ray for each cell of the same grid.
import { DoubleSide, Euler, Quaternion, Ray, TorusKnotGeometry, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { IDENTITY, transformPoint } from '../shared/geometry/affine.ts';
import { countCells, FILLED } from '../shared/voxel/grid.ts';
import { layGrid } from '../shared/voxel/lay-grid.ts';
import { voxelize } from '../shared/voxel/voxelize.ts';

const knot = new TorusKnotGeometry(1, 0.35, 1000, 50);
knot.applyQuaternion(new Quaternion().setFromEuler(new Euler(0.4, 0.9, 0.2)));
const triangles = {
  positions: Float64Array.from(knot.attributes.position.array),
  indices: Uint32Array.from(knot.index.array),
};
const shapes = [{ type: 'mesh', triangles, placement: IDENTITY }];

function timed(work) {
  const [startMs, usage] = [performance.now(), process.cpuUsage()];
  const value = work();
  const { user, system } = process.cpuUsage(usage);
  return { value, seconds: (performance.now() - startMs) / 1000, cpuSeconds: (user + system) / 1e6 };
}

/** From triangles to counted cells: the box, the BVH, the rays and the shell. */
function fill(resolution) {
  const { grid } = voxelize([{ shapes, region: 0 }], layGrid(shapes, resolution), resolution);
  countCells(grid, 1);
  return grid;
}

function rayForEachCell({ size, strides, cells, placement }) {
  const tree = new MeshBVH(knot);
  const ray = new Ray(new Vector3(), new Vector3(0, 0, 1));
  let differing = 0;
  for (let i = 0; i < size[0]; i++) {
    for (let j = 0; j < size[1]; j++) {
      for (let k = 0; k < size[2]; k++) {
        ray.origin.fromArray(transformPoint(placement, [i + 0.5, j + 0.5, k + 0.5]));
        const isInside = tree.raycastFirst(ray, DoubleSide)?.face.normal.z > 0;
        if (isInside !== Boolean(cells[i * strides[0] + j * strides[1] + k * strides[2]] & FILLED)) differing++;
      }
    }
  }
  return differing;
}

const medianOf = (runs) => runs.toSorted((a, b) => a.seconds - b.seconds)[runs.length >> 1];
const times = ({ seconds, cpuSeconds }) => `${seconds.toFixed(3)} s (CPU ${cpuSeconds.toFixed(3)} s)`;

const first = timed(() => fill(256));
const [coarse, fine] = [256, 512].map((resolution) => medianOf([1, 2, 3].map(() => timed(() => fill(resolution)))));
const peer = timed(() => rayForEachCell(first.value));

console.log(`${triangles.indices.length / 3} triangles`);
console.log(`256 (${first.value.size.join(' × ')}), first run: ${times(first)}`);
console.log(`256, median of 3 more: ${times(coarse)}`);
console.log(`512 (${fine.value.size.join(' × ')}), median of 3: ${times(fine)}`);
const growth = fine.value.cells.length / coarse.value.cells.length;
console.log(
  `512 has ${growth.toFixed(1)} times the cells, and costs ${(fine.seconds / coarse.seconds).toFixed(1)} times as much`,
);
console.log(`three-mesh-bvh at 256: ${times(peer)}, ${(peer.seconds / first.seconds).toFixed(0)} times the first run`);
console.log(`cells on which the two differ: ${peer.value} of ${first.value.cells.length}`);
