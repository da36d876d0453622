import { expect, test } from 'vitest';
import { asBinary, asText, at, drawing, line, polyline, readBytes } from './write.ts';

const CORNERS = [
  [0, 0, 0],
  [1234.5678901234567, 0, 1e-17],
  [1.5, 2, -0.25],
  [0, 2, 7],
];
const FACES = [
  [71, 1, 72, -2, 73, 3],
  [71, 1, 72, 3, 73, 4, 74, 4],
  [71, 2, 72, 2, 73, 4, 74, 3],
  [71, 1, 72, 2],
];
const groupsOf = (faces) =>
  drawing([
    polyline(
      'Wall',
      [70, 64],
      [...CORNERS.map((point) => [at(point), 70, 192]), ...faces.map((face) => [70, 128, face])],
    ),
    line('Gas', '0 0 0, 1 0 0'),
  ]);
const written = (groups, spell, lineEnd) =>
  asText(
    groups.map((value, i) => spell(value, i % 2 === 0)),
    lineEnd,
  );

const FORMS = {
  plain: (groups) => asText(groups),
  binary: (groups) => asBinary(groups, true),
  'padded, from Windows': (groups) =>
    written(
      groups,
      (value, isCode) => (typeof value === 'number' ? String(value).padStart(isCode ? 3 : 6) : value),
      '\r\n',
    ),
  'with spaces after its codes': (groups) => written(groups, (value, isCode) => (isCode ? `${value} ` : value)),
  'with decimal commas': (groups) => written(groups, (value) => String(value).replace('.', ',')),
  'with its last vertex in lower case': (groups) => asText(groups.with(groups.lastIndexOf('VERTEX'), 'vertex')),
  'with lines that end in CR': (groups) => asText(groups, '\r'),
};

test.each(Object.entries(FORMS))('a polyface is read exactly from a file that is %s', (_, write) => {
  const [{ shapes }, next] = readBytes(write(groupsOf(FACES))).elements;
  expect([...shapes[0].triangles.positions]).toEqual(CORNERS.flat());
  expect([...shapes[0].triangles.indices]).toEqual([0, 1, 2, 0, 2, 3, 1, 3, 2]);
  expect(next.layer).toBe('Gas');

  const [damaged] = readBytes(write(groupsOf([[71, 1, 72, 2, 73, 5]]))).elements;
  expect(damaged.unreadable.reason.en).toMatch(/damaged/);
});
