import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { writeIfc } from '../../samples/ifc/write-ifc.ts';
import { depotItems } from '../../samples/layout/depot.ts';
import { FAULTS } from '../../samples/layout/faults.ts';
import { MODEL_NAMES } from '../../samples/layout/item.ts';
import { LAYERS } from '../../samples/layout/layers.ts';
import { add } from '../../shared/geometry/vector.ts';
import { faultOf } from '../support/planted-faults.ts';
import { pipeclear, projectPath, scratchFolder } from '../support/workspace.ts';

function run(args, options) {
  const { status, stdout, stderr } = pipeclear(args, options);
  expect(status, stderr).toBe(0);
  return stdout;
}
const check = (project, args, options) =>
  JSON.parse(run(['check', ...args, '--project', project, '--json', '-'], options));

/** Every status that the findings of each fault have. */
function statusesOf({ findings, resolved, notRechecked }) {
  const statuses = {};
  const lists = [[findings], [resolved, 'resolved'], [notRechecked, 'notRechecked']];
  for (const [list, listStatus] of lists) {
    const names = new Map(list.filter(({ id, group }) => id === group).map((head) => [head.id, faultOf(head)]));
    for (const { group, status } of list) {
      const name = names.get(group) ?? 'unplanted';
      statuses[name] = [...new Set([...(statuses[name]?.split(' ') ?? []), listStatus ?? status])].join(' ');
    }
  }
  return statuses;
}

const all = (status) => Object.fromEntries(Object.keys(FAULTS).map((name) => [name, status]));

function moved(items, isChosen, by) {
  const move = (solid) => ({
    ...solid,
    from: add(solid.from, by),
    to: add(solid.to, by),
    centre: solid.centre && add(solid.centre, by),
  });
  return items.map((item) => (isChosen(item) ? { ...item, solids: item.solids.map(move) } : item));
}
const standsAt = ({ solids: [solid] }, x) => solid.from[0] === x && solid.to[0] === x;
const southPole = (x) => (item) => item.kind === 'pole' && standsAt(item, x) && item.solids[0].from[1] < 0;

it('follows every finding of the sample through its revisions', () => {
  const folder = join(scratchFolder(), 'job');
  mkdirSync(join(folder, 'models'), { recursive: true });
  const project = join(folder, 'depot.pipeclear');
  const issue = (items, idSeed, { names = {}, without = '' } = {}) =>
    MODEL_NAMES.filter((model) => model !== without).map((model) => {
      const path = join(folder, 'models', `${names[model] ?? model}.ifc`);
      const own = items.filter(({ layer }) => layer.model === model);
      writeFileSync(path, writeIfc(model, own, idSeed + model));
      return path;
    });
  const headOf = ({ findings }, name) => findings.find((one) => one.id === one.group && faultOf(one) === name);

  const first = check(project, issue(depotItems(), 'first'));
  expect(statusesOf(first)).toEqual(all('new'));
  const approved = { poleBesideWater: 'approved', telecomUnderTrack: 'approved', waterBesideStorm: 'approved' };
  for (const name of Object.keys(approved)) {
    run(['status', project, headOf(first, name).id, 'approved', '--group', '--note', `why ${name}`]);
  }

  // Every id is new, one file has another name, an outlet is lowered, and a second pole has come too near.
  const isOutlet = (item) => item.layer === LAYERS.foul && item.kind !== 'manhole' && standsAt(item, 178);
  const lowered = moved(moved(depotItems(), isOutlet, [0, 0, -0.2]), southPole(15), [0, 2, 0]);
  const names = { water: '给水 第二版' };
  const second = check(project, issue(lowered, 'second', { names }));
  expect(statusesOf(second)).toEqual({ ...all('active'), ...approved, foulUnderWater: 'resolved', unplanted: 'new' });
  expect(headOf(second, 'waterBesideStorm')).toMatchObject({ note: 'why waterBesideStorm' });
  const oldIds = new Set(first.findings.flatMap(({ a }) => a.ids));
  expect(second.findings.filter(({ a }) => oldIds.has(a.ids[0]))).toEqual([]);

  // The cables are left out, and the approved pole is nearer still.
  const worse = moved(lowered, southPole(195), [0, 0.1, 0]);
  const third = check(project, issue(worse, 'second', { names, without: 'cables' }));
  const ofCables = Object.keys(FAULTS).filter((name) => FAULTS[name].layers.some(({ model }) => model === 'cables'));
  const { foulUnderWater, ...standing } = {
    ...all('active'),
    ...approved,
    poleBesideWater: 'active',
    unplanted: 'active',
  };
  expect(statusesOf(third)).toEqual({
    ...standing,
    ...Object.fromEntries(ofCables.map((name) => [name, 'notRechecked'])),
  });
  expect(headOf(third, 'poleBesideWater').note).toBe(
    'Approval lapsed: it was given for 0.30 m against 0.50 m. why poleBesideWater',
  );

  // The cables come back with their approval, and the folder still opens where it is moved to.
  expect(statusesOf(check(project, issue(worse, 'second', { names })))).toEqual(standing);
  const elsewhere = join(scratchFolder(), '同事 的文件夹');
  renameSync(folder, elsewhere);
  expect(statusesOf(check(join(elsewhere, 'depot.pipeclear'), [], { home: scratchFolder() }))).toEqual(standing);
});

describe('a project remembers', () => {
  const models = ['water', 'energy'].map((name) => projectPath('samples', 'depot', `${name}.ifc`));
  const figures = ({ findings }) => [...new Set(findings.flatMap(({ required }) => required ?? []))];

  it('its rules, until it is told to take those of this computer', () => {
    const folder = scratchFolder();
    const [project, rules] = [join(folder, 'a.pipeclear'), join(folder, 'rules.csv')];
    const writeRules = (metres) =>
      writeFileSync(rules, `category_a,category_b,horizontal_m,vertical_m\nwater,heat,${metres},${metres}\n`);
    writeRules(0.7);
    expect(figures(check(project, [...models, '--rules', rules]))).toEqual([0.7]);
    expect(readFileSync(project).includes(folder)).toBe(false);

    rmSync(rules);
    const withCopy = check(project, []);
    expect([figures(withCopy), withCopy.warnings]).toEqual([
      [0.7],
      expect.arrayContaining([expect.stringContaining('copy of the rules')]),
    ]);
    expect(withCopy.findings.map(({ status }) => status)).not.toContain('new');
    writeRules(0.8);
    expect(figures(check(project, []))).toEqual([0.7]);
    expect(figures(check(project, ['--update-rules']))).toEqual([0.8]);
  });

  it('its mappings, but not the filter of an earlier run', () => {
    const project = join(scratchFolder(), 'a.pipeclear');
    const gas = LAYERS.gas.name;
    const categoriesOf = ({ findings }) =>
      findings
        .flatMap(({ a, b }) => [a, b])
        .filter(({ layer }) => layer === gas)
        .map(({ category }) => category);
    const whole = check(project, [...models, '--category', `${gas}=oil`]);
    const filtered = check(project, [...models, '--layers', gas]);
    expect(filtered.resolved).toEqual([]);
    expect(filtered.notRechecked).toHaveLength(whole.findings.length - filtered.findings.length);
    expect(filtered.notRechecked).not.toEqual([]);
    const again = check(project, models);
    expect([again.findings.length, categoriesOf(again)]).toEqual([whole.findings.length, ['oil']]);
  });
});
