import { type Box3, BufferAttribute, BufferGeometry, LineDashedMaterial, LineSegments } from 'three';

/** Pairs of a box's corners, whose three bits choose the greater x, y and z. */
const EDGE_CORNERS = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7];
const DASHES_PER_EDGE = 9.6;

/** The dashed edges of boxes, in one draw call. */
export function outlineBoxes(boxes: readonly Box3[], colour: string): LineSegments<BufferGeometry, LineDashedMaterial> {
  const positions = boxes.flatMap(({ min, max }) =>
    EDGE_CORNERS.flatMap((corner) => [
      (corner & 1 ? max : min).x,
      (corner & 2 ? max : min).y,
      (corner & 4 ? max : min).z,
    ]),
  );
  const geometry = new BufferGeometry();
  geometry.attributes = {
    position: new BufferAttribute(Float32Array.from(positions), 3),
    lineDistance: new BufferAttribute(
      new Float32Array(positions.length / 3).map((_, end) => (end % 2) * DASHES_PER_EDGE),
      1,
    ),
  };
  return new LineSegments(geometry, new LineDashedMaterial({ color: colour, dashSize: 0.6, gapSize: 0.4 }));
}
