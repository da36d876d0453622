import { readFileSync } from 'node:fs';
import { deflateSync, inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openCompoundFile } from '../../main/readers/dgn/v8/compound-file.ts';
import * as dgn from '../../samples/dgn/graphics.ts';
import { packStreams, writeDgn } from '../../samples/dgn/write-dgn.ts';
import { turnAndShift } from '../../shared/geometry/affine.ts';
import { boundsOf } from '../../shared/geometry/bounds.ts';
import { InputError } from '../../shared/input-error.ts';
import { corpusIsAbsent, corpusPath } from '../support/workspace.ts';
import { readBytes } from './support.ts';
import { line, longs, parent, reals, record, v7File, word } from './v7-writer.ts';

const [O, X, Y, Z] = [
  [0, 0, 0],
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
/** Raise it to search further. */
const RUNS = Number(process.env.PIPECLEAR_MUTATIONS ?? 150);
const PAGE = 'Dgn-Md/#000000/Dgn^G/$1';

const unit = dgn.definition('unit', [dgn.line(O, X), dgn.cone(O, X, 0.1)]);
const ring = (at) => dgn.ellipse({ centre: at, u: at.map((value) => value / 4), v: [0, 0, 0.25] });
const quarter = dgn.arc({ centre: O, u: [1.25, 0, 0], v: [0, 1.25, 0] }, 0, Math.PI / 2);
const poles = (z) =>
  dgn.pointList(21, [
    [0, 0, z],
    [1, 0, z],
    [1, 1, z],
    [0, 2, z],
  ]);
const EVERY_KIND = writeDgn(
  [
    {
      attachments: [{ fileName: 'b.dgn' }],
      graphics: [
        { ...dgn.cell('pipe', unit.children), level: '给水', tags: { DN: 200, 材质: 'PE' } },
        { ...dgn.chain([dgn.line(O, X), quarter]), item: { type: 'Pipe', values: { 外径: 110, Name: 'P1' } } },
        dgn.sharedCell(unit, turnAndShift(1, Z, 3)),
        dgn.cone(O, Z, 1, 0.5),
        dgn.extrusion([O, X, Y], Z),
        dgn.solid(ring(X), ring(Y), [quarter]),
        dgn.mesh(
          [O, X, Y, Z],
          [
            [0, 2, 1],
            [0, 1, 3],
            [1, 2, 3],
            [0, 3, 2],
          ],
        ),
        dgn.pointList(11, [O, X, Y, Z, O, X, Y]),
        dgn.shape([O, X, Y]),
        dgn.shape([O, X, Z]),
        { type: 27, extent: [], children: [poles(0)], write: (out) => out.u32(0x101, 4, 0) },
        { type: 24, extent: [], children: [poles(0), poles(1)], write: (out) => out.u32(1, 4, 0, 0, 0, 2, 0, 0, 0) },
      ],
    },
  ],
  [unit],
);
const V7 = v7File([
  parent(record(2, 0, {}, { size: 124 }), [
    line(1, O, [900, 0, 0]),
    record(23, 1, { 54: reals(0, 0, 0, 50, 0, 0, 900, 50) }),
  ]),
  record(16, 1, { 44: reals(2000, 2000), 60: longs(2 ** 31 - 1, 0, 0, 0), 76: reals(0, 0, 100) }),
  parent(record(12, 1, { 38: word(1) }), [record(4, 1, { 36: word(3), 38: longs(0, 0, 0, 5, 5, 5, 9, 0, 0) })]),
]);

const AWKWARD_COUNTS = [0, 1, 2, 0x7f, 0xffff, 0x10000, 0x7fffffff, 0xffffffff];
const AWKWARD_REALS = [0, -1, 1e-300, 1e9, 1e13, 1e300, Number.NaN, Infinity];
const CHANGES = [
  (bytes, at, seed) => bytes.writeUInt8(seed % 256, at),
  (bytes, at, seed) => bytes.writeUInt8(bytes[at] ^ (1 << (seed % 8)), at),
  (bytes, at, seed) => bytes.writeUInt32LE(AWKWARD_COUNTS[seed % 8], at - (at % 4)),
  (bytes, at, seed) => bytes.writeDoubleLE(AWKWARD_REALS[seed % 8], at - (at % 4)),
  (bytes, at, seed) => bytes.copy(bytes, at - (at % 4), seed % bytes.length, (seed % bytes.length) + 64),
];

function changed(bytes, changes) {
  const copy = Buffer.from(bytes);
  for (const [kind, at, seed] of copy.length > 8 ? changes : [])
    CHANGES[kind % CHANGES.length](copy, at % (copy.length - 8), seed);
  return copy;
}

const streamsOf = (file) => new Map([...openCompoundFile(file)].map(([path, read]) => [path, read()]));
const changeFile = (file) => (changes, pick) =>
  changed(file, changes).subarray(0, pick % 8 ? undefined : pick % file.length);

/** Damage to compressed bytes is caught by their checksum, so the records are changed while unpacked. */
function changeRecords(file) {
  const streams = streamsOf(file);
  const paths = [...streams.keys()].filter((path) => /^Dgn.*(\$\d+|Mh)$/.test(path) && streams.get(path).length > 16);
  const graphics = paths.filter((path) => path.includes('^G/'));
  return (changes, pick) => {
    const choices = pick % 2 ? paths : graphics;
    const path = choices[(pick >> 1) % choices.length];
    const [stream, start] = [streams.get(path), path.endsWith('Mh') ? 0 : 16];
    const packed = deflateSync(changed(inflateSync(stream.subarray(start)), changes), { level: 1 });
    return packStreams(new Map(streams).set(path, Buffer.concat([stream.subarray(0, start), packed])));
  };
}

/** Each damaged copy must give finite geometry or an InputError, and both must occur. */
function expectToSurvive(damage, numRuns) {
  const draw = fc.noBias(fc.nat());
  const plans = fc.sample(fc.tuple(fc.array(fc.tuple(draw, draw, draw), { minLength: 1, maxLength: 8 }), draw), {
    seed: 4,
    numRuns,
  });
  const outcomes = new Set();
  for (const plan of plans) {
    try {
      const { elements, references } = readBytes(damage(...plan));
      const numbers = elements.flatMap(({ shapes, centreLine = [], unreadable }) =>
        [
          centreLine,
          shapes.length > 0 ? Object.values(boundsOf(shapes)) : [],
          Object.values(unreadable?.range ?? {}),
        ].flat(2),
      );
      expect(
        [...numbers, ...references.flatMap(({ placement }) => placement)].filter((value) => !Number.isFinite(value)),
      ).toEqual([]);
      outcomes.add('read');
    } catch (error) {
      if (!(error instanceof InputError))
        throw new Error(`After the changes ${JSON.stringify(plan)}`, { cause: error });
      outcomes.add('refused');
    }
  }
  expect([...outcomes].sort()).toEqual(['read', 'refused']);
}

describe('seeded mutations', () => {
  test('of the V8 container', () => expectToSurvive(changeFile(EVERY_KIND), 4 * RUNS));
  test('of V8 records', () => expectToSurvive(changeRecords(EVERY_KIND), 4 * RUNS));
  test('of V7 records', () => expectToSurvive(changeFile(V7), 4 * RUNS));

  test.skipIf(corpusIsAbsent()).each([
    ['test_dgnv8.dgn', changeRecords],
    ['tags.dgn', changeRecords],
    ['AttachmentTestFile.dgn', changeFile],
    ['palmaterialsmsj.dgn', changeFile],
  ])('of %s', (name, change) => expectToSurvive(change(readFileSync(corpusPath('models', 'dgn', name))), RUNS));
});

describe('refusals', () => {
  const withPage = (page) => packStreams(streamsOf(EVERY_KIND).set(PAGE, page));
  const place = (definition, x) => ({ ...dgn.sharedCell(unit, turnAndShift(0, [x, 0, 0])), name: definition });

  test.each([
    ['text', Buffer.from('pipes'), 'neither a DGN V8 file nor a V7'],
    ['a renamed DWG', Buffer.from('AC1032\0\0'), 'a DWG file under another name'],
    ['an Office file', packStreams(new Map([['Workbook', Buffer.from('x')]])), 'not a DGN file'],
    ['half a V8 file', EVERY_KIND.subarray(0, EVERY_KIND.length / 2), 'damaged'],
    ['most of a V7 file', V7.subarray(0, -20), 'cut short'],
    ['a page that has lost its elements', withPage(Buffer.concat([Buffer.alloc(16, 1), deflateSync('')])), 'damaged'],
  ])('%s', (_, bytes, cause) => {
    expect(() => readBytes(bytes)).toThrow(new RegExp(`^test\\.dgn: .*${cause}`));
  });

  test('a chain of sectors, or of directory entries, that loops', () => {
    const [table, directory] = [76, 48].map((at) => 512 * (EVERY_KIND.readUInt32LE(at) + 1));
    const first = EVERY_KIND.readUInt32LE(48);
    for (const [at, value] of [
      [table + 4 * first, first],
      [directory + 128 + 72, 1],
    ]) {
      const bytes = Buffer.from(EVERY_KIND);
      bytes.writeUInt32LE(value, at);
      expect(() => readBytes(bytes)).toThrow('table of contents is broken');
    }
  });

  test('a page that unpacks to too much', () => {
    const page = Buffer.concat([Buffer.alloc(16), deflateSync(Buffer.alloc(2 ** 27 + 1), { level: 1 })]);
    expect(() => readBytes(withPage(page))).toThrow('more than 128 MB in one page');
  });

  test('a model whose resolution is lost', () => {
    expect(() => readBytes(writeDgn([{ perMetre: Infinity }]))).toThrow('its units or global origin make no sense');
  });

  test('shared cells that multiply', () => {
    const tenOf = (name) => Array.from({ length: 10 }, (_, x) => place(name, x));
    const levels = Array.from({ length: 12 }, (_, i) => dgn.definition(`d${i}`, tenOf(i === 0 ? 'unit' : `d${i - 1}`)));
    expect(() => readBytes(writeDgn([{ graphics: [place('d11', 0)] }], [unit, ...levels]))).toThrow(
      'more than 5000000 elements',
    );
  });

  test('cells, or shared cells, that nest too deep', () => {
    const cells = Array.from({ length: 70 }).reduce((inner) => dgn.cell('', [inner]), dgn.line(O, X));
    const definitions = Array.from({ length: 70 }, (_, i) => dgn.definition(`d${i}`, [place(`d${i + 1}`, 0)]));
    for (const graphic of [cells, place('d0', 0)]) {
      expect(() => readBytes(writeDgn([{ graphics: [graphic] }], definitions))).toThrow('nest more than 64 deep');
    }
  });

  test('a solid that would need millions of points', () => {
    const vast = (at) =>
      dgn.ellipse({ centre: at.map((value) => value * 1e6), u: at.map((value) => value * 1e5), v: [0, 0, 1e5] });
    const turn = dgn.arc({ centre: O, u: [1.1e6, 0, 0], v: [0, 1.1e6, 0] }, 0, 2 * Math.PI);
    const [{ unreadable }] = readBytes(writeDgn([{ graphics: [dgn.solid(vast(X), vast(X), [turn])] }])).elements;
    expect(unreadable.range).toBeDefined();
  });

  test('a face whose hole has no corners keeps its outline', () => {
    const hole = { ...dgn.pointList(6, []), properties: dgn.PROPERTY.hole };
    const [face] = readBytes(writeDgn([{ graphics: [dgn.cell('', [dgn.shape([O, X, Y]), hole])] }])).elements;
    expect(face.shapes[0].triangles.indices.length).toBe(3);
  });

  test('one damaged element is listed, and the rest are read', () => {
    const graphics = [
      dgn.line(O, X),
      { ...dgn.pointList(4, [O, Y]), write: (out) => out.u32(2 ** 31, 0) },
      dgn.line(O, Z),
    ];
    expect(readBytes(writeDgn([{ graphics }])).elements.map(({ unreadable }) => Boolean(unreadable))).toEqual([
      false,
      true,
      false,
    ]);
  });
});
