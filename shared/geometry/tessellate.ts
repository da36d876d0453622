import { transformPositions } from './affine.ts';
import type { Box, Cylinder, Shape, Triangles } from './shape.ts';
import { addScaled, cross, directionOf, levelAcross, type Vec3 } from './vector.ts';

type Outline = readonly (readonly [number, number])[];

/** The shape's closed surface in site coordinates, facing outwards. A cylinder's vertices lie on the true circle. */
export function tessellate(shape: Shape, circleSides = 32): Triangles {
  if (shape.type === 'mesh') {
    return {
      positions: transformPositions(shape.placement, shape.triangles.positions),
      indices: shape.triangles.indices,
    };
  }
  if (shape.type === 'box') {
    const [x, y] = [shape.widthM / 2, shape.heightM / 2];
    return prism(shape, shape.across, [
      [x, y],
      [-x, y],
      [-x, -y],
      [x, -y],
    ]);
  }
  const circle = (radiusM: number): Outline =>
    Array.from({ length: circleSides }, (_, side) => {
      const angleRad = (2 * Math.PI * side) / circleSides;
      return [radiusM * Math.cos(angleRad), radiusM * Math.sin(angleRad)];
    });
  const across = levelAcross(directionOf(shape.from, shape.to));
  return prism(shape, across, circle(shape.radiusM), shape.boreRadiusM ? circle(shape.boreRadiusM) : undefined);
}

function prism({ from, to }: Cylinder | Box, across: Vec3, outline: Outline, bore?: Outline): Triangles {
  const up = cross(directionOf(from, to), across);
  const rings = (bore ? [outline, bore] : [outline]).flatMap((points) =>
    [from, to].flatMap((centre) => points.flatMap(([x, y]) => addScaled(addScaled(centre, across, x), up, y))),
  );
  const sides = outline.length;
  const indices: number[] = [];
  const stitch = (first: number, second: number) => {
    for (let i = 0; i < sides; i++) {
      const next = (i + 1) % sides;
      const [a, b] = [first * sides, second * sides];
      indices.push(a + i, a + next, b + next, a + i, b + next, b + i);
    }
  };
  stitch(0, 1);
  if (bore) {
    stitch(1, 3);
    stitch(3, 2);
    stitch(2, 0);
  } else {
    for (let i = 1; i < sides - 1; i++) indices.push(0, i + 1, i, sides, sides + i, sides + i + 1);
  }
  return { positions: Float64Array.from(rings), indices: Uint32Array.from(indices) };
}
