import {
  BufferAttribute,
  BufferGeometry,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Matrix3,
  Vector3,
} from 'three';
import { PLACEMENT_STRIDE } from '../../../shared/api/scene.ts';
import { BOX_STRIDE, clearBox, growBox } from '../../../shared/geometry/bvh.ts';
import type { SceneIndex } from '../scene-index.ts';
import { shadeCorners } from './creases.ts';
import type { PartLooks } from './looks.ts';
import { type Batch, createPassMesh, PASSES, type PassMesh, type Sight, type Uniforms } from './passes.ts';
import { MESH_VERTEX } from './shaders.ts';

// Together these bound the draw calls.
const MAX_MERGED_CHUNKS = 5;
const MAX_INSTANCED_MESHES = 4;
/** Fewer corners than this are not worth a draw call of their own. */
const CORNERS_WORTH_A_CALL = 300_000;

interface Chunk {
  readonly objects: readonly PassMesh[];
  readonly parts: Uint32Array;
  readonly box: Float64Array;
  looks: number;
}

/** All meshes: the few whose copies weigh most are instanced, and the rest merged with their neighbours. */
export class MeshBatch implements Batch {
  readonly objects: readonly PassMesh[];
  private readonly chunks: Chunk[];

  constructor(index: SceneIndex, uniforms: Uniforms) {
    const shapes = Array.from(index.inSpatialOrder('mesh'));
    const meshes = Array.from({ length: index.scene.meshStarts.length / 2 - 1 }, (_, mesh): ShadedMesh => {
      const { positions, indices } = index.mesh(mesh);
      return { positions, indices, corners: shadeCorners(positions, indices), copies: [] };
    });
    const meshOf = (shape: number) => meshes[index.placementOf(shape)[12]];
    for (const shape of shapes) meshOf(shape).copies.push(shape);

    const cornersSaved = ({ indices, copies }: ShadedMesh) => indices.length * (copies.length - 1);
    const instanced = meshes
      .filter((mesh) => cornersSaved(mesh) > CORNERS_WORTH_A_CALL)
      .sort((a, b) => cornersSaved(b) - cornersSaved(a))
      .slice(0, MAX_INSTANCED_MESHES);
    const merged = shapes.filter((shape) => !instanced.includes(meshOf(shape)));

    const chunkOf = (members: number[], geometry: BufferGeometry): Chunk => {
      const box = new Float64Array(BOX_STRIDE);
      clearBox(box, 0);
      for (const shape of members) growBox(box, 0, index.boxes, shape);
      const defines = { PLACED: geometry instanceof InstancedBufferGeometry };
      const objects = PASSES.map((pass) =>
        createPassMesh(geometry, pass, { vertexShader: MESH_VERTEX, defines, uniforms }),
      );
      return { objects, parts: Uint32Array.from(members, (shape) => index.partOf[shape]), box, looks: 0 };
    };
    this.chunks = [
      ...instanced.map((mesh) => chunkOf(mesh.copies, instancedGeometry(mesh, index))),
      ...splitEvenly(merged, (shape) => meshOf(shape).indices.length).map((members) =>
        chunkOf(members, mergedGeometry(members, meshOf, index)),
      ),
    ];
    this.objects = this.chunks.flatMap(({ objects }) => objects);
  }

  sortIntoPasses(looks: PartLooks): void {
    for (const chunk of this.chunks) chunk.looks = looks.among(chunk.parts);
  }

  cull(sight: Sight): void {
    for (const { objects, box, looks } of this.chunks) {
      const isSeen = sight.sees(box, 0);
      PASSES.forEach((pass, i) => {
        objects[i].visible = isSeen && (pass.looks & looks) !== 0;
      });
    }
  }
}

interface ShadedMesh {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  readonly corners: Int8Array;
  readonly copies: number[];
}

function splitEvenly(shapes: readonly number[], cornersOf: (shape: number) => number): number[][] {
  const total = shapes.reduce((sum, shape) => sum + cornersOf(shape), 0);
  const share = Math.max(CORNERS_WORTH_A_CALL, total / MAX_MERGED_CHUNKS);
  const chunks: number[][] = [];
  let filled = Infinity;
  for (const shape of shapes) {
    if (filled >= share) {
      chunks.push([]);
      filled = 0;
    }
    chunks[chunks.length - 1].push(shape);
    filled += cornersOf(shape);
  }
  return chunks;
}

function instancedGeometry({ positions, indices, corners, copies }: ShadedMesh, index: SceneIndex): BufferGeometry {
  const placements = new Float32Array(PLACEMENT_STRIDE * copies.length);
  for (const [i, shape] of copies.entries()) placements.set(index.placementOf(shape), PLACEMENT_STRIDE * i);
  const buffer = new InstancedInterleavedBuffer(placements, PLACEMENT_STRIDE);
  const unshared = new Float32Array(3 * indices.length).map((_, i) => positions[3 * indices[(i / 3) | 0] + (i % 3)]);
  const geometry = new InstancedBufferGeometry();
  geometry.instanceCount = copies.length;
  geometry.attributes = {
    position: new BufferAttribute(unshared, 3),
    corner: new BufferAttribute(corners, 4),
    placeX: new InterleavedBufferAttribute(buffer, 3, 0),
    placeY: new InterleavedBufferAttribute(buffer, 3, 3),
    placeZ: new InterleavedBufferAttribute(buffer, 3, 6),
    placeOrigin: new InterleavedBufferAttribute(buffer, 3, 9),
    part: new InterleavedBufferAttribute(buffer, 1, 13),
  };
  return geometry;
}

function mergedGeometry(shapes: readonly number[], meshOf: (shape: number) => ShadedMesh, index: SceneIndex) {
  const count = shapes.reduce((sum, shape) => sum + meshOf(shape).indices.length, 0);
  const placed = new Float32Array(3 * count);
  const shaded = new Int8Array(4 * count);
  const parts = new Float32Array(count);
  const point = new Vector3();
  const normalMatrix = new Matrix3();
  let at = 0;
  for (const shape of shapes) {
    const { positions, indices, corners } = meshOf(shape);
    const matrix = index.matrixOf(shape);
    normalMatrix.getNormalMatrix(matrix);
    // A mirrored copy is wound the other way, so that its outside stays its front.
    const isMirrored = matrix.determinant() < 0;
    for (let i = 0; i < indices.length; i++, at++) {
      const corner = isMirrored ? i + 2 - 2 * (i % 3) : i;
      point.fromArray(positions, 3 * indices[corner]).applyMatrix4(matrix);
      point.toArray(placed, 3 * at);
      point.fromArray(corners, 4 * corner).applyMatrix3(normalMatrix);
      point.setLength(127).toArray(shaded, 4 * at);
      const creases = corners[4 * corner + 3];
      shaded[4 * at + 3] = isMirrored ? (creases >> 2) | (creases & 2) | ((creases & 1) << 2) : creases;
      parts[at] = index.partOf[shape];
    }
  }
  const geometry = new BufferGeometry();
  geometry.attributes = {
    position: new BufferAttribute(placed, 3),
    corner: new BufferAttribute(shaded, 4),
    part: new BufferAttribute(parts, 1),
  };
  return geometry;
}
