import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { build } from 'esbuild';
import { XMLParser } from 'fast-xml-parser';
import { describe, expect, test } from 'vitest';
import { readPath, writePath } from '../../main/probe/path-file.ts';
import { readMaterials } from '../../main/probe/read-materials.ts';
import { pipeclear, projectPath, scratchFolder } from '../support/workspace.ts';
import { objOf } from './mesh-files.ts';
import { box } from './meshes.ts';

const folder = scratchFolder();
function save(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
function report(...args) {
  const { stdout, stderr, status } = pipeclear([...args, '--json', '-']);
  expect([stderr, status]).toEqual(['', 0]);
  return JSON.parse(stdout);
}
const near = (vector, digits = 4) => vector.map((value) => expect.closeTo(value, digits));

const blocks = save(
  'blocks.obj',
  objOf({ '=slab': box(4, 2, 1).translate(2, 1, 0.5), lagging: box(1, 1, 1).translate(0.5, 0.5, 1.5) }),
);
const materials = save(
  'materials.csv',
  'region,material,density,stiffness\n*slab,concrete,2400,\nlagging,wool,,100\nnothing,steel,7850,\n',
);

describe('voxelize', () => {
  const voxelize = (...args) => report('voxelize', blocks, '--resolution', '16', ...args);

  test('gives the grid, and the volume and mass of each region', () => {
    const { counts, warnings, ...rest } = voxelize('--materials', materials);
    expect(rest).toMatchObject({ size: [16, 8, 8], cell: 0.25, origin: [0, 0, 0], volume: 9 });
    expect(rest.regions).toEqual([
      { name: '=slab', volume: 8, cells: 512, material: 'concrete', mass: 19_200 },
      { name: 'lagging', volume: 1, cells: 64, material: 'wool', mass: null },
    ]);
    expect(counts.inside + counts.shell + counts.outside).toBe(16 * 8 * 8);
    expect(warnings).toEqual(['The materials row "nothing" was used for no part']);
  });

  test('writes the same cells as a table and as VTK image data', () => {
    const [csv, vti] = ['cells.csv', 'cells.VTI'].map((name) => join(folder, name));
    const { counts } = voxelize('--out', csv);
    voxelize('--out', vti);
    const rows = parse(readFileSync(csv), { columns: true, bom: true });
    expect(rows).toHaveLength(counts.inside + counts.shell);
    expect(rows[0]).toMatchObject({
      x: '0.125',
      y: '0.125',
      z: '0.125',
      state: 'shell',
      filled: '1',
      region: "'=slab",
    });

    const { ImageData } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(
      readFileSync(vti),
    ).VTKFile;
    expect(ImageData).toMatchObject({
      WholeExtent: '0 16 0 8 0 8',
      Spacing: '0.25 0.25 0.25',
      Direction: '1 0 0 0 1 0 0 0 1',
    });
    const text = ImageData.Piece.CellData.DataArray.find(({ Name }) => Name === 'state')['#text'];
    const headerLetters = 4 * Math.ceil((4 * (3 + 8)) / 3);
    const [header, data] = [text.slice(0, headerLetters), text.slice(headerLetters)].map((part) =>
      Buffer.from(part, 'base64'),
    );
    const states = [];
    for (let block = 0, at = 0; block < 8; at += header.readUInt32LE(12 + 4 * block++))
      states.push(...inflateSync(data.subarray(at)));
    const expected = Array(16 * 8 * 8).fill(0);
    for (const { i, j, k, state } of rows) expected[Number(i) + 16 * j + 128 * k] = state === 'inside' ? 1 : 2;
    expect(states).toEqual(expected);
  });

  test('takes a pipe table, whose pipes have only a centre line', () => {
    const table = save('pipes.csv', 'id,layer,x1,y1,z1,x2,y2,z2,diameter (mm)\nW1,water,0,0,0,3,2,1,400\n');
    const { volume, regions } = report('voxelize', table, '--resolution', '256', '--regions', 'element');
    expect(volume / (Math.PI * 0.2 ** 2 * Math.sqrt(14))).toBeCloseTo(1, 2);
    expect(regions[0].name).toBe('W1');
  });

  test("a site's volumes and masses are its solids', however coarse the cells", () => {
    const rows = ['W1,water,0,0,0,600,800,0,200', 'G1,gas,0,50,-1,900,50,-1,50'];
    const table = save('site.csv', ['id,layer,x1,y1,z1,x2,y2,z2,diameter (mm)', ...rows].join('\n'));
    const density = save('density.csv', 'region,density\nwater,1000');
    const { regions, warnings } = report('voxelize', table, '--resolution', '32', '--materials', density);
    expect(regions).toMatchObject([
      { name: 'water', volume: expect.closeTo(10 * Math.PI, 4), mass: expect.closeTo(10_000 * Math.PI, 1) },
      { name: 'gas', volume: expect.closeTo(900 * Math.PI * 0.025 ** 2, 4), mass: null },
    ]);
    expect(warnings.join('\n')).toMatch(/weighed as solid bars \(1\): W1\n.*too thin.*water, gas/);
  });

  test.each([
    [['--resolution', '0'], /whole number, 1 to 16384/],
    [['--resolution', '16000'], /16000 × 8000 × 8000 cells are more than the limit/],
    [['--out', join(folder, 'cells.txt')], /must end in \.vti or \.csv/],
    [['--materials', materials, '--out', materials], /may not take the name/],
  ])('refuses %j', (args, message) => {
    expect(pipeclear(['voxelize', blocks, ...args])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
    expect(existsSync(join(folder, 'cells.txt'))).toBe(false);
  });
});

describe('probe', () => {
  const pathOf = (points) => save('path.csv', ['x,y,z', ...points].join('\n'));

  test('gives the proxy, force and contact of each row, without friction', () => {
    const path = pathOf([
      [3, 1, 2],
      [3, 1, 1.2],
      [3, 1, -5],
      [3.5, 1.5, 0.99],
      [0.5, 0.5, 1.01],
      [3, 0.5, 3],
      [0.5, 0.5, 3],
      [0.5, 0.5, 2],
    ]);
    const { samples, rateHz, tickMicroseconds } = report(
      'probe',
      blocks,
      '--path',
      path,
      '--radius',
      '0.05',
      '--stiffness',
      '200',
      '--materials',
      materials,
    );
    expect(samples.slice(0, 4)).toEqual([
      { proxy: [3, 1, 2], force: [0, 0, 0], contact: null },
      { proxy: [3, 1, 1.2], force: [0, 0, 0], contact: null },
      { proxy: near([3, 1, 1.05]), force: near([0, 0, 200 * 6.05]), contact: '=slab' },
      { proxy: near([3.5, 1.5, 1.05]), force: near([0, 0, 200 * 0.06]), contact: '=slab' },
    ]);
    expect(samples[7]).toEqual({ proxy: near([0.5, 0.5, 2.05]), force: near([0, 0, 100 * 0.05]), contact: 'lagging' });
    expect(rateHz).toBeLessThanOrEqual(1000);
    expect(tickMicroseconds.median).toBeLessThanOrEqual(tickMicroseconds.max);
  });

  test("the ball has the path's own radius, unless another is given", () => {
    const path = save('sized.csv', 'x,y,z,radius (mm)\n3,1,2,45\n3,1,1.02,');
    const contactWith = (...flags) => report('probe', blocks, '--path', path, ...flags).samples[1].contact;
    expect([contactWith(), contactWith('--radius', '0.01')]).toEqual(['=slab', null]);
  });

  test('crosses a depot at survey coordinates, and is stopped by a 1 mm sheet two kilometres on', () => {
    const far = [500_000, 6_000_000, 0];
    const sheets =
      objOf({ first: box(0.001, 4, 4).translate(-1, 0, 0) }, far) +
      objOf({ last: box(0.001, 4, 4) }, [502_000, 6_000_000, 0]);
    const path = pathOf([0, 700, 1400, 2100, 2100.5, 1000, -50].map((x) => [far[0] + x, far[1], 0]));
    const { samples } = report('probe', save('far.obj', sheets), '--path', path, '--radius', '0.01');
    expect(samples.map(({ proxy }) => proxy[0] - far[0])).toEqual(
      near([0, 700, 1400, 1999.9895, 1999.9895, 1000, -0.9895]),
    );
    expect(samples.map(({ contact }) => contact)).toEqual([null, null, null, 'last', 'last', null, 'first']);
  });

  test('a path that starts in a surface is pushed out of it, and the terminal names what was touched', () => {
    const { stdout } = pipeclear([
      'probe',
      blocks,
      '--path',
      pathOf([
        [3, 1, 1.01],
        [3, 1, 1.02],
      ]),
      '--radius',
      '0.05',
    ]);
    expect(stdout).toContain('=slab: touched in 2 of the ticks, first in tick 1, with up to 40.0 N');
  });
});

describe('tables as people save them', () => {
  test.each([
    'x,y,z\n1.5,-2,0.25\n3,4,5',
    '1.5,-2,0.25\n3,4,5\n',
    '\ufeffProbe path\r\n\r\nX;Y;Z\r\n1,5;-2;0,25\r\n;;\r\n3;4;5\r\n',
    't\tZ (mm)\tY (mm)\tX (mm)\n0\t250\t-2000\t1500\n1\t5000\t4000\t3000\n',
  ])('a path: %j', async (text) =>
    expect([...(await readPath(save('p.csv', text))).points]).toEqual([1.5, -2, 0.25, 3, 4, 5]),
  );

  test('a recorded path reads back to a micron', async () => {
    const points = Float64Array.of(500_000.1234564, -6_000_000.5, -1e-9, 1.234, 2.5, -3);
    await writePath(join(folder, 'recorded.csv'), { points, radiusM: 0.045 });
    const read = await readPath(join(folder, 'recorded.csv'));
    expect([[...read.points], read.radiusM]).toEqual([near([...points], 6), 0.045]);
  });

  test.each([
    'region,material,density,stiffness,friction\nPipes,steel,7850,900,0.2',
    'Materials\r\n\r\nFRICTION;Layer;Material;Density (g/cm³);Stiffness [N/mm]\r\n0,2;Pipes;steel;7,85;0,9\r\n',
    '区域,材质,密度（kg/m³）,刚度(N/m),摩擦系数\nPipes,steel,7850,900,0.2\n,,,,\n',
    'name,material,density_kg_m3,stiffness_n_per_m,friction\nPipes,steel,7850,900,0.2',
  ])('materials: %j', async (text) => {
    const material = { name: 'steel', densityKgPerM3: expect.closeTo(7850), stiffnessNPerM: 900, friction: 0.2 };
    expect(await readMaterials(save('m.csv', text))).toEqual([{ pattern: 'Pipes', material }]);
  });

  test.each([
    [readPath, 'x,y\n1,2', /no header row has the column z/],
    [readPath, 'x,y,z\n', /no rows/],
    [readPath, 'x,y,z\n1,2,3\n1,NaN,3', /row 3: y "NaN" is not a number/],
    [readPath, 'x,y,z\n1,,3', /row 2: y is empty/],
    [readPath, 'x,y,z,radius\n1,2,3,45', /row 2: radius must be from 0 to 2 m/],
    [readPath, 'x,y,z,radius\n1,2,3,0.1\n1,2,3,0.2', /row 3: radius differs/],
    [readMaterials, 'region,colour\na,red', /needs a column/],
    [readMaterials, 'region,density\na,-1', /row 2: density is negative/],
    [readMaterials, 'region,density (kN/m3)\na,25', /unit of "density \(kN\/m3\)" is not known/],
  ])('%#: a fault is named', (read, text, message) => expect(read(save('bad.csv', text))).rejects.toThrow(message));
});

describe('the checker loads nothing of the probe', () => {
  const OF_THE_PROBE =
    /^(?:shared\/(?:voxel|haptics)|main\/(?:devices|probe)|renderer\/probe)\/|^main\/service\/(?:lazy-)?probe-jobs|^(?:koffi|ws)$/;

  /** All that a file loads before it runs. */
  async function loadedBy(entry) {
    const options = {
      bundle: true,
      write: false,
      metafile: true,
      packages: 'external',
      platform: 'node',
      format: 'esm',
    };
    const loader = { '.css': 'empty', '.module.css': 'empty', '.svg': 'empty' };
    const { inputs } = (
      await build({ ...options, loader, logLevel: 'error', absWorkingDir: projectPath(), entryPoints: [entry] })
    ).metafile;
    const loaded = new Set([entry]);
    for (const file of loaded) {
      for (const { path, kind } of inputs[file]?.imports ?? []) if (kind !== 'dynamic-import') loaded.add(path);
    }
    return [...loaded].filter((path) => OF_THE_PROBE.test(path));
  }

  test.each([
    ['main/cli/preloaded.ts', []],
    ['main/cli/check/run-check.ts', []],
    ['main/service/service.ts', []],
    ['main/service/site.entry.ts', ['main/service/lazy-probe-jobs.ts']],
    ['renderer/main.tsx', ['renderer/probe/panels.tsx']],
  ])('%s', async (entry, stubs) => expect(await loadedBy(entry)).toEqual(stubs));
});
