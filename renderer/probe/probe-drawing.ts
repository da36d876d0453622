import {
  ArrowHelper,
  BufferAttribute,
  BufferGeometry,
  Color,
  CylinderGeometry,
  DoubleSide,
  EdgesGeometry,
  GreaterDepth,
  Group,
  Line,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhongMaterial,
  SphereGeometry,
  Vector3,
} from 'three';
import type { ProbeContact, ProbeState } from '../../shared/api/probe.ts';
import { DENT_RINGS, DENT_SPOKES } from '../../shared/api/probe.ts';
import { addScaled, length, subtract, type Vec3 } from '../../shared/geometry/vector.ts';
import type { StageHandle } from '../viewer/stage-handle.ts';
import type { Orientation } from './probe-store.ts';
import { removeDrawing } from './remove-drawing.ts';

export const PROBE_COLOURS = { free: '#12b886', envelope: '#fab005', contact: '#fa5252' } as const;
const GAP_COLOUR = '#15aabf';
const DENT_COLOURS = { floor: new Color('#7a3b00'), rim: new Color('#ffd43b') };
const RIB_ANGLE_DEG = 10;
/** The force at which its arrow is half as long as it can be. */
const HALF_ARROW_N = 8;

/** The ball with its handle, the force, the gap to the next service, a dent, and the envelope. */
export class ProbeDrawing {
  private readonly root = new Group();
  private readonly tool = new Group();
  private readonly skin = new MeshPhongMaterial({ shininess: 60 });
  /** Shows the ball through whatever hides it. */
  private readonly shadow = new MeshBasicMaterial({
    transparent: true,
    opacity: 0.35,
    depthFunc: GreaterDepth,
    depthWrite: false,
  });
  private readonly arrow = new ArrowHelper(undefined, undefined, 1, PROBE_COLOURS.contact);
  private readonly gap = new Line(new BufferGeometry(), new LineBasicMaterial({ color: GAP_COLOUR, depthTest: false }));
  private readonly dent = new Mesh(
    dentGeometry(),
    new MeshLambertMaterial({ vertexColors: true, transparent: true, side: DoubleSide }),
  );
  private readonly envelope = new Mesh(
    new BufferGeometry(),
    new MeshLambertMaterial({ color: PROBE_COLOURS.envelope, transparent: true, opacity: 0.16, depthWrite: false }),
  );
  /** From within the envelope, only these show where it ends. */
  private readonly envelopeRibs = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ color: PROBE_COLOURS.envelope, transparent: true, opacity: 0.35, depthWrite: false }),
  );
  /** How far the ball and the dent are drawn towards the eye, in front of the surface that the view draws undented. */
  private readonly lift = { value: 0 };
  private shown = '';

  constructor(
    private readonly stage: StageHandle,
    private readonly radiusM: number,
  ) {
    const ball = new SphereGeometry(radiusM, 40, 24);
    const thickM = 0.002 + 0.1 * radiusM;
    const longM = 0.08 + 1.5 * radiusM;
    const handle = new CylinderGeometry(thickM, 1.8 * thickM, longM, 20).translate(0, -0.95 * radiusM - longM / 2, 0);
    const behind = new Mesh(ball, this.shadow);
    behind.renderOrder = this.gap.renderOrder = 10;
    this.tool.add(new Mesh(ball, this.skin), behind, new Mesh(handle, new MeshPhongMaterial({ color: '#868e96' })));
    for (const material of [this.skin, this.shadow, this.dent.material]) liftTowardsEye(material, this.lift);
    this.gap.frustumCulled = this.dent.frustumCulled = false;
    this.envelope.add(this.envelopeRibs);
    this.root.add(this.tool, this.arrow, this.gap, this.dent, this.envelope);
    this.root.visible = false;
    stage.overlay.add(this.root);
  }

  show(state: ProbeState & Orientation): void {
    const { proxy, force, contact, next, isInEnvelope, headingRad, pitchRad } = state;
    // Drawing a whole depot is the dearest part of a frame, so a probe at rest asks for none.
    const shown = [...proxy, ...force.map((newtons) => newtons / 100), headingRad, pitchRad]
      .map((v) => v.toFixed(4))
      .join();
    if (shown === this.shown) return;
    this.shown = shown;

    const centre = contact?.dent ? addScaled(proxy, contact.normal, -contact.dent.depthM) : proxy;
    this.place(this.tool, centre);
    this.tool.rotation.set(pitchRad, 0, headingRad - Math.PI / 2, 'ZXY');
    this.skin.color.set(PROBE_COLOURS[contact ? 'contact' : isInEnvelope ? 'envelope' : 'free']);
    this.shadow.color.copy(this.skin.color);

    const forceN = length(force);
    this.arrow.visible = forceN > 0;
    this.place(this.arrow, centre);
    this.arrow.setDirection(new Vector3(...force).normalize());
    const unitM = 0.02 + this.radiusM / 2;
    this.arrow.setLength(
      this.radiusM + unitM * (1 + (5 * forceN) / (forceN + HALF_ARROW_N)),
      0.8 * unitM,
      0.45 * unitM,
    );

    this.gap.visible = next !== null;
    if (next) {
      const toBall = new Vector3(...subtract(proxy, next.point)).setLength(next.gapM);
      this.place(this.gap, next.point);
      this.gap.geometry.setFromPoints([new Vector3(), toBall]);
    }
    this.showDent(contact);
    this.root.visible = true;
    this.stage.requestDraw();
  }

  /** Nine coordinates a triangle, measured from `centre`. */
  showEnvelope(centre: Vec3, corners: Float32Array): void {
    this.envelope.geometry.dispose();
    this.envelopeRibs.geometry.dispose();
    this.envelope.geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(corners, 3));
    this.envelope.geometry.computeVertexNormals();
    this.envelopeRibs.geometry = new EdgesGeometry(this.envelope.geometry, RIB_ANGLE_DEG);
    this.place(this.envelope, centre);
    this.stage.requestDraw();
  }

  dispose(): void {
    removeDrawing(this.stage, this.root);
  }

  private showDent(contact: ProbeContact | null): void {
    this.dent.visible = Boolean(contact?.dent);
    this.lift.value = contact?.dent ? 3 * contact.dent.depthM + 0.002 : 0;
    if (!contact?.dent) return;
    const positions = this.dent.geometry.getAttribute('position') as BufferAttribute;
    positions.set(contact.dent.points).needsUpdate = true;
    this.dent.geometry.computeVertexNormals();
    this.place(this.dent, contact.point);
  }

  private place(object: { position: Vector3 }, point: Vec3): void {
    object.position.set(...subtract(point, this.stage.origin));
  }
}

