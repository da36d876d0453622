/** Faces that meet at more than 40° have an edge between them. Exporters' circles have ten sides or more. */
const CREASE_COSINE = Math.cos((40 * Math.PI) / 180);
/** Bounds the work at the hub of a fan, where thousands of faces may meet. */
const MAX_NEIGHBOURS = 48;

/**
 * Four bytes for each corner of each triangle: a normal that is smooth across gentle edges, then one bit for each of
 * the triangle's edges that is a crease or a border. Edge k lies opposite corner k.
 */
export function shadeCorners(positions: Float32Array, sourceIndices: Uint32Array): Int8Array {
  const indices = weld(positions, sourceIndices);
  const normals = faceNormals(positions, indices);
  const { starts, faces } = facesAtVertices(indices, positions.length / 3);
  const corners = new Int8Array(4 * indices.length);

  for (let face = 0; face < indices.length; face += 3) {
    let creases = 0b111;
    for (let k = 0; k < 3; k++) {
      const vertex = indices[face + k];
      const next = indices[face + ((k + 1) % 3)];
      let x = normals[face];
      let y = normals[face + 1];
      let z = normals[face + 2];
      const end = Math.min(starts[vertex + 1], starts[vertex] + MAX_NEIGHBOURS);
      if (end < starts[vertex + 1]) creases &= ~(1 << ((k + 2) % 3));
      for (let i = starts[vertex]; i < end; i++) {
        const other = faces[i];
        const cosine =
          normals[face] * normals[other] +
          normals[face + 1] * normals[other + 1] +
          normals[face + 2] * normals[other + 2];
        if (other === face || cosine < CREASE_COSINE) continue;
        x += normals[other];
        y += normals[other + 1];
        z += normals[other + 2];
        if (indices[other] === next || indices[other + 1] === next || indices[other + 2] === next) {
          creases &= ~(1 << ((k + 2) % 3));
        }
      }
      const toByte = 127 / (Math.sqrt(x * x + y * y + z * z) || 1);
      corners[4 * (face + k)] = x * toByte;
      corners[4 * (face + k) + 1] = y * toByte;
      corners[4 * (face + k) + 2] = z * toByte;
    }
    for (let k = 0; k < 3; k++) corners[4 * (face + k) + 3] = creases;
  }
  return corners;
}

/** Points each index at the first vertex in the same place. */
function weld(positions: Float32Array, indices: Uint32Array): Uint32Array {
  const count = positions.length / 3;
  const bits = new Int32Array(positions.buffer, positions.byteOffset, positions.length);
  const mask = 2 ** Math.ceil(Math.log2(2 * count + 1)) - 1;
  const table = new Int32Array(mask + 1).fill(-1);
  const firsts = new Uint32Array(count);
  for (let vertex = 0; vertex < count; vertex++) {
    const at = 3 * vertex;
    let hash = 0;
    for (let k = 0; k < 3; k++) hash = Math.imul(hash ^ bits[at + k] ^ ((hash ^ bits[at + k]) >>> 15), 0x9e3779b1);
    let slot = (hash >>> 7) & mask;
    for (; table[slot] >= 0; slot = (slot + 1) & mask) {
      const other = 3 * table[slot];
      if (bits[other] === bits[at] && bits[other + 1] === bits[at + 1] && bits[other + 2] === bits[at + 2]) break;
    }
    if (table[slot] < 0) table[slot] = vertex;
    firsts[vertex] = table[slot];
  }
  return indices.map((vertex) => firsts[vertex]);
}

/** Unit normals, at the offsets that the faces have in `indices`. */
function faceNormals(positions: Float32Array, indices: Uint32Array): Float32Array {
  const normals = new Float32Array(indices.length);
  for (let face = 0; face < indices.length; face += 3) {
    const a = 3 * indices[face];
    const b = 3 * indices[face + 1];
    const c = 3 * indices[face + 2];
    let lengthSq = 0;
    for (let k = 0; k < 3; k++) {
      const u = (k + 1) % 3;
      const v = (k + 2) % 3;
      normals[face + k] =
        (positions[b + u] - positions[a + u]) * (positions[c + v] - positions[a + v]) -
        (positions[b + v] - positions[a + v]) * (positions[c + u] - positions[a + u]);
      lengthSq += normals[face + k] ** 2;
    }
    for (let k = 0; k < 3; k++) normals[face + k] /= Math.sqrt(lengthSq) || 1;
  }
  return normals;
}

function facesAtVertices(indices: Uint32Array, vertexCount: number) {
  const starts = new Uint32Array(vertexCount + 1);
  for (const vertex of indices) starts[vertex]++;
  for (let vertex = 1; vertex <= vertexCount; vertex++) starts[vertex] += starts[vertex - 1];
  const faces = new Uint32Array(indices.length);
  for (let corner = 0; corner < indices.length; corner++) faces[--starts[indices[corner]]] = corner - (corner % 3);
  return { starts, faces };
}
