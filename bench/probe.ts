// The 1 kHz loop on a million triangles, in its own thread; and what its tick allocates.
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { PlaneGeometry, SphereGeometry } from 'three';
import { replay } from '../main/devices/replay.ts';
import { IDENTITY } from '../shared/geometry/affine.ts';
import { ForceGuard } from '../shared/haptics/force-guard.ts';
import { Probe } from '../shared/haptics/probe.ts';
import { warmUp } from '../shared/haptics/warm-up.ts';
import { cutWindow, DEFAULT_LEAVES, touchSceneOf } from '../shared/haptics/window.ts';

const TICKS = 10_000;

const meshOf = ({ attributes, index }) => ({
  type: 'mesh',
  triangles: { positions: Float64Array.from(attributes.position.array), indices: Uint32Array.from(index.array) },
  placement: IDENTITY,
});
const sceneOf = (shapes, friction = 0) =>
  touchSceneOf(shapes.map((shape, part) => ({ part, shapes: [shape], run: part, stiffnessNPerM: 1000, friction })));
const pathOf = (pointAt) => Float64Array.from(Array.from({ length: TICKS }, (_, tick) => pointAt(tick / 1000)).flat());

const heightAt = (x, y) => 0.02 * Math.sin(20 * x) * Math.cos(17 * y);
function bumpyPlate() {
  const plate = new PlaneGeometry(4, 4, 708, 708);
  const { position } = plate.attributes;
  for (let i = 0; i < position.count; i++) position.setZ(i, heightAt(position.getX(i), position.getY(i)));
  return [meshOf(plate)];
}

/** Racks of pipes side by side over a kilometre: about 300 triangles a length, once they are in a window. */
const racks = () =>
  Array.from({ length: 200 * 20 }, (_, index) => {
    const [x, y, z] = [5 * Math.floor(index / 20), 0.3 * (index % 10), -0.4 * (Math.floor(index / 10) % 2)];
    return { type: 'cylinder', from: [x, y, z], to: [x + 5, y, z], radiusM: 0.1 };
  });

const overSphere = (seconds) => {
  const radiusM = Math.max(0.99, 1.2 - seconds);
  const tilt = 0.5 * Math.sin(seconds);
  return [Math.cos(seconds / 2) * Math.cos(tilt), Math.sin(tilt), Math.sin(seconds / 2) * Math.cos(tilt)].map(
    (v) => v * radiusM,
  );
};
const overPlate = (seconds) => [Math.cos(seconds / 2), Math.sin(seconds / 3), Math.max(-0.025, 0.2 - seconds)];
const sphere = [meshOf(new SphereGeometry(1, 1000, 501))];
const plate = bumpyPlate();

const CASES = [
  ['sphere of 1,000,000 triangles, fingertip', sphere, 0.008, overSphere],
  ['sphere of 1,000,000 triangles, hand', sphere, 0.045, overSphere],
  ['bumpy plate of 1,002,528 triangles, fingertip', plate, 0.008, overPlate],
  ['bumpy plate of 1,002,528 triangles, hand', plate, 0.045, overPlate],
  ['1 km of pipe racks, hand wedged between two at 10 m/s', racks(), 0.06, (s) => [10 * s, 0.75, Math.max(0, 0.3 - s)]],
];

for (const [name, shapes, radiusM, pointAt] of CASES) {
  const { rateHz, tickMicroseconds, parts } = await replay(sceneOf(shapes), pathOf(pointAt), radiusM, DEFAULT_LEAVES);
  const [median, p99, max] = [0.5, 0.99, 1].map((share) =>
    tickMicroseconds.sort()[Math.ceil(share * TICKS) - 1].toFixed(0),
  );
  const touching = ((100 * parts.filter((part) => part >= 0).length) / TICKS).toFixed(0);
  console.log(
    `${name}: ${rateHz.toFixed(1)} Hz; tick median ${median}, p99 ${p99}, max ${max} µs; ${touching}% in contact`,
  );
}

const path = pathOf(overPlate);
const probe = new Probe(cutWindow(sceneOf(plate, 0.3), overPlate(0)), overPlate(0), 0.045);
const guard = new ForceGuard();
probe.walls.set([0, 0, 1, 0.1]);
probe.wallCount = 1;

function runPath() {
  for (let at = 0; at < path.length; at += 3) {
    for (let k = 0; k < 3; k++) probe.tool[k] = path[at + k];
    guard.nowMs = guard.heardMs = at / 3;
    probe.tick();
    guard.limit(probe.force);
  }
}

function bytesAllocatedBy(work) {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  work();
  const grown = getHeapStatistics().used_heap_size - before;
  const freed = profiler
    .stop()
    .statistics.map((run) => run.beforeGC.heapStatistics.usedHeapSize - run.afterGC.heapStatistics.usedHeapSize);
  return freed.reduce((sum, bytes) => sum + bytes, grown);
}

warmUp();
for (let round = 0; round < 3; round++) runPath();
const [idle, busy] = [() => {}, runPath].map((work) => Math.min(...[1, 2, 3].map(() => bytesAllocatedBy(work))));
console.log(
  `allocated by ${TICKS} ticks, with friction and an envelope: ${busy} bytes; by the measuring alone: ${idle}`,
);