/** Dark at the floor, and fading into the surface at the rim. */
function dentGeometry(): BufferGeometry {
  const vertices = [...Array((DENT_RINGS + 1) * DENT_SPOKES).keys()];
  const colours = vertices.flatMap((vertex) => {
    const share = Math.floor(vertex / DENT_SPOKES) / DENT_RINGS;
    return [...DENT_COLOURS.floor.clone().lerp(DENT_COLOURS.rim, share ** 2), Math.min(1, 4 * (1 - share))];
  });
  const indices = vertices.slice(0, -DENT_SPOKES).flatMap((vertex) => {
    const beside = vertex - (vertex % DENT_SPOKES) + ((vertex + 1) % DENT_SPOKES);
    return [vertex, vertex + DENT_SPOKES, beside + DENT_SPOKES, vertex, beside + DENT_SPOKES, beside];
  });
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(new Float32Array(3 * vertices.length), 3))
    .setAttribute('color', new BufferAttribute(Float32Array.from(colours), 4))
    .setIndex(indices);
}

/** Changes only the depth of what the material draws, and not its place on the screen. */
function liftTowardsEye(material: Material, lift: { value: number }): void {
  material.onBeforeCompile = (shader) => {
    shader.uniforms.lift = lift;
    shader.vertexShader = `uniform float lift;\n${shader.vertexShader}`.replace(
      '#include <project_vertex>',
      `#include <project_vertex>
      vec4 lifted = projectionMatrix * (mvPosition + vec4(0.0, 0.0, lift, 0.0));
      gl_Position.z = gl_Position.w * lifted.z / lifted.w;`,
    );
  };
}
