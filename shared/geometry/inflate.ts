import { IDENTITY } from './affine.ts';
import { normalOf, offsetSurface } from './offset-surface.ts';
import { faceOutwards, nextCorner, nextSidesOnEdges, openSides, stitch } from './seal.ts';
import { cylinderOf, type Shape, type Triangles } from './shape.ts';
import { tessellate } from './tessellate.ts';
import { dot, type Vec3 } from './vector.ts';

const FLAT_COSINE = 0.9999;
/** The facets of a round surface turn by less than 30°, and an end meets its wall at more. */
const SMOOTH_COSINE = Math.cos(Math.PI / 6);
/** A flat face that ends this many different walls ends something round. */
const FEWEST_ROUND_WALLS = 8;

/** Moves a shape's surface outwards. A cylinder or box keeps its length. */
export function inflate(shape: Shape, byM: number): Shape {
  if (shape.type === 'mesh') return meshOf(offsetSurface(surfaceOf(shape), byM));
  const { from, to } = shape;
  if (shape.type === 'cylinder') return cylinderOf(from, to, shape.radiusM + byM, shape.boreRadiusM);
  const [widthM, heightM] = [shape.widthM + 2 * byM, shape.heightM + 2 * byM];
  return { type: 'box', from, to, across: shape.across, widthM, heightM };
}

const surfaceOf = (shape: Shape): Triangles => faceOutwards(stitch(tessellate(shape)));
const meshOf = (triangles: Triangles): Shape => ({ type: 'mesh', triangles, placement: IDENTITY });

/** A shape with its insulation. The mesh of a round pipe keeps its length too. */
export function insulated(shape: Shape, byM: number, isPipe = false): Shape[] {
  if (shape.type !== 'mesh') return [inflate(shape, byM)];
  const surface = surfaceOf(shape);
  const ends = isPipe ? roundEnds(surface) : undefined;
  const rim = openSides(surface);
  if (rim.length === 0) return [meshOf(offsetSurface(surface, byM, ends))];
  // An open surface that is only moved encloses nothing, and may have no outside to move to.
  const [outer, inner] = [byM, -byM].map((shiftM) => offsetSurface(surface, shiftM, ends));
  return [meshOf(layerBetween(outer, inner, rim)), shape];
}

/** The solid between two copies of an open surface. */
function layerBetween(outer: Triangles, inner: Triangles, rim: readonly number[]): Triangles {
  const { indices } = outer;
  const count = outer.positions.length / 3;
  const walls = rim.flatMap((side) => {
    const [a, b] = [indices[side], indices[nextCorner(side)]];
    return [b, a, a + count, b, a + count, b + count];
  });
  return {
    positions: Float64Array.from([...outer.positions, ...inner.positions]),
    indices: Uint32Array.from([...indices, ...indices.map((vertex) => vertex + count).reverse(), ...walls]),
  };
}

/** The triangles of each flat face that is bounded all round by the sharp rim of a round wall. */
function roundEnds(surface: Triangles): Set<number> {
  const normals = Array.from({ length: surface.indices.length / 3 }, (_, triangle) => normalOf(surface, triangle));
  const nexts = nextSidesOnEdges(surface);
  const ends = new Set<number>();
  const left = new Set(normals.keys());
  for (const seed of left) {
    const face = [seed];
    const walls: Vec3[] = [];
    let isSharp = true;
    left.delete(seed);
    for (const triangle of face) {
      for (let side = 3 * triangle; side < 3 * triangle + 3; side++) {
        const other = Math.floor(nexts[side] / 3);
        const cosine = dot(normals[seed], normals[other]);
        if (cosine > FLAT_COSINE) {
          if (left.delete(other)) face.push(other);
        } else if (cosine > SMOOTH_COSINE) isSharp = false;
        else if (walls.length < FEWEST_ROUND_WALLS && walls.every((wall) => dot(wall, normals[other]) < FLAT_COSINE))
          walls.push(normals[other]);
      }
    }
    if (isSharp && walls.length === FEWEST_ROUND_WALLS) for (const triangle of face) ends.add(triangle);
  }
  return ends;
}
