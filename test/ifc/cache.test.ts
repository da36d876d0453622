import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { throughCache } from '../../main/readers/cache/model-cache.ts';
import { packContent, unpackContent } from '../../main/readers/cache/pack-content.ts';
import { readModelFile } from '../../main/readers/read-file.ts';
import { scratchFolder } from '../support/workspace.ts';
import { IfcText, read } from './ifc-text.ts';

let home = '';
const folder = () => join(home, 'cache', 'models');
const entries = () => (existsSync(folder()) ? readdirSync(folder()).map((name) => join(folder(), name)) : []);
beforeEach(() => {
  home = scratchFolder();
  vi.stubEnv('PIPECLEAR_HOME', home);
  vi.stubEnv('PIPECLEAR_NO_CACHE', '');
});
afterEach(() => vi.unstubAllEnvs());

const content = await read((ifc) => {
  const map = ifc.map([ifc.triangles({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 1], indices: [0, 1, 2] })]);
  const valves = [1, 2].map((x) => ifc.product('IFCVALVE', { name: '阀门', body: ifc.mapped(map, [x, 0, 0]) }));
  ifc.relate('ASSIGNSTOGROUP', valves, '$', ifc.rooted('IFCSYSTEM', `'JS 1',$,$`));
  ifc.state(ifc.pipe({ tag: '7', at: ifc.placement([500_000.123456789, 6e6, 0]) }), { OD: 'IFCLENGTHMEASURE(0.3)' });
  ifc.pipe({ body: ifc.extrusion(ifc.put('IFCCIRCLEHOLLOWPROFILEDEF(.AREA.,$,$,0.14,0.04)'), 2) });
  ifc.product('IFCFOOTING', { body: [ifc.block(1, 2, 3), ifc.rod()] });
  ifc.pipe({
    representations: [
      ifc.representation(
        [
          ifc.polyline([
            [0, 0, 0],
            [1, 0, 0],
          ]),
        ],
        'Axis',
      ),
    ],
  });
  ifc.pipe({ body: null });
});

describe('the model cache', () => {
  it('gives back all that was read, and what was shared stays shared', () => {
    const unpacked = unpackContent(packContent(content));
    expect(unpacked).toStrictEqual(content);
    const [a, b] = unpacked.elements;
    expect(a.shapes[0].triangles).toBe(b.shapes[0].triangles);
    expect(a.systems).toBe(b.systems);
  });

  it('reads once for each key', async () => {
    const reader = vi.fn(async () => content);
    for (const key of ['a', 'a', 'b', 'a']) expect(await throughCache([key], reader)).toEqual(content);
    expect(reader).toHaveBeenCalledTimes(2);
  });

  it.each([
    ['deleted', () => rmSync(join(home, 'cache'), { recursive: true })],
    ['emptied', ([path]) => writeFileSync(path, '')],
    ['cut short', ([path]) => writeFileSync(path, readFileSync(path).subarray(0, 300))],
    [
      'changed in one bit',
      ([path]) =>
        writeFileSync(
          path,
          readFileSync(path).map((byte, i, all) => (i === all.length - 20 ? byte ^ 1 : byte)),
        ),
    ],
    ['blocked by a file', () => [rmSync(folder(), { recursive: true }), writeFileSync(folder(), '')]],
  ])('reads afresh once it is %s', async (_, spoil) => {
    const reader = vi.fn(async () => content);
    await throughCache(['a'], reader);
    spoil(entries());
    expect(await throughCache(['a'], reader)).toEqual(content);
    expect(reader).toHaveBeenCalledTimes(2);
  });

  it('keeps within its bound by dropping what was used longest ago', async () => {
    const reader = vi.fn(async () => content);
    const open = (key) => throughCache([key], reader, 2.5 * packContent(content).length);
    for (const key of ['a', 'b']) await open(key);
    for (const path of entries()) utimesSync(path, 1000, 1000);
    for (const key of ['a', 'c', 'a']) await open(key);
    expect([entries().length, reader.mock.calls.length]).toEqual([2, 3]);
    await open('b');
    expect(reader).toHaveBeenCalledTimes(4);
  });

  it('knows a file by its content, and keeps nothing when it is off', async () => {
    const save = (path, radius) => {
      const ifc = new IfcText();
      for (let i = 0; i < 600; i++) ifc.pipe({ body: ifc.rod(radius) });
      writeFileSync(path, ifc.text());
      utimesSync(path, 1000, 1000);
    };
    const [path, copy] = [join(home, 'a.ifc'), join(scratchFolder(), 'a.ifc')];
    save(path, 0.1);
    const fresh = await readModelFile({ path, jobs: 1, cache: false });
    vi.stubEnv('PIPECLEAR_NO_CACHE', '1');
    await readModelFile({ path, jobs: 1 });
    expect(entries()).toEqual([]);

    vi.stubEnv('PIPECLEAR_NO_CACHE', '');
    await readModelFile({ path, jobs: 1 });
    expect(await readModelFile({ path, jobs: 1 })).toEqual(fresh);
    copyFileSync(path, copy);
    expect((await readModelFile({ path: copy, jobs: 2 })).path).toBe(copy);
    expect(entries()).toHaveLength(1);

    save(path, 0.2);
    expect((await readModelFile({ path, jobs: 1 })).elements[0].shapes[0].radiusM).toBe(0.2);
  });
});
