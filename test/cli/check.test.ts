import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, vi } from 'vitest';
import { replaceFile } from '../../main/files.ts';
import { pipeclear, projectPath, scratchFolder } from '../support/workspace.ts';

// Water DN200 crosses a DN400 sewer with 0.25 m between them, and gas runs through the sewer.
const SCHEDULE = `name,service,start x,start y,start z,end x,end y,end z,diameter (mm)
W1,water,0,0,-1.45,20,0,-1.45,200
S1,sewer,10,-10,-2,10,10,-2,400
G1,gas,0,6,-1.8,20,6,-1.8,100
`;

function workspace(files = {}) {
  const cwd = scratchFolder();
  for (const [name, text] of Object.entries({ 'pipes.csv': SCHEDULE, ...files })) writeFileSync(join(cwd, name), text);
  const run = (...args) => pipeclear(args, { cwd });
  return { cwd, run, json: (...args) => JSON.parse(run(...args, '--json', '-').stdout) };
}

describe('check', () => {
  it('writes only JSON to standard output, with the fields that scripts rely on', () => {
    const report = workspace().json('check', 'pipes.csv', '--suggest');
    expect(report).toMatchObject({
      schema: 1,
      summary: { pipes: 3, runs: 3, fittings: 0, obstacles: 0, unclassified: 0 },
      unchecked: [],
    });
    const [hard, near] = report.findings;
    expect(hard).toMatchObject({ kind: 'hard', actual: -0.05, direction: null, required: null, group: hard.id });
    expect(near).toMatchObject({
      kind: 'clearance',
      direction: 'vertical',
      relation: 'perpendicular',
      tags: [],
      required: 0.4,
      actual: 0.25,
      link: [
        [10, 0, -1.8],
        [10, 0, -1.55],
      ],
      a: { model: 'pipes.csv', ids: ['S1'], category: 'sewer', diameter: 0.4 },
      b: { ids: ['W1'], category: 'water_le200' },
      fix: { move: 'b', by: [0, 0, 0.15] },
    });
  });

  it('tells a designer what is wrong and where, in either language', () => {
    const { run } = workspace();
    expect(run('check', 'pipes.csv').stdout).toMatch(
      /crosses water .*0\.25 m between them; GB 50289-2016 asks for 0\.40 m\.\n.*E 10\.00 N 0\.00/,
    );
    expect(run('check', 'pipes.csv', '--lang', 'zh').stdout).toMatch(/共 2 个问题/);
  });

  it('ends with status 1 only where --fail-on is met among the chosen layers', () => {
    const { run } = workspace();
    const statusOf = (...flags) => run('check', 'pipes.csv', ...flags).status;
    const water = ['--layers', 'WAT*', '--against', 'sewer'];
    expect([
      statusOf(),
      statusOf('--fail-on', 'hard'),
      statusOf('--fail-on', 'hard', ...water),
      statusOf('--fail-on', 'any', ...water),
    ]).toEqual([0, 1, 0, 1]);
  });

  it('expands a pattern that the shell did not, and moves a model by its name', () => {
    const { json } = workspace({ 'more.csv': `${SCHEDULE.split('\n')[0]}\nP1,power,0,-20,-1.45,20,-20,-1.45,100\n` });
    expect(
      [json('check', '*.CSV'), json('check', '*.csv', '--offset', 'more.csv=0,19.5,0')].map(
        ({ findings }) => findings.length,
      ),
    ).toEqual([2, 4]);
  });

  const water = readFileSync(projectPath('samples', 'depot', 'water.ifc'), 'utf8');
  it.each([
    [['absent.ifc'], {}, /absent\.ifc: no such file/],
    [['empty.ifc'], { 'empty.ifc': '' }, /empty\.ifc: the file is empty/],
    [['cut.ifc'], { 'cut.ifc': water.slice(0, 20_000) }, /cut\.ifc: /],
    [['page.ifc'], { 'page.ifc': '<html></html>' }, /page\.ifc: /],
    [
      ['pipes.csv', '--rules', 'r.csv'],
      { 'r.csv': 'category_a,category_b,horizontal_m,vertical_m\nwater,sewer,wide,0.4\n' },
      /r\.csv.*wide/,
    ],
    [['pipes.csv', '--layers', 'steam'], {}, /"steam" matches no layer/],
    [['pipes.csv', '--clearance', '300'], {}, /--clearance.*metres/],
    [['pipes.csv', '--category', 'water=watr'], {}, /no category is called "watr"/],
    [['pipes.csv', '--xlsx', 'nowhere/report.xlsx'], {}, /report\.xlsx: no such file or folder/],
    [['pipes.csv', '--html', 'pipes.csv'], {}, /pipes\.csv: a report may not take the name/],
    [[], {}, /name at least one model/],
  ])('refuses %j with one message, and leaves the old report', (args, files, message) => {
    const { cwd, run } = workspace({ ...files, 'old.json': 'old' });
    const { status, stdout, stderr } = run('check', ...args, '--json', 'old.json');
    expect([status, stdout, stderr.trim().split('\n').length]).toEqual([2, '', 1]);
    expect(stderr).toMatch(message);
    expect(['old.json', 'pipes.csv'].map((name) => readFileSync(join(cwd, name), 'utf8'))).toEqual(['old', SCHEDULE]);
  });
});

it('inspect gives each part before merging, with its axis', () => {
  const { json, run } = workspace();
  expect(json('inspect', 'pipes.csv').parts[0]).toMatchObject({
    model: 'pipes.csv',
    id: 'W1',
    kind: 'pipe',
    category: 'water_le200',
    diameter: 0.2,
    axis: [
      [0, 0, -1.45],
      [20, 0, -1.45],
    ],
  });
  expect(run('inspect', 'pipes.csv').stdout).toMatch(/gas: pipe, gas_dn_le300, assumed gas_med_a, Ø100/);
});

it('a report that fails half way leaves the old one, and nothing beside it', async () => {
  const { cwd } = workspace();
  const failing = replaceFile(join(cwd, 'pipes.csv'), async (path) => {
    writeFileSync(path, 'half');
    throw new Error('stopped');
  });
  await expect(failing).rejects.toThrow('stopped');
  expect([readdirSync(cwd), readFileSync(join(cwd, 'pipes.csv'), 'utf8')]).toEqual([['pipes.csv'], SCHEDULE]);
});

it('the exported check() gives what the command writes', async () => {
  const { cwd, json } = workspace();
  vi.stubEnv('PIPECLEAR_HOME', scratchFolder());
  const { check, InputError } = await import(pathToFileURL(projectPath('dist', 'api.js')).href);
  const report = await check([join(cwd, 'pipes.csv')], { clearanceM: 0.3, html: join(cwd, 'report.html') });
  expect(report).toEqual(json('check', 'pipes.csv', '--clearance', '0.3'));
  expect(readFileSync(join(cwd, 'report.html'), 'utf8')).toContain('W1');
  await expect(check([join(cwd, 'absent.ifc')])).rejects.toBeInstanceOf(InputError);
  vi.unstubAllEnvs();
});
