import { type Group, Line, Mesh } from 'three';
import { discard } from '../viewer/drawing/site-drawing.ts';
import type { StageHandle } from '../viewer/stage-handle.ts';

/** Takes a tool's objects out of the view, and frees their memory on the graphics card. */
export function removeDrawing(stage: StageHandle, root: Group): void {
  const drawn: (Mesh | Line)[] = [];
  root.traverse((object) => void ((object instanceof Mesh || object instanceof Line) && drawn.push(object)));
  drawn.forEach(discard);
  root.removeFromParent();
  stage.requestDraw();
}
