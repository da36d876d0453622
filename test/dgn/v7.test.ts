import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { realAt } from '../../main/readers/dgn/v7/numbers.ts';
import { readModels } from '../../main/readers/read-models.ts';
import { scratchFolder } from '../support/workspace.ts';
import { expectNear, readBytes, ringsOfWkt } from './support.ts';
import { line, longs, parent, plainLong, range, reals, record, v7File, word } from './v7-writer.ts';

const O = [0, 0, 0];
const UNTURNED = reals(1, 0, 0, 0, 1, 0, 0, 0, 1);
const GBK = { 给水: Buffer.from('b8f8cbae', 'hex'), 管径: Buffer.from('b9dcbeb6', 'hex') };

function gdalIsAbsent() {
  const absent = spawnSync('ogr2ogr', ['--version']).status !== 0;
  if (absent) console.warn("Skipping the V7 files that GDAL writes: put GDAL's ogr2ogr on PATH.");
  return absent;
}

describe.skipIf(gdalIsAbsent())('V7 written by ogr2ogr', () => {
  // GDAL's usual global origin leaves no room for negative coordinates.
  const coordinate = fc.integer({ min: 0, max: 10_000_000 }).map((centimetres) => centimetres / 100);
  const points = (count) =>
    fc.sample(fc.noBias(fc.tuple(coordinate, coordinate, coordinate)), { seed: count, numRuns: count });

  test.each([
    ['3D', ['3D=YES'], 1],
    ['2D', ['3D=NO'], 1],
    [
      '3D in feet',
      [
        '3D=YES',
        'MASTER_UNIT_NAME=ft',
        'SUB_UNIT_NAME=in',
        'SUB_UNITS_PER_MASTER_UNIT=12',
        'UOR_PER_SUB_UNIT=100',
        'ORIGIN=0,0,0',
      ],
      0.3048,
    ],
    ['3D with a global origin', ['3D=YES', 'ORIGIN=1000,-2000,30', 'UOR_PER_SUB_UNIT=10'], 1],
  ])('%s reads back exactly', (name, options, unitM) => {
    // GDAL breaks a long line into a complex chain, and the longest overflows that chain's span.
    const lines = [2, 3, 38, 39, 500, 12_000, 4].map(points);
    const rows = lines.map((drawn, i) => `"LINESTRING Z (${drawn.map((point) => point.join(' '))})",${i + 1}`);
    const folder = scratchFolder();
    writeFileSync(join(folder, 'lines.csv'), ['WKT,Level', ...rows].join('\n'));
    const flags = ['-select', 'Level', ...options.flatMap((option) => ['-dsco', option])];
    execFileSync('ogr2ogr', ['-f', 'DGN', ...flags, 'lines.dgn', 'lines.csv'], { cwd: folder, stdio: 'pipe' });

    const { elements } = readBytes(readFileSync(join(folder, 'lines.dgn')));
    expect(elements.map(({ layer }) => layer)).toEqual(['1', '2', '3', '4', '5', '6', '7']);
    const read = elements.map(({ centreLine }) => centreLine.map((point) => point.map((value) => value / unitM)));
    const drawn = lines.map((points) => points.map(([x, y, z]) => [x, y, name === '2D' ? 0 : z]));
    // GDAL cuts each coordinate to whole stored units as it writes, so its own reading is the exact answer.
    expectNear(read, drawn, 0.0101);
    const back = execFileSync('ogr2ogr', ['-f', 'CSV', '-lco', 'GEOMETRY=AS_WKT', '/vsistdout/', 'lines.dgn'], {
      cwd: folder,
      encoding: 'utf8',
    });
    const chained = (row) => ringsOfWkt(row.split('"')[1]).flatMap((link, i) => link.slice(Math.sign(i)));
    expectNear(read, back.trim().split('\n').slice(1).map(chained), 1e-8);
  });
});

