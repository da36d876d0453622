// Writes three.js geometries in each mesh format. `objects` maps names to geometries.

const cornersOf = (geometry) => [...(geometry.index ? geometry.toNonIndexed() : geometry).attributes.position.array];
const inGroups = (list, size) =>
  Array.from({ length: list.length / size }, (_, i) => list.slice(size * i, size * i + size));
const floats = (values) => Buffer.from(Float32Array.from(values).buffer);
const words = (values) => Buffer.from(Uint16Array.from(values).buffer);
const long = (value) => Buffer.from(Uint32Array.of(value).buffer);
const moved = (corner, shift) => corner.map((value, k) => value + shift[k]).join(' ');

export function objOf(objects, shift = [0, 0, 0]) {
  const lines = Object.entries(objects).flatMap(([name, geometry]) => [
    `o ${name}`,
    ...inGroups(cornersOf(geometry), 9).flatMap((face) => [
      ...inGroups(face, 3).map((corner) => `v ${moved(corner, shift)}`),
      'f -3 -2 -1',
    ]),
  ]);
  return `${lines.join('\n')}\n`;
}

export function textStlOf(objects, shift = [0, 0, 0]) {
  const facet = (face) => [
    'facet normal 0 0 0',
    'outer loop',
    ...inGroups(face, 3).map((corner) => `vertex ${moved(corner, shift)}`),
    'endloop',
    'endfacet',
  ];
  const lines = Object.entries(objects).flatMap(([name, geometry]) => [
    `solid ${name}`,
    ...inGroups(cornersOf(geometry), 9).flatMap(facet),
    'endsolid',
  ]);
  return `${lines.join('\n')}\n`;
}

export function binaryStlOf(objects) {
  const faces = inGroups(Object.values(objects).flatMap(cornersOf), 9);
  const header = Buffer.from('solid, though binary'.padEnd(80));
  return Buffer.concat([
    header,
    long(faces.length),
    ...faces.flatMap((face) => [floats([0, 0, 0, ...face]), words([0])]),
  ]);
}

/** With a textured material and a sheared object matrix, as 3ds Max may write. */
export function threeDsOf(objects) {
  const chunk = (id, ...body) => Buffer.concat([words([id]), long(6 + Buffer.concat(body).length), ...body]);
  const text = (value) => Buffer.from(`${value}\0`);
  const material = chunk(0xafff, chunk(0xa000, text('steel')), chunk(0xa200, chunk(0xa300, text('rust.png'))));
  const bodies = Object.entries(objects).map(([name, geometry]) => {
    const corners = cornersOf(geometry);
    const faces = [...Array(corners.length / 9).keys()];
    const painted = chunk(0x4130, text('steel'), words([faces.length, ...faces]));
    const surface = [
      chunk(0x4110, words([corners.length / 3]), floats(corners)),
      chunk(0x4160, floats([1, 0.5, 0, 0, 2, 0, 0, 0, 1, 7, 8, 9])),
      chunk(
        0x4120,
        words([faces.length, ...faces.flatMap((face) => [3 * face, 3 * face + 1, 3 * face + 2, 7])]),
        painted,
      ),
    ];
    return chunk(0x4000, text(name), chunk(0x4100, ...surface));
  });
  return chunk(0x4d4d, chunk(0x0002, long(3)), chunk(0x3d3d, material, ...bodies));
}

/** The document, whose one buffer has no address yet, and that buffer. */
export function gltfOf(objects) {
  const blocks = Object.values(objects).map((geometry) => floats(cornersOf(geometry)));
  const data = Buffer.concat(blocks);
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [...blocks.keys()] }],
    nodes: Object.keys(objects).map((name, mesh) => ({ name, mesh })),
    meshes: blocks.map((_, index) => ({ primitives: [{ attributes: { POSITION: index } }] })),
    accessors: blocks.map(({ length }, bufferView) => ({
      bufferView,
      componentType: 5126,
      count: length / 12,
      type: 'VEC3',
      min: [-9, -9, -9],
      max: [9, 9, 9],
    })),
    bufferViews: blocks.map(({ length }, index) => ({
      buffer: 0,
      byteOffset: Buffer.concat(blocks.slice(0, index)).length,
      byteLength: length,
    })),
    buffers: [{ byteLength: data.length }],
  };
  return { json, data };
}

export const withUri = ({ json, data }, uri = `data:application/octet-stream;base64,${data.toString('base64')}`) =>
  JSON.stringify({ ...json, buffers: [{ ...json.buffers[0], uri }] });

export function glbOf({ json, data }) {
  const text = Buffer.from(JSON.stringify(json));
  const padded = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
  const body = [long(padded.length), Buffer.from('JSON'), padded, long(data.length), Buffer.from('BIN\0'), data];
  return Buffer.concat([Buffer.from('glTF'), long(2), long(12 + Buffer.concat(body).length), ...body]);
}
