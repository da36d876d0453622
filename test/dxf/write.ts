import { readDxf } from '../../main/readers/dxf/read-dxf.ts';
import { pointsOf } from '../support/near.ts';

// Drawings as flat lists of code, value, code, value. Lists may nest.

export const at = ([x, y, z], code = 10) => [code, x, code + 10, y, code + 20, z];
export const entity = (type, layer, ...groups) => [0, type, 8, layer, groups];
export const line = (layer, text, ...groups) =>
  entity(
    'LINE',
    layer,
    pointsOf(text).map((point, i) => at(point, 10 + i)),
    groups,
  );
export const insert = (name, layer, point, ...groups) => entity('INSERT', layer, 2, name, at(point), groups);
export const attributes = (values) => [
  66,
  1,
  Object.entries(values).map(([tag, value]) => entity('ATTRIB', '0', 2, tag, 1, value)),
  [0, 'SEQEND'],
];
export const block = (name, entities, ...groups) => [0, 'BLOCK', 2, name, groups, entities, 0, 'ENDBLK'];
export const polyline = (layer, groups, vertices) => [
  entity('POLYLINE', layer, 66, 1, groups),
  vertices.map((vertex) => entity('VERTEX', layer, vertex)),
  [0, 'SEQEND'],
];

const vertexOf = (positions, vertex) => [...positions.slice(3 * vertex, 3 * vertex + 3)];
const trianglesOf = (indices) => Array.from({ length: indices.length / 3 }, (_, i) => vertexOf(indices, i));

export const polyface = (layer, { positions, indices }, ...groups) =>
  polyline(
    layer,
    [70, 64, groups],
    [
      ...trianglesOf(positions).map((point) => [at(point), 70, 192]),
      ...trianglesOf(indices).map(([a, b, c]) => [at([0, 0, 0]), 70, 128, 71, a + 1, 72, -(b + 1), 73, c + 1]),
    ],
  );
export const mesh = (layer, { positions, indices }) => {
  const faces = trianglesOf(indices).flatMap((face) => [3, ...face].map((value) => [90, value]));
  const vertices = trianglesOf(positions).map((point) => at(point));
  return entity('MESH', layer, 92, vertices.length, vertices, 93, faces.length, faces, 94, 1, 90, 0, 90, 1);
};
export const looseFaces = (layer, { positions, indices }) =>
  trianglesOf(indices).map(([a, b, c]) =>
    entity(
      '3DFACE',
      layer,
      [a, b, c, c].map((vertex, i) => at(vertexOf(positions, vertex), 10 + i)),
    ),
  );

export function drawing(entities, { blocks = [], header = [9, '$INSUNITS', 70, 6], tables = [] } = {}) {
  const section = (name, content) => [0, 'SECTION', 2, name, content, 0, 'ENDSEC'];
  const sections = { HEADER: header, TABLES: tables, BLOCKS: blocks, ENTITIES: entities };
  return [Object.entries(sections).map(([name, content]) => section(name, content)), 0, 'EOF'].flat(Infinity);
}

export const asText = (groups, lineEnd = '\n') => Buffer.from(groups.join(lineEnd) + lineEnd);

export function asBinary(groups, hasWideCodes) {
  const chunks = [Buffer.from('AutoCAD Binary DXF\r\n\x1a\0', 'latin1')];
  const put = (array) => chunks.push(Buffer.from(array.buffer));
  for (let i = 0; i < groups.length; i += 2) {
    const [code, value] = [groups[i], groups[i + 1]];
    if (!hasWideCodes) put(Uint8Array.of(Math.min(code, 255)));
    if (hasWideCodes || code >= 255) put(Uint16Array.of(code));
    if (typeof value === 'string') chunks.push(Buffer.from(`${value}\0`));
    else if (code >= 90 && code < 100) put(Int32Array.of(value));
    else put(code >= 60 && code < 80 ? Int16Array.of(value) : Float64Array.of(value));
  }
  return Buffer.concat(chunks);
}

export const readBytes = (bytes, request = {}) => readDxf({ path: 'site.dxf', bytes, jobs: 1, ...request });
export const read = (entities, sections = {}, request = {}) => readBytes(asText(drawing(entities, sections)), request);
