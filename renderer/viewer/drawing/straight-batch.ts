import {
  BufferAttribute,
  DataTexture,
  DoubleSide,
  DynamicDrawUsage,
  FloatType,
  FrontSide,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  RGBAFormat,
} from 'three';
import { STRAIGHT_STRIDE } from '../../../shared/api/scene.ts';
import { BOX_STRIDE, clearBox, growBox } from '../../../shared/geometry/bvh.ts';
import type { SceneIndex } from '../scene-index.ts';
import { type PartLooks, TEXTURE_WIDTH } from './looks.ts';
import { type Batch, createPassMesh, PASSES, type Pass, type PassMesh, type Sight, type Uniforms } from './passes.ts';
import { STRAIGHT_VERTEX } from './shaders.ts';

/** Neighbours are culled and drawn together. GPUs, and software ones above all, are slow at tiny instances. */
const CLUSTER_SIZE = 64;

interface UnitSolid {
  readonly position: number[];
  readonly indices: number[];
  readonly normal?: number[];
  readonly onFace?: number[];
}

/** The coarsest first; each serves until the thickest pipe of a cluster has this radius on screen. */
const DETAILS = {
  cylinder: [
    { belowPixels: 1.5, solid: () => unitCylinder(4, false) },
    { belowPixels: 12, solid: () => unitCylinder(10, true) },
    { belowPixels: Infinity, solid: () => unitCylinder(40, true) },
  ],
  box: [{ belowPixels: Infinity, solid: unitBox }],
};

/** All cylinders, or all boxes. Their numbers lie in a texture, and an instance is a cluster of them. */
export class StraightBatch implements Batch {
  readonly objects: PassMesh<InstancedBufferGeometry>[];
  readonly texture: DataTexture;
  private readonly clusters: { parts: Uint32Array; radiusM: number; looks: number }[] = [];
  private readonly clusterBoxes: Float64Array;
  private readonly pixelLimits: number[];
  private isFirstFrame = true;

  constructor(type: 'cylinder' | 'box', index: SceneIndex, uniforms: Uniforms) {
    const source = type === 'cylinder' ? index.scene.cylinders : index.scene.boxes;
    const shapes = index.inSpatialOrder(type);
    const clusterCount = Math.ceil(shapes.length / CLUSTER_SIZE);
    const rows = Math.max(1, Math.ceil((clusterCount * CLUSTER_SIZE * STRAIGHT_STRIDE) / 4 / TEXTURE_WIDTH));
    // The spare slots of the last cluster keep part -1, and are not drawn.
    const texels = new Float32Array(4 * TEXTURE_WIDTH * rows).fill(-1);
    this.clusterBoxes = new Float64Array(BOX_STRIDE * clusterCount);
    for (let cluster = 0; cluster < clusterCount; cluster++) {
      const members = shapes.subarray(cluster * CLUSTER_SIZE, (cluster + 1) * CLUSTER_SIZE);
      let radiusM = 0;
      clearBox(this.clusterBoxes, cluster);
      members.forEach((shape, slot) => {
        const at = STRAIGHT_STRIDE * (shape - index.firstOf[type]);
        texels.set(source.subarray(at, at + STRAIGHT_STRIDE), STRAIGHT_STRIDE * (cluster * CLUSTER_SIZE + slot));
        radiusM = Math.max(radiusM, source[at + 7]);
        growBox(this.clusterBoxes, cluster, index.boxes, shape);
      });
      this.clusters.push({ parts: members.map((shape) => index.partOf[shape]), radiusM, looks: 0 });
    }
    this.texture = new DataTexture(texels, TEXTURE_WIDTH, rows, RGBAFormat, FloatType);
    this.texture.needsUpdate = true;

    const shader = {
      vertexShader: STRAIGHT_VERTEX,
      defines: { CYLINDER: type === 'cylinder' },
      uniforms: { ...uniforms, straights: { value: this.texture } },
    };
    this.pixelLimits = DETAILS[type].map(({ belowPixels }) => belowPixels);
    this.objects = DETAILS[type].flatMap(({ solid }) => {
      const { index: indices, attributes } = repeatForCluster(solid());
      return PASSES.map((pass) => {
        const geometry = new InstancedBufferGeometry().setIndex(indices);
        const firsts = new InstancedBufferAttribute(new Float32Array(clusterCount), 1).setUsage(DynamicDrawUsage);
        geometry.attributes = { ...attributes, firstOfCluster: firsts };
        return createPassMesh(geometry, pass, shader);
      });
    });
  }

