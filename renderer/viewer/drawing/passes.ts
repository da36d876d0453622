import {
  type BufferGeometry,
  Color,
  CustomBlending,
  DoubleSide,
  GreaterDepth,
  type IUniform,
  LessEqualDepth,
  Mesh,
  NoBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  ShaderMaterial,
  Sphere,
  Vector3,
  Vector4,
} from 'three';
import { SIDE_COLOURS } from '../colours.ts';
import { Look, maskOf, type PartLooks } from './looks.ts';
import { FRAGMENT } from './shaders.ts';

/**
 * In the order drawn. Ghosts come first and leave no depth, so that they never veil what is solid. The marked parts
 * show through the others before they are drawn themselves, so that they do not show through each other.
 */
export const PASSES = [
  { looks: maskOf(Look.ghost), renderOrder: -4, opacity: 1 },
  { looks: maskOf(Look.solid), renderOrder: -3, opacity: 1, isOpaque: true },
  { looks: maskOf(Look.marked, Look.striped), renderOrder: -2, opacity: 0.25, isBehind: true },
  { looks: maskOf(Look.marked, Look.striped), renderOrder: -1, opacity: 1, isOpaque: true },
  {
    looks: maskOf(Look.markedGlass, Look.markedGround, Look.glass, Look.ground),
    renderOrder: 1,
    opacity: 1,
    isGlass: true,
  },
] as const satisfies readonly Pass[];

export interface Pass {
  readonly looks: number;
  readonly renderOrder: number;
  readonly opacity: number;
  readonly isOpaque?: boolean;
  /** Shows the far faces too. */
  readonly isGlass?: boolean;
  /** Draws only what lies behind something solid. */
  readonly isBehind?: boolean;
}

/** Shared by every material of one scene. Points are measured from the eye. */
export const createUniforms = (looks: PartLooks) => ({
  looks: { value: looks.texture },
  eyeHigh: { value: new Vector3() },
  eyeLow: { value: new Vector3() },
  /** Metres a pixel: in perspective, at one metre from the eye. */
  pixelSize: { value: 1 },
  pixelRatio: { value: 1 },
  isCut: { value: false },
  cutMin: { value: new Vector3() },
  cutMax: { value: new Vector3() },
  /** The selected link and the reach of the view about it, which is zero with nothing selected. */
  focus: { value: new Vector4() },
  groundOpacity: { value: 1 },
  stripeColour: { value: new Color(SIDE_COLOURS.b).convertLinearToSRGB() },
  ghostColour: { value: new Vector3() },
});
export type Uniforms = ReturnType<typeof createUniforms>;

export type PassMesh<Geometry extends BufferGeometry = BufferGeometry> = Mesh<Geometry, ShaderMaterial>;

/** All passes of one shader share a program, so the first selection compiles nothing. */
export function createPassMesh<Geometry extends BufferGeometry>(
  geometry: Geometry,
  pass: Pass,
  shader: { vertexShader: string; defines: Record<string, boolean>; uniforms: Record<string, IUniform> },
): PassMesh<Geometry> {
  const material = new ShaderMaterial({
    ...shader,
    fragmentShader: FRAGMENT,
    uniforms: { ...shader.uniforms, passLooks: { value: pass.looks }, passOpacity: { value: pass.opacity } },
    blending: pass.isOpaque ? NoBlending : CustomBlending,
    blendSrcAlpha: OneFactor,
    blendDstAlpha: OneMinusSrcAlphaFactor,
    depthWrite: pass.isOpaque ?? false,
    depthFunc: pass.isBehind ? GreaterDepth : LessEqualDepth,
    // Glass must not flicker on a face that it touches.
    polygonOffset: pass.isGlass ?? false,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -4,
    side: DoubleSide,
  });
  const mesh = new Mesh(geometry, material);
  mesh.renderOrder = pass.renderOrder;
  // The batch does its own culling. Given a sphere, three.js does not measure the geometry to sort it.
  mesh.frustumCulled = false;
  geometry.boundingSphere = new Sphere();
  return mesh;
}

/** What one frame can see. */
export interface Sight {
  /** Of box number `index` in a flat list of boxes. */
  sees(boxes: Float64Array, index: number): boolean;
  /** How many pixels a metre spans at the nearest point of the box. */
  pixelsPerMetre(boxes: Float64Array, index: number): number;
  readonly isCut: boolean;
}

/** Shapes of one type, drawn in a few calls however many they are. */
export interface Batch {
  readonly objects: readonly PassMesh[];
  /** After the looks have changed. */
  sortIntoPasses(looks: PartLooks): void;
  /** Before each frame. */
  cull(sight: Sight): void;
}
