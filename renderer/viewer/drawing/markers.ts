import { BufferAttribute, BufferGeometry, Color, Points, ShaderMaterial, SRGBColorSpace, Vector3 } from 'three';
import type { Finding, FindingKind } from '../../../shared/api/result.ts';
import { lerp, subtract, type Vec3 } from '../../../shared/geometry/vector.ts';
import type { CameraRig } from '../camera/rig.ts';
import { FINDING_COLOURS } from '../colours.ts';
import type { Focus } from '../focus.ts';
import type { Uniforms } from './passes.ts';
import { FROM_EYE } from './shaders.ts';

/** Each kind has a shape of its own, a regular polygon, since colour is never the only cue. */
export const MARKER_SHAPES: Readonly<Record<FindingKind, { corners: number; firstCornerRad: number }>> = {
  hard: { corners: 4, firstCornerRad: 0 },
  clearance: { corners: 32, firstCornerRad: 0 },
  duplicate: { corners: 4, firstCornerRad: Math.PI / 4 },
  cover: { corners: 3, firstCornerRad: Math.PI / 2 },
  keepout: { corners: 3, firstCornerRad: -Math.PI / 2 },
};

/** With a finding selected, only the markers within this many times its reach are shown. */
const NEAR_FOCUS = 2;

const vertexShader = /* glsl */ `
${FROM_EYE}
uniform float sizePixels;
uniform float pixelRatio;
uniform vec4 focus;
attribute vec3 colour;
attribute vec2 polygon;
flat varying vec3 vColour;
flat varying vec2 vPolygon;

void main() {
  vec3 point = fromEye(position);
  float fromFocus = distance(point, focus.xyz) / focus.w;
  bool isShown = focus.w == 0.0 || (fromFocus > 0.01 && fromFocus < ${NEAR_FOCUS.toFixed(1)});
  gl_Position = isShown ? project(point) : OFF_SCREEN;
  gl_PointSize = sizePixels * pixelRatio;
  vColour = colour;
  vPolygon = polygon;
}`;

const fragmentShader = /* glsl */ `
uniform float sizePixels;
flat varying vec3 vColour;
flat varying vec2 vPolygon;

void main() {
  vec2 point = (gl_PointCoord - 0.5) * sizePixels;
  float sector = 6.2831853 / vPolygon.x;
  float angle = mod(atan(point.y, point.x + 1e-5) - vPolygon.y, sector) - sector / 2.0;
  float radius = sizePixels * (vPolygon.x > 8.0 ? 0.38 : 0.48);
  float inside = radius * cos(sector / 2.0) - length(point) * cos(angle);
  gl_FragColor = vec4(mix(vec3(1.0), vColour, smoothstep(0.5, 1.5, inside + 8.0 / sizePixels - 0.5)), clamp(inside + 0.5, 0.0, 1.0));
}`;

/** A marker at each finding's link, seen through everything. The worst are drawn last, on top. */
export class Markers extends Points<BufferGeometry, ShaderMaterial> {
  private readonly findings: readonly Finding[];
  private readonly sizePixels: number;

  constructor(findings: readonly Finding[], origin: Vec3, uniforms: Uniforms) {
    const ordered = findings.toReversed();
    const sizePixels = Math.max(6, Math.min(20, 38 - 7.5 * Math.log10(findings.length)));
    const position = new Float32Array(3 * ordered.length);
    const colour = new Float32Array(3 * ordered.length);
    const polygon = new Float32Array(2 * ordered.length);
    const rgb = new Map(Object.entries(FINDING_COLOURS).map(([kind, css]) => [kind, channelsOf(css)]));
    ordered.forEach(({ link, kind }, i) => {
      position.set(subtract(lerp(link[0], link[1], 0.5), origin), 3 * i);
      colour.set(rgb.get(kind) ?? [], 3 * i);
      polygon.set([MARKER_SHAPES[kind].corners, MARKER_SHAPES[kind].firstCornerRad], 2 * i);
    });
    const geometry = new BufferGeometry();
    geometry.attributes = {
      position: new BufferAttribute(position, 3),
      colour: new BufferAttribute(colour, 3),
      polygon: new BufferAttribute(polygon, 2),
    };
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms: { ...uniforms, sizePixels: { value: sizePixels } },
      transparent: true,
      depthTest: false,
    });
    super(geometry, material);
    this.findings = ordered;
    this.sizePixels = sizePixels;
    this.frustumCulled = false;
    this.renderOrder = 3;
  }

  /** The finding whose marker is shown nearest a pixel of the canvas, if one covers it. */
  findingAt(x: number, y: number, rig: CameraRig, focus: Focus | null): Finding | null {
    if (!this.visible) return null;
    const point = new Vector3();
    let best: Finding | null = null;
    let bestPixels = this.sizePixels / 2;
    this.findings.forEach((finding, i) => {
      point.fromBufferAttribute(this.geometry.attributes.position, i);
      if (focus && (finding.id === focus.finding.id || point.distanceTo(focus.centre) > NEAR_FOCUS * focus.reachM))
        return;
      const pixel = rig.toScreen(point);
      const pixels = pixel ? Math.hypot(pixel.x - x, pixel.y - y) : Infinity;
      if (pixels <= bestPixels) [best, bestPixels] = [finding, pixels];
    });
    return best;
  }
}

function channelsOf(css: string): number[] {
  const { r, g, b } = new Color(css).getRGB({ r: 0, g: 0, b: 0 }, SRGBColorSpace);
  return [r, g, b];
}
