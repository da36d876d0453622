import type { Vector3 } from 'three';
import { axesOf, orbit, type Pose, zoom } from './pose.ts';
import type { CameraRig } from './rig.ts';

const ORBIT_RAD_PER_PIXEL = 0.006;
const ZOOM_PER_WHEEL_PIXEL = 0.0016;
const WHEEL_LINE_PIXELS = 33;
const CLICK_SLOP_PIXELS = 4;
const KEY_STEP_PIXELS = 30;
const DISTANCE_RANGE_M = [0.02, 2e7];

/** Points of the canvas are in CSS pixels. */
export interface Navigated {
  readonly canvas: HTMLCanvasElement;
  readonly rig: CameraRig;
  readonly leftButtonNavigates: boolean;
  /** The point of the site under a pixel, if any. */
  pointAt(x: number, y: number): Vector3 | null;
  moveTo(pose: Pose): void;
  click(x: number, y: number): void;
  hover(x: number, y: number): void;
}

/**
 * The left button orbits about the point under the cursor, or pans a parallel view; the others pan; the wheel zooms
 * towards the cursor. The keys do the same about the middle of the view.
 */
export function navigate(view: Navigated, signal: AbortSignal): void {
  const { canvas, rig } = view;
  const on = <Type extends keyof HTMLElementEventMap>(type: Type, handle: (event: HTMLElementEventMap[Type]) => void) =>
    canvas.addEventListener(type, handle, { signal, passive: false });
  let drag: { pivot: Vector3; x: number; y: number; pans: boolean; hasMoved: boolean } | null = null;

  const atTargetDepth = (x: number, y: number) => {
    const ray = rig.rayThrough(x, y);
    const alongM = rig.pose.distanceM / -ray.direction.dot(axesOf(rig.pose).back);
    return ray.origin.addScaledVector(ray.direction, alongM);
  };
  const move = (pivot: Vector3, x: number, y: number, pans: boolean) => {
    if (!pans) return view.moveTo(orbit(rig.pose, pivot, -x * ORBIT_RAD_PER_PIXEL, y * ORBIT_RAD_PER_PIXEL));
    const { right, up } = axesOf(rig.pose);
    const pixelM = rig.pixelSizeAt(rig.depthOf(pivot));
    const target = right.multiplyScalar(-x * pixelM).addScaledVector(up, y * pixelM);
    return view.moveTo({ ...rig.pose, target: target.add(rig.pose.target) });
  };
  const zoomAt = (x: number, y: number, factor: number) => {
    const hit = rig.isParallel ? null : view.pointAt(x, y);
    let { pose } = rig;
    if (hit) {
      // The target slides along the line of sight to the depth of what is zoomed at, so that zooming never stalls.
      const distanceM = rig.depthOf(hit);
      const target = axesOf(pose).back.multiplyScalar(pose.distanceM - distanceM);
      pose = { ...pose, distanceM, target: target.add(pose.target) };
    }
    const nextM = pose.distanceM * factor;
    if (factor < 1 ? nextM < DISTANCE_RANGE_M[0] : nextM > DISTANCE_RANGE_M[1]) return;
    view.moveTo(zoom(pose, hit ?? atTargetDepth(x, y), factor));
  };

  on('contextmenu', (event) => event.preventDefault());
  on('pointerdown', ({ button, shiftKey, pointerId, offsetX: x, offsetY: y }) => {
    if (button === 0 && !view.leftButtonNavigates) return;
    const pans = button !== 0 || shiftKey || rig.isParallel;
    const pivot = view.pointAt(x, y) ?? rig.pose.target;
    drag = { pivot, x, y, pans, hasMoved: false };
    canvas.setPointerCapture(pointerId);
  });
  on('pointermove', ({ offsetX: x, offsetY: y }) => {
    if (!drag) return view.hover(x, y);
    drag.hasMoved ||= Math.hypot(x - drag.x, y - drag.y) > CLICK_SLOP_PIXELS;
    if (!drag.hasMoved) return;
    move(drag.pivot, x - drag.x, y - drag.y, drag.pans);
    [drag.x, drag.y] = [x, y];
  });
  on('pointerup', ({ button, offsetX, offsetY }) => {
    if (drag && !drag.hasMoved && button === 0) view.click(offsetX, offsetY);
    drag = null;
  });
  on('pointercancel', () => {
    drag = null;
  });
  on('wheel', (event) => {
    // A tool that has taken the wheel says so by preventing its default.
    if (event.defaultPrevented) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PIXELS);
    zoomAt(event.offsetX, event.offsetY, Math.exp(pixels * ZOOM_PER_WHEEL_PIXEL));
  });
  on('keydown', (event) => {
    if (!view.leftButtonNavigates || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const factor = { '+': 0.8, '=': 0.8, '-': 1.25 }[event.key];
    if (step) {
      move(rig.pose.target, step[0] * KEY_STEP_PIXELS, step[1] * KEY_STEP_PIXELS, event.shiftKey || rig.isParallel);
    } else if (factor) zoomAt(rig.width / 2, rig.height / 2, factor);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}
