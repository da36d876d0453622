// Takes solids out of solids, with the Manifold library. Metres.

import type { Manifold, ManifoldToplevel } from 'manifold-3d';
import { shiftBy, transformPositions } from '../../../shared/geometry/affine.ts';
import { boundsGap, boundsOf, centreOf } from '../../../shared/geometry/bounds.ts';
import { chordCount } from '../../../shared/geometry/chords.ts';
import { offsetSurface } from '../../../shared/geometry/offset-surface.ts';
import { faceOutwards, openSides, stitch } from '../../../shared/geometry/seal.ts';
import type { Bounds, Shape, Triangles } from '../../../shared/geometry/shape.ts';
import { tessellate } from '../../../shared/geometry/tessellate.ts';
import { distance, dot, FULL_TURN_RAD, scale, subtract, type Vec3 } from '../../../shared/geometry/vector.ts';
import { MAX_CUT_TRIANGLES } from '../../limits.ts';

/** A tool that is drawn flush with a face would leave a film of rounding error, so it is grown by this. */
const TOOL_GROWTH_M = 2e-5;
/** The library takes float32, whose rounding at the edge of a solid is less than this share of its size. */
const ROUNDING_FRACTION = 2e-7;
/** A cut that takes less than this share of the volume has missed. */
const UNTOUCHED_FRACTION = 1e-12;
const FEWEST_SIDES = 48;

/** All that lies on the side of a plane to which the unit vector `inwards` points. */
export interface HalfSpace {
  readonly origin: Vec3;
  readonly inwards: Vec3;
}

/** What lies in `shape` and in `half`. Either may be left out. */
export interface Tool {
  readonly shape?: Shape;
  readonly half?: HalfSpace;
}

export interface Cut {
  /** Left out where the solid is unchanged. */
  readonly triangles?: Triangles;
  /** Some tool could not be applied, so the result holds more than it should. It never holds less. */
  readonly isPartial: boolean;
}

export async function loadCutter(): Promise<Cutter> {
  const library = await (await import('manifold-3d')).default();
  library.setup();
  return new Cutter(library);
}

export class Cutter {
  /** The library's objects live outside the collector's reach. */
  private made: Manifold[] = [];

  constructor(private readonly library: ManifoldToplevel) {}

  /** `solid` less the tools, or with `keepsInside` its part within any of them. */
  cut(solid: Shape, allTools: readonly Tool[], keepsInside = false): Cut {
    const range = boundsOf([solid]);
    const tools = allTools.filter(({ shape }) => !shape || boundsGap(range, boundsOf([shape])) === 0);
    if (tools.length === 0 && !keepsInside) return { isPartial: false };
    try {
      return this.apply(solid, range, tools, keepsInside);
    } finally {
      for (const made of this.made.splice(0)) made.delete();
    }
  }

  private apply(solid: Shape, range: Bounds, tools: readonly Tool[], keepsInside: boolean): Cut {
    const centre = centreOf(range);
    const growthM = Math.max(TOOL_GROWTH_M, ROUNDING_FRACTION * distance(range.min, range.max));
    const meshes = [solid, ...tools.map(({ shape }) => shape)].map((shape) => shape && trianglesOf(shape));
    const count = meshes.reduce((sum, mesh) => sum + (mesh?.indices.length ?? 0) / 3, 0);
    const whole = count <= MAX_CUT_TRIANGLES && meshes[0] && this.solidOf(meshes[0], centre, 0);
    if (!whole) return { isPartial: true };

    const trim = (body: Manifold, { origin, inwards }: HalfSpace, sign: number) => {
      const normal = scale(inwards, sign);
      return this.keep(body.trimByPlane(normal, dot(normal, subtract(origin, centre))));
    };
    let [result, isPartial] = [whole, false];
    const bodies: Manifold[] = [];
    tools.forEach(({ half }, i) => {
      const mesh = meshes[i + 1];
      const body = mesh && this.solidOf(mesh, centre, growthM);
      if (body) bodies.push(half ? trim(body, half, 1) : body);
      else if (mesh || !half) isPartial = true;
      else if (keepsInside) bodies.push(trim(whole, half, 1));
      else result = trim(result, half, -1);
    });
    if (keepsInside && isPartial) return { isPartial };
    const union = this.keep(this.library.Manifold.union(bodies));
    result = this.keep(keepsInside ? result.intersect(union) : result.subtract(union));

    if (result.status() !== 'NoError') return { isPartial: true };
    if (whole.volume() - result.volume() <= UNTOUCHED_FRACTION * whole.volume()) return { isPartial };
    const { vertProperties, triVerts } = result.getMesh();
    const positions = transformPositions(shiftBy(centre), new Float64Array(vertProperties));
    return { triangles: { positions, indices: triVerts.slice() }, isPartial };
  }

  /** About `centre`. Null unless the triangles enclose something. */
  private solidOf({ positions, indices }: Triangles, centre: Vec3, growthM: number): Manifold | null {
    const local = transformPositions(shiftBy(scale(centre, -1)), positions);
    const stitched = stitch({ positions: local, indices });
    if (stitched.indices.length === 0 || openSides(stitched).length > 0) return null;
    const surface = faceOutwards(stitched);
    const grown = growthM > 0 ? offsetSurface(surface, growthM) : surface;
    const { Manifold, Mesh } = this.library;
    const mesh = new Mesh({ numProp: 3, vertProperties: new Float32Array(grown.positions), triVerts: grown.indices });
    try {
      const solid = this.keep(new Manifold(mesh));
      return solid.volume() > 0 ? solid : null;
    } catch (error) {
      if ((error as Error).name !== 'ManifoldError') throw error;
      return null;
    }
  }

  private keep(made: Manifold): Manifold {
    this.made.push(made);
    return made;
  }
}

/** With a corner at each quarter of a circle, so that a round solid keeps its range. */
function trianglesOf(shape: Shape): Triangles {
  const sides = shape.type === 'cylinder' ? 4 * Math.ceil(chordCount(shape.radiusM, FULL_TURN_RAD) / 4) : 0;
  return tessellate(shape, Math.max(FEWEST_SIDES, sides));
}