describe('V7 by its published layout', () => {
  test('VAX doubles', () => {
    expect(
      ['8040000000000000', '6eceb74d00800000', '0000123400000000'].map((hex) => realAt(Buffer.from(hex, 'hex'), 0)),
    ).toEqual([1, -249879416, 0]);
  });

  test.each([
    ['m\0mm', 1000, undefined, 1, 0],
    ['\'\0"\0', 12, undefined, 0.3048 / 0.012, 0],
    ['mumm', 100, undefined, 1, 0],
    ['musu', 1000, undefined, 1, 1],
    ['musu', 1000, 0.001, 0.001, 0],
    ['m\0mm', 1000, 0.3048, 0.3048, 0],
  ])('the labels %j, %d to one, and the unit %s', (labels, subsInMaster, unitM, lengthM, warningCount) => {
    const { elements, warnings } = readBytes(v7File([line(1, O, [1000, 0, 0])], { labels, subsInMaster }), { unitM });
    expectNear([elements[0].centreLine[1][0], warnings.length], [lengthM, warningCount]);
  });

  test('a pipe cell with a cone, a tag and a Chinese level name', () => {
    // A quarter turn about y lays the cone's own z axis along x.
    const quaternion = longs(...[1, 0, 1, 0].map((part) => part * Math.SQRT1_2 * (2 ** 31 - 1)));
    const cone = record(23, 7, { 38: quaternion, 54: reals(0, 0, 500, 110, 6000, 0, 500, 110) });
    const name = Buffer.concat([word(16 * 1600 + 9 * 40 + 16), word(5 * 1600 + 31 * 40)]);
    const cell = parent(record(2, 0, { 38: name }, { id: 41, size: 124 }), [
      line(7, [0, 0, 500], [6000, 0, 500]),
      cone,
    ]);
    const levels = record(66, 6, { 40: word(1), 42: word(7), 44: GBK.给水 }, { size: 146 });
    const definition = Buffer.concat([GBK.管径, Buffer.from([0]), word(1), Buffer.from([0]), word(3), Buffer.alloc(9)]);
    const tagSet = record(66, 24, { 44: word(1), 48: Buffer.from('PIPE\0\0'), 54: definition }, { id: 9 });
    const tag = record(37, 7, {
      44: plainLong(41),
      68: plainLong(9),
      72: word(1),
      74: word(3),
      150: word(4),
      154: plainLong(200),
    });
    const deleted = line(1, O, [1, 1, 1]);
    deleted[1] |= 0x80;
    const bytes = v7File([levels, tagSet, cell, tag, deleted], { origin: [1000, 0, 0] });

    const [pipe, ...others] = readBytes(bytes).elements;
    expect([pipe, others]).toMatchObject([{ id: '41', name: 'PIPE1', layer: '给水', nominalDiameterM: 0.2 }, []]);
    const [{ from, to, radiusM }] = pipe.shapes;
    expectNear([from, to, radiusM, pipe.centreLine], [[-1, 0, 0.5], [5, 0, 0.5], 0.11, from, to], 1e-6);
    expect(readBytes(bytes, { encoding: 'windows-1252' }).elements[0].layer).toBe('¸øË®');
  });

  test('a clockwise arc', () => {
    const sweep = longs((90 * 360_000) | (2 ** 31));
    const arc = record(16, 1, {
      40: sweep,
      44: reals(2000, 2000),
      60: longs(2 ** 31 - 1, 0, 0, 0),
      76: reals(0, 0, 100),
    });
    const [{ centreLine }] = readBytes(v7File([arc])).elements;
    expectNear(
      [centreLine[0], centreLine.at(-1)],
      [
        [2, 0, 0.1],
        [0, -2, 0.1],
      ],
    );
  });

  test('a shared cell is placed only if it then lies in its stored range', () => {
    const name = Buffer.from('VALVE\0');
    const definition = parent(record(34, 0, { 76: UNTURNED, 164: name }, { size: 180 }), [line(3, O, [1000, 0, 0])]);
    const placed = (box) => record(35, 5, { 4: box, 76: UNTURNED, 148: longs(5000, 0, 0), 164: name }, { size: 180 });
    const bytes = v7File([
      definition,
      placed(range([5000, 0, 0], [6000, 0, 0])),
      placed(range([0, 70_000, 0], [1000, 70_000, 0])),
    ]);
    const [right, wrong] = readBytes(bytes).elements;
    expectNear(
      [right.centreLine, wrong.unreadable.range.min],
      [
        [5, 0, 0],
        [6, 0, 0],
        [0, 70, 0],
      ],
    );
  });

  test("an attachment scales between the two files' stored units", async () => {
    const folder = scratchFolder();
    const name = Buffer.from('MS_RFDIR:WATER.DGN');
    const turned = reals(0, -1, 0, 1, 0, 0, 0, 0, 1);
    const fields = {
      36: word(name.length),
      38: name,
      106: word(2),
      188: longs(100, 0, 0),
      200: turned,
      272: reals(10),
      280: longs(0, 0, 3000),
    };
    writeFileSync(join(folder, 'master.dgn'), v7File([record(5, 9, fields, { size: 494 })]));
    writeFileSync(
      join(folder, 'water.dgn'),
      v7File([line(1, [100, 0, 0], [600, 0, 0])], { labels: 'm\0cm', subsInMaster: 100 }),
    );
    const [, water] = await readModels([{ path: join(folder, 'master.dgn') }], { cache: false });
    expectNear(water.elements[0].centreLine, [
      [0, 0, 3],
      [0, 5, 3],
    ]);
  });
});
