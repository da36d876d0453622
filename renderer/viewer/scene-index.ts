import { Box3, BufferAttribute, BufferGeometry, DoubleSide, Matrix4, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { PLACEMENT_STRIDE, type Scene, STRAIGHT_STRIDE } from '../../shared/api/scene.ts';
import { boundsOf } from '../../shared/geometry/bounds.ts';
import { BOX_STRIDE, type Bvh, buildBvh } from '../../shared/geometry/bvh.ts';
import type { Shape, Straight } from '../../shared/geometry/shape.ts';
import type { Vec3 } from '../../shared/geometry/vector.ts';
import type { PartKind } from '../../shared/model/part.ts';
import { rayThroughBox, rayThroughStraight } from './rays.ts';

/** A mesh with more corners than this is indexed on loading, or the first selection near it would stall. */
const LARGE_MESH_CORNERS = 30_000;

/** The scene's shapes, numbered cylinders first, then boxes, then meshes. Points are about the scene's origin. */
export class SceneIndex {
  readonly scene: Scene;
  readonly firstOf: Readonly<Record<Shape['type'] | 'end', number>>;
  readonly boxes: Float64Array;
  readonly partOf: Uint32Array;
  private readonly bvh: Bvh;
  private readonly meshTrees: MeshBVH[] = [];

  constructor(scene: Scene) {
    this.scene = scene;
    const box = scene.cylinders.length / STRAIGHT_STRIDE;
    const mesh = box + scene.boxes.length / STRAIGHT_STRIDE;
    const end = mesh + scene.placements.length / PLACEMENT_STRIDE;
    this.firstOf = { cylinder: 0, box, mesh, end };
    this.boxes = new Float64Array(BOX_STRIDE * end);
    this.partOf = new Uint32Array(end);

    for (let shape = 0; shape < mesh; shape++) {
      const { min, max } = boundsOf([this.straight(shape)]);
      this.boxes.set(min, BOX_STRIDE * shape);
      this.boxes.set(max, BOX_STRIDE * shape + 3);
      this.partOf[shape] =
        shape < box ? scene.cylinders[STRAIGHT_STRIDE * shape + 3] : scene.boxes[STRAIGHT_STRIDE * (shape - box) + 3];
    }
    const meshBoxes: Box3[] = [];
    for (let shape = mesh; shape < end; shape++) {
      const [meshNumber, part] = this.placementOf(shape).subarray(12);
      const { positions, indices } = this.mesh(meshNumber);
      meshBoxes[meshNumber] ??= new Box3().setFromArray(positions);
      const { min, max } = meshBoxes[meshNumber].clone().applyMatrix4(this.matrixOf(shape));
      this.boxes.set([...min, ...max], BOX_STRIDE * shape);
      this.partOf[shape] = part;
      if (indices.length > LARGE_MESH_CORNERS) this.meshTree(meshNumber);
    }
    this.bvh = buildBvh(this.boxes);
  }

  kindOf(part: number): PartKind {
    return this.scene.layers[this.scene.partLayers[part]].kind;
  }

  /** Neighbours in the list are neighbours in space. */
  inSpatialOrder(type: Shape['type']): Uint32Array {
    const end = this.firstOf[({ cylinder: 'box', box: 'mesh', mesh: 'end' } as const)[type]];
    return this.bvh.items.filter((shape) => shape >= this.firstOf[type] && shape < end);
  }

  mesh(mesh: number): { positions: Float32Array; indices: Uint32Array } {
    const { meshStarts, positions, indices } = this.scene;
    return {
      positions: positions.subarray(meshStarts[2 * mesh], meshStarts[2 * mesh + 2]),
      indices: indices.subarray(meshStarts[2 * mesh + 1], meshStarts[2 * mesh + 3]),
    };
  }

  placementOf(shape: number): Float32Array {
    const at = PLACEMENT_STRIDE * (shape - this.firstOf.mesh);
    return this.scene.placements.subarray(at, at + PLACEMENT_STRIDE);
  }

  matrixOf(shape: number): Matrix4 {
    const m = this.placementOf(shape);
    return new Matrix4(m[0], m[3], m[6], m[9], m[1], m[4], m[7], m[10], m[2], m[5], m[8], m[11], 0, 0, 0, 1);
  }

  /** The numbers of the parts' shapes. */
  shapesOf(parts: readonly number[]): number[] {
    const isWanted = new Uint8Array(this.scene.partLayers.length);
    for (const part of parts) isWanted[part] = 1;
    const shapes: number[] = [];
    for (let shape = 0; shape < this.partOf.length; shape++) if (isWanted[this.partOf[shape]]) shapes.push(shape);
    return shapes;
  }

  shape(shape: number): Shape {
    if (shape < this.firstOf.mesh) return this.straight(shape);
    const placement = Array.from(this.placementOf(shape));
    const { positions, indices } = this.mesh(placement[12]);
    return {
      type: 'mesh',
      triangles: { positions: Float64Array.from(positions), indices },
      placement: placement.slice(0, 12),
    };
  }

  straight(shape: number): Straight {
    const isBox = shape >= this.firstOf.box;
    const values = isBox ? this.scene.boxes : this.scene.cylinders;
    const at = STRAIGHT_STRIDE * (isBox ? shape - this.firstOf.box : shape);
    const point = (offset: number): Vec3 => [values[at + offset], values[at + offset + 1], values[at + offset + 2]];
    const [from, to] = [point(0), point(4)];
    return isBox
      ? { type: 'box', from, to, across: point(8), widthM: values[at + 7], heightM: values[at + 11] }
      : { type: 'cylinder', from, to, radiusM: values[at + 7] };
  }

  /**
   * Calls `visit` for each shape of an accepted part that the ray meets between `nearM` and `farM`, in no order.
   * `padding` thickens pipes by that many metres at a distance along the ray, so that a hairline can be clicked.
   */
  cast(
    ray: Ray,
    [nearM, farM]: readonly [number, number],
    accepts: (part: number) => boolean,
    visit: (part: number, distanceM: number) => void,
    padding: (distanceM: number) => number = () => 0,
  ): void {
    const { items, nodeBoxes, nodeLinks, nodeCounts } = this.bvh;
    const meets = (boxes: Float64Array, box: number, padM: number) => {
      const span = rayThroughBox(ray, boxes, box, padM);
      return span !== null && span[0] <= farM && span[1] >= nearM;
    };
    const widestPadM = padding(farM);
    const pending = items.length > 0 ? [0] : [];
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      if (!meets(nodeBoxes, node, widestPadM)) continue;
      if (nodeCounts[node] === 0) pending.push(node + 1, nodeLinks[node]);
      for (let i = nodeLinks[node]; i < nodeLinks[node] + nodeCounts[node]; i++) {
        const shape = items[i];
        if (!accepts(this.partOf[shape]) || !meets(this.boxes, shape, widestPadM)) continue;
        const distanceM =
          shape < this.firstOf.mesh
            ? rayThroughStraight(ray, this.straight(shape), nearM, padding)
            : this.meetMesh(ray, shape, nearM);
        if (distanceM <= farM) visit(this.partOf[shape], distanceM);
      }
    }
  }

  private meetMesh(ray: Ray, shape: number, nearM: number): number {
    const matrix = this.matrixOf(shape);
    const start = ray.at(nearM, new Vector3());
    const local = new Ray(start.clone(), ray.direction.clone()).applyMatrix4(matrix.clone().invert());
    const hit = this.meshTree(this.placementOf(shape)[12]).raycastFirst(local, DoubleSide);
    return hit ? nearM + hit.point.applyMatrix4(matrix).distanceTo(start) : Infinity;
  }

  private meshTree(mesh: number): MeshBVH {
    if (!this.meshTrees[mesh]) {
      const { positions, indices } = this.mesh(mesh);
      // The tree reorders the indices that it is given.
      const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices.slice(), 1));
      this.meshTrees[mesh] = new MeshBVH(geometry.setAttribute('position', new BufferAttribute(positions, 3)));
    }
    return this.meshTrees[mesh];
  }
}
