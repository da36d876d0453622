import {
  BoxGeometry,
  BufferGeometry,
  CanvasTexture,
  Color,
  DataTexture,
  DoubleSide,
  EdgesGeometry,
  Float32BufferAttribute,
  Group,
  LinearFilter,
  LinearMipmapLinearFilter,
  LineBasicMaterial,
  LineLoop,
  LineSegments,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  NearestFilter,
  PlaneGeometry,
  RepeatWrapping,
  SRGBColorSpace,
  Vector3,
} from 'three';
import { subtract } from '../../shared/geometry/vector.ts';
import { type Grid, REGION_SHIFT } from '../../shared/voxel/grid.ts';
import { SECTION_BOX_COLOUR } from '../viewer/colours.ts';
import type { StageHandle } from '../viewer/stage-handle.ts';
import { removeDrawing } from './remove-drawing.ts';
import { sliceAxes } from './slice-picture.ts';

const SLICE_COLOUR = '#228be6';
const CELL_TEXELS = 16;

/**
 * The grid's cells on one side of a slice. Their outer faces are made once, level by level, so that moving the slice
 * changes only how many are drawn; the cut itself is a picture. Within `root`, x and y lie in the slice.
 */
export class VoxelDrawing {
  private readonly root = new Group();
  private readonly slice = new Group();
  private readonly faces: Mesh;
  /** Where each level's faces start, and where the last level's end. */
  private readonly levelStarts: number[] = [];
  private readonly cellEdges = cellEdgeTexture();
  private readonly cut: CanvasTexture;

  constructor(
    private readonly stage: StageHandle,
    grid: Grid,
    axis: number,
    colours: readonly string[],
    picture: HTMLCanvasElement,
  ) {
    const axes = sliceAxes(axis);
    const [width, height, depth] = axes.map((k) => grid.size[k]);
    const [x, y, z, origin] = [...axes, 3].map((k) => new Vector3().fromArray(grid.placement, 3 * k));
    this.root.applyMatrix4(new Matrix4().makeBasis(x, y, z).setPosition(...subtract(origin.toArray(), stage.origin)));

    const material = new MeshLambertMaterial({
      vertexColors: true,
      flatShading: true,
      side: DoubleSide,
      map: this.cellEdges,
    });
    this.faces = new Mesh(outerFaces(grid, axes, colours, this.levelStarts), material);
    this.cut = Object.assign(new CanvasTexture(picture), { magFilter: NearestFilter, colorSpace: SRGBColorSpace });
    const cutMaterial = new MeshBasicMaterial({ map: this.cut, alphaTest: 0.5, side: DoubleSide });
    Object.assign(cutMaterial, { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2 });
    const corners = [0, 1, 3, 2].map((corner) => new Vector3(width * (corner & 1), height * (corner >> 1), 0));
    this.slice.add(
      new Mesh(new PlaneGeometry(width, height).translate(width / 2, height / 2, 0), cutMaterial),
      new LineLoop(new BufferGeometry().setFromPoints(corners), new LineBasicMaterial({ color: SLICE_COLOUR })),
    );
    const box = new BoxGeometry(width, height, depth).translate(width / 2, height / 2, depth / 2);
    const outline = new LineBasicMaterial({ color: SECTION_BOX_COLOUR, transparent: true, opacity: 0.5 });
    this.root.add(this.faces, this.slice, new LineSegments(new EdgesGeometry(box), outline));
    stage.overlay.add(this.root);
  }

  /** Call once the picture shows this level. The half that would hide the cut from the camera is left out. */
  cutAt(level: number): void {
    const { levelStarts, root, stage } = this;
    const axis = new Vector3().setFromMatrixColumn(root.matrix, 2);
    const keepsLower = axis.dot(stage.camera.getWorldDirection(new Vector3())) <= 0;
    const [start, end] = keepsLower ? [0, levelStarts[level + 1]] : [levelStarts[level], Infinity];
    this.faces.geometry.setDrawRange(start, end - start);
    this.slice.position.z = level + Number(keepsLower);
    this.cut.needsUpdate = true;
    stage.requestDraw();
  }

  dispose(): void {
    this.cut.dispose();
    this.cellEdges.dispose();
    removeDrawing(this.stage, this.root);
  }
}

/** The faces between a cell and the outside, those of one row and region joined into a strip. */
function outerFaces({ size, strides, cells }: Grid, axes: number[], colours: readonly string[], levelStarts: number[]) {
  const [counts, steps] = [size, strides].map((values) => axes.map((k) => values[k]));
  const tints = colours.map((colour) => new Color(colour).toArray());
  const [positions, uvs, vertexColours, indices]: number[][] = [[], [], [], []];

  const addStrip = (from: number[], along: number, length: number, across: number, region: number) => {
    indices.push(...[0, 1, 3, 0, 3, 2].map((corner) => positions.length / 3 + corner));
    for (let corner = 0; corner < 4; corner++) {
      const [u, v] = [length * (corner & 1), corner >> 1];
      positions.push(...from.map((value, k) => value + (k === along ? u : k === across ? v : 0)));
      uvs.push(u, v);
      vertexColours.push(...tints[region]);
    }
  };

  const addRow = (cell: number[], along: number, facing: number, side: number) => {
    const first = cell[0] * steps[0] + cell[1] * steps[1] + cell[2] * steps[2];
    const isOnRim = cell[facing] === side * (counts[facing] - 1);
    const toNeighbour = (2 * side - 1) * steps[facing];
    let region = -1;
    let start = 0;
    for (let i = 0, at = first; i <= counts[along]; i++, at += steps[along]) {
      const isFace = i < counts[along] && cells[at] !== 0 && (isOnRim || cells[at + toNeighbour] === 0);
      const next = isFace ? cells[at] >>> REGION_SHIFT : -1;
      if (next === region) continue;
      const from = cell.map((value, k) => (k === along ? start : k === facing ? value + side : value));
      if (region >= 0) addStrip(from, along, i - start, 3 - along - facing, region);
      [region, start] = [next, i];
    }
  };

  for (let level = 0; level < counts[2]; level++) {
    levelStarts.push(indices.length);
    for (const side of [0, 1]) {
      for (let column = 0; column < counts[0]; column++) addRow([column, 0, level], 1, 0, side);
      for (let row = 0; row < counts[1]; row++) for (const facing of [1, 2]) addRow([0, row, level], 0, facing, side);
    }
  }
  levelStarts.push(indices.length);
  return new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('uv', new Float32BufferAttribute(uvs, 2))
    .setAttribute('color', new Float32BufferAttribute(vertexColours, 3))
    .setIndex(indices);
}

/** One white cell with a grey border, which repeats along a strip. */
function cellEdgeTexture(): DataTexture {
  const texels = new Uint8Array(4 * CELL_TEXELS ** 2).map((_, at) => {
    const isEdge = (at >> 2) % CELL_TEXELS === 0 || at >> 2 < CELL_TEXELS;
    return isEdge && at % 4 !== 3 ? 150 : 255;
  });
  const sampling = {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
  };
  return Object.assign(new DataTexture(texels, CELL_TEXELS, CELL_TEXELS), sampling, {
    generateMipmaps: true,
    needsUpdate: true,
  });
}