  sortIntoPasses(looks: PartLooks): void {
    for (const cluster of this.clusters) cluster.looks = looks.among(cluster.parts);
  }

  cull(sight: Sight): void {
    for (const { geometry } of this.objects) geometry.instanceCount = 0;
    this.clusters.forEach(({ radiusM, looks }, cluster) => {
      if (!sight.sees(this.clusterBoxes, cluster)) return;
      const pixels = radiusM * sight.pixelsPerMetre(this.clusterBoxes, cluster);
      const detail = this.pixelLimits.findIndex((limit) => pixels <= limit);
      PASSES.forEach((pass, passIndex) => {
        if (!(pass.looks & looks)) return;
        const { geometry } = this.objects[detail * PASSES.length + passIndex];
        geometry.attributes.firstOfCluster.array[geometry.instanceCount++] = cluster * CLUSTER_SIZE;
      });
    });
    this.objects.forEach((object, i) => {
      const pass: Pass = PASSES[i % PASSES.length];
      // The first frame readies every pass, even an empty one, so that a change of mode finds all on the GPU.
      object.visible = object.geometry.instanceCount > 0 || (this.isFirstFrame && this.clusters.length > 0);
      object.geometry.attributes.firstOfCluster.needsUpdate = true;
      object.material.side = (sight.isCut || pass.isGlass) && !pass.isBehind ? DoubleSide : FrontSide;
    });
    this.isFirstFrame = false;
  }
}

function repeatForCluster({ indices, ...lists }: UnitSolid) {
  const corners = lists.position.length / 3;
  const attributes: Record<string, BufferAttribute> = {
    slot: new BufferAttribute(
      Float32Array.from({ length: CLUSTER_SIZE * corners }, (_, i) => Math.floor(i / corners)),
      1,
    ),
  };
  for (const [name, values] of Object.entries(lists)) {
    const repeated = Float32Array.from({ length: CLUSTER_SIZE * values.length }, (_, i) => values[i % values.length]);
    attributes[name] = new BufferAttribute(repeated, values.length / corners);
  }
  const allIndices = Uint16Array.from(
    { length: CLUSTER_SIZE * indices.length },
    (_, i) => indices[i % indices.length] + corners * Math.floor(i / indices.length),
  );
  return { index: new BufferAttribute(allIndices, 1), attributes };
}

function unitCylinder(sides: number, hasEnds: boolean): UnitSolid {
  const position: number[] = [];
  const indices: number[] = [];
  for (let side = 0; side < sides; side++) {
    const [x, y] = [Math.cos((2 * Math.PI * side) / sides), Math.sin((2 * Math.PI * side) / sides)];
    position.push(x, y, 0, x, y, 1);
    const [here, next] = [2 * side, 2 * ((side + 1) % sides)];
    indices.push(here, next, next + 1, here, next + 1, here + 1);
    if (hasEnds) indices.push(2 * sides, next, here, 2 * sides + 1, here + 1, next + 1);
  }
  if (hasEnds) position.push(0, 0, 0, 0, 0, 1);
  return { position, indices };
}

function unitBox(): UnitSolid {
  const solid: Required<UnitSolid> = { position: [], indices: [], normal: [], onFace: [] };
  for (let face = 0; face < 6; face++) {
    const [axis, sign] = [face >> 1, face & 1 ? 1 : -1];
    for (let corner = 0; corner < 4; corner++) {
      const [u, v] = [corner & 1, corner >> 1];
      const point = [0, 0, 0];
      point[axis] = sign;
      point[(axis + 1) % 3] = (2 * u - 1) * sign;
      point[(axis + 2) % 3] = 2 * v - 1;
      solid.position.push(point[0], point[1], (point[2] + 1) / 2);
      solid.normal.push(...point.map((_, k) => (k === axis ? sign : 0)));
      solid.onFace.push(u, v);
    }
    solid.indices.push(...[0, 1, 3, 0, 3, 2].map((corner) => 4 * face + corner));
  }
  return solid;
}
