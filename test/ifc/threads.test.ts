import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ReadAhead } from '../../main/readers/ahead/read-ahead.ts';
import { readModelFile } from '../../main/readers/read-file.ts';
import { readModels } from '../../main/readers/read-models.ts';
import { tessellate } from '../../shared/geometry/tessellate.ts';
import { scratchFolder } from '../support/workspace.ts';
import { IfcText } from './ifc-text.ts';

function pipes(count) {
  const ifc = new IfcText();
  const tube = { type: 'cylinder', from: [0, 0, 0], to: [0, 1, 2], radiusM: 0.1, boreRadiusM: 0.08 };
  const map = ifc.map([ifc.rod()]);
  const bodies = [
    () => ifc.rod(),
    () => ifc.triangles(tessellate(tube)),
    () => ifc.mapped(map),
    () => ifc.block(1, 2, 3),
    () => [ifc.rod(), '#0'],
  ];
  for (let i = 0; i < count; i++)
    ifc.pipe({ body: bodies[i % 5](), at: ifc.placement([i / 7, 5e5, 0], [Math.sin(i), Math.cos(i), 0.1]) });
  return ifc.text();
}

describe('threads that read ahead', () => {
  const padded = (name, text) => {
    const path = join(scratchFolder(), name);
    writeFileSync(path, text.replace('DATA;', `DATA;${' '.repeat(13 * 2 ** 20)}`));
    return path;
  };

  it('give the later files as the caller would read them', async () => {
    const paths = [20, 30, 40].map((count) => padded(`${count}.ifc`, pipes(count)));
    const ahead = new ReadAhead(new Map(paths.map((path) => [path, { path, jobs: 3 }])), 3);
    expect(await ahead.take(paths[0])).toBeUndefined();
    for (const path of paths.slice(1)) expect(await ahead.take(path)).toEqual(await readModelFile({ path, jobs: 1 }));
    const sources = paths.map((path) => ({ path }));
    expect(await readModels(sources, { jobs: 4 })).toEqual(await readModels(sources, { jobs: 1 }));
  });

  it('leave a damaged file, and a lost record, to be told as ever', async () => {
    const whole = { path: padded('whole.ifc', pipes(20)) };
    const short = { path: padded('short.ifc', pipes(20).slice(0, -200)) };
    await expect(readModels([whole, short], { jobs: 3 })).rejects.toThrow(/short.ifc.*cut short/);
    await expect(readModels([short, whole], { jobs: 3 })).rejects.toThrow(/short.ifc.*cut short/);
    const path = padded('lost.ifc', pipes(20).replace(/#\d+= ?IFCCIRCLEPROFILEDEF[^;]*;/, ''));
    const { warnings } = await readModelFile({ path, jobs: 2 });
    expect(warnings.map(({ en }) => en).join()).toContain('records that it refers to are missing');
  });
});
