import { Box2, Vector2 } from 'three';

const DIRECTIONS = 12;
const GAP_PIXELS = 10;
/** The toolbar lies along the top. */
const MARGINS = { min: new Vector2(6, 52), max: new Vector2(6, 6) };

/** Finds clear places for labels, one after another, in a view of the given size. */
export class LabelPlacer {
  private readonly taken: Box2[] = [];
  private readonly view: Box2;
  private readonly avoided: readonly Vector2[];

  /** Labels keep off the `avoided` pixels where they can. */
  constructor(size: Vector2, avoided: readonly Vector2[]) {
    this.view = new Box2(MARGINS.min.clone(), size.clone().sub(MARGINS.max));
    this.avoided = avoided;
  }

  /** The centre of a label of `size` that stands `awayPixels` clear of one of the anchors, and that anchor. */
  place(anchors: readonly Vector2[], size: Vector2, awayPixels: number): { anchor: Vector2; at: Vector2 } {
    let best = { anchor: anchors[0], box: new Box2(), cost: Infinity };
    for (const anchor of anchors) {
      for (let step = 0; step < DIRECTIONS; step++) {
        const angleRad = (2 * Math.PI * step) / DIRECTIONS;
        const offset = size.clone().divideScalar(2).addScalar(awayPixels);
        const at = offset.multiply(new Vector2(Math.sin(angleRad), -Math.cos(angleRad))).add(anchor);
        const box = new Box2().setFromCenterAndSize(at, size);
        const cost = this.costOf(box, anchor);
        // A later place must be clearly better, or a label would flit between equals as the camera moves.
        if (cost < best.cost - 0.2) best = { anchor, box, cost };
      }
    }
    const at = best.box.getCenter(new Vector2());
    const leader = [0, 0.33, 0.66].map((share) => best.anchor.clone().lerp(at, share));
    this.taken.push(best.box.expandByScalar(GAP_PIXELS), ...leader.map((pixel) => new Box2(pixel, pixel).clone()));
    return { anchor: best.anchor, at };
  }

  private costOf(box: Box2, anchor: Vector2): number {
    const covered = this.taken.filter((other) => other.intersectsBox(box) || other.containsPoint(anchor)).length;
    const crowding = this.avoided.reduce((sum, pixel) => sum + Math.max(0, 1 - box.distanceToPoint(pixel) / 40), 0);
    return (this.view.containsBox(box) ? 0 : 30) + 20 * covered + crowding;
  }
}
