import earcut from 'earcut';

/**
 * The triangles of a flat face, concave or not, wound as its outline is. `outline` and `anyHoles` hold vertex numbers
 * into the flat x, y, z list `positions`, and so does the result.
 */
export function triangulateFace(
  positions: ArrayLike<number>,
  outline: readonly number[],
  anyHoles: readonly (readonly number[])[] = [],
): readonly number[] {
  if (outline.length < 3) return [];
  // earcut throws on a hole with no corners.
  const holes = anyHoles.length > 0 ? anyHoles.filter(({ length }) => length >= 3) : anyHoles;
  if (outline.length === 3 && holes.length === 0) return outline;

  if (outline.length === 4 && holes.length === 0 && splitsAtFirstCorner(positions, outline)) {
    return [outline[0], outline[1], outline[2], outline[0], outline[2], outline[3]];
  }

  return clipEars(positions, holes.length > 0 ? outline.concat(...holes) : outline, outline.length, holes);
}

/** `vertices` are the outline's corners, and then those of each hole. */
function clipEars(
  positions: ArrayLike<number>,
  vertices: readonly number[],
  cornerCount: number,
  holes: readonly (readonly number[])[],
): number[] {
  const origin = 3 * vertices[0];
  const normal = [0, 0, 0];
  for (let k = 0; k < 3; k++) {
    const u = (k + 1) % 3;
    const v = (k + 2) % 3;
    for (let i = 2; i < cornerCount; i++) {
      const a = 3 * vertices[i - 1];
      const b = 3 * vertices[i];
      normal[k] +=
        (positions[a + u] - positions[origin + u]) * (positions[b + v] - positions[origin + v]) -
        (positions[a + v] - positions[origin + v]) * (positions[b + u] - positions[origin + u]);
    }
  }
  if (Number.isNaN(normal[0] + normal[1] + normal[2])) return [];
  let facing = 0;
  for (let k = 1; k < 3; k++) if (Math.abs(normal[k]) > Math.abs(normal[facing])) facing = k;
  // Seen along these two axes the outline runs anticlockwise, which is how earcut winds its triangles.
  const u = (facing + (normal[facing] > 0 ? 1 : 2)) % 3;
  const v = 3 - facing - u;

  const flat: number[] = [];
  for (const vertex of vertices)
    flat.push(positions[3 * vertex + u] - positions[origin + u], positions[3 * vertex + v] - positions[origin + v]);
  let end = cornerCount;
  const holeStarts = holes.map(({ length }) => {
    end += length;
    return end - length;
  });
  const corners = earcut(flat, holeStarts);
  for (let i = 0; i < corners.length; i++) corners[i] = vertices[corners[i]];
  return corners;
}

/** Most faces of a brep have four corners. Such a face splits at its first corner if both halves face the same way. */
function splitsAtFirstCorner(positions: ArrayLike<number>, corners: readonly number[]): boolean {
  let ad = 0;
  let db = 0;
  let ab = 0;
  let dd = 0;
  for (let k = 0; k < 3; k++) {
    const from = positions[3 * corners[0] + k];
    const a = positions[3 * corners[1] + k] - from;
    const diagonal = positions[3 * corners[2] + k] - from;
    const b = positions[3 * corners[3] + k] - from;
    ad += a * diagonal;
    db += diagonal * b;
    ab += a * b;
    dd += diagonal * diagonal;
  }
  // The dot product of the halves' normals, by Lagrange's identity. A half with no area leaves only rounding.
  return ad * db - ab * dd > 1e-14 * dd * dd;
}
