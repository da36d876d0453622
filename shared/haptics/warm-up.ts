import type { Shape } from '../geometry/shape.ts';
import { Probe } from './probe.ts';
import { cutWindow, type TouchWindow, touchSceneOf } from './window.ts';

const SHAPES: readonly Shape[] = [
  { type: 'cylinder', from: [0, 0, -0.1], to: [0, 0, 9], radiusM: 0.3, boreRadiusM: 0.2 },
  { type: 'cylinder', from: [-1, 0.1, 0.1], to: [1, 0.15, 0.1], radiusM: 0.03 },
  { type: 'box', from: [0, 0, -0.2], to: [0.01, 0, 0], across: [0, 1, 0], widthM: 1, heightM: 1 },
];
const TICKS = 12_000;

/** Copies a window as a message between threads does. Code compiled for the original would be thrown away on meeting one. */
type AsReceived = (window: TouchWindow) => TouchWindow;

/** A probe for a dry run: in a tube with a floor and a bar, where a wandering tool meets faces, creases and corners. */
function practiceProbe(asReceived: AsReceived): Probe {
  const things = SHAPES.map((shape, part) => ({
    part,
    shapes: [shape],
    run: null,
    stiffnessNPerM: 500,
    friction: 0.2 * part,
  }));
  const probe = new Probe(asReceived(cutWindow(touchSceneOf(things), [0, 0, 0.1])), [0, -0.1, 0.1], 0.02);
  probe.walls.set([0, 0, 1, 0.1]);
  probe.wallCount = 1;
  return probe;
}

/** Runs the tick's code until the engine has compiled it, so that the first real contact is as quick as any other. */
export function warmUp(asReceived: AsReceived = (window) => window): void {
  const probe = practiceProbe(asReceived);
  for (let tick = 0; tick < TICKS; tick++) {
    const phase = tick / 70 + Math.floor(tick / 40);
    probe.tool.set([
      0.25 * Math.sin(phase),
      0.25 * Math.cos(1.3 * phase),
      tick % 97 ? 0.2 * Math.sin(0.7 * phase) : -9,
    ]);
    probe.tick();
  }
}
