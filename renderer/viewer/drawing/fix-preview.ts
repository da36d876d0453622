import { BufferAttribute, BufferGeometry, Mesh, MeshLambertMaterial } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Finding, Fix, Side } from '../../../shared/api/result.ts';
import { turnAndShift } from '../../../shared/geometry/affine.ts';
import type { Shape } from '../../../shared/geometry/shape.ts';
import { tessellate } from '../../../shared/geometry/tessellate.ts';
import { transformShape } from '../../../shared/geometry/transform-shape.ts';
import { directionOf, levelAcross, subtract, type Vec3 } from '../../../shared/geometry/vector.ts';
import { FIX_COLOUR } from '../colours.ts';
import type { SceneIndex } from '../scene-index.ts';

/** The side that yields, where the fix would put it, and the runs that follow it, drawn at its size. */
export function previewFix(finding: Finding, fix: Fix, index: SceneIndex): Mesh<BufferGeometry, MeshLambertMaterial> {
  const side = finding[fix.move];
  const moved = fix.axis ? [] : index.shapesOf(side.parts).map((shape) => index.shape(shape));
  const axes = [fix, ...(fix.joined ?? [])].map(({ axis = [] }) => axis.map((at) => subtract(at, index.scene.origin)));
  const shapes = [
    ...moved.map((shape) => transformShape(shape, turnAndShift(0, fix.by))),
    ...axes.flatMap((axis) => alongAxis(axis, side)),
  ];
  const pieces = shapes.map((shape) => {
    const { positions, indices } = tessellate(shape);
    return new BufferGeometry()
      .setAttribute('position', new BufferAttribute(Float32Array.from(positions), 3))
      .setIndex(new BufferAttribute(indices, 1));
  });
  const material = new MeshLambertMaterial({
    color: FIX_COLOUR,
    flatShading: true,
    transparent: true,
    opacity: 0.8,
    // Where the line has not moved, it keeps its own colour.
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 4,
  });
  return new Mesh(pieces.length > 0 ? mergeGeometries(pieces) : undefined, material);
}

/** A little thinner than the run, so that the two surfaces do not flicker where they share a stretch. */
const PREVIEW_SCALE = 0.97;
const UNKNOWN_DIAMETER_M = 0.03;

function alongAxis(axis: readonly Vec3[], { section, diameter }: Side): Shape[] {
  return axis.slice(1).map((to, i): Shape => {
    const from = axis[i];
    if (!section)
      return { type: 'cylinder', from, to, radiusM: (PREVIEW_SCALE * (diameter ?? UNKNOWN_DIAMETER_M)) / 2 };
    const [widthM, heightM] = section.map((sizeM) => PREVIEW_SCALE * sizeM);
    return { type: 'box', from, to, across: levelAcross(directionOf(from, to)), widthM, heightM };
  });
}
