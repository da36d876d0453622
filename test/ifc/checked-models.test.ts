import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { checkModels } from '../../main/check-models.ts';
import { jsonReport } from '../../main/reports/json-report.ts';
import { loadStandards } from '../../main/store/load-standards.ts';
import { corpusIsAbsent, corpusPath, importFromCorpus, scratchFolder } from '../support/workspace.ts';

beforeAll(() => vi.stubEnv('PIPECLEAR_HOME', scratchFolder()));
afterAll(() => vi.unstubAllEnvs());

async function check(paths, ruleChoice, reading = {}) {
  const standards = await loadStandards(ruleChoice);
  const { result } = await checkModels(
    paths.map((path) => ({ path })),
    standards,
    {},
    { jobs: 1, ...reading },
  );
  const report = jsonReport({ result, standards, options: {}, language: 'en' });
  return { ...report, findings: [...report.findings] };
}

describe.skipIf(corpusIsAbsent())('checks of IFC files with known answers', () => {
  const styles = ['extruded', 'hollow', 'outline', 'swept', 'mapped', 'triangles', 'brep'];
  it.each(styles.flatMap((style) => ['m', 'mm', 'ft'].map((units) => [style, units])))(
    'gets every planted case right as %s, in %s',
    async (style, units) => {
      const { writePlantedCases } = await importFromCorpus('tools', 'planted-cases.mjs');
      const { judgePlanted } = await importFromCorpus('tools', 'judge.mjs');
      for (const [schema, offset] of [
        ['IFC2X3', [0, 0]],
        ['IFC4', [500_000, 6_000_000]],
      ]) {
        const folder = scratchFolder();
        const cases = writePlantedCases(folder, {
          seed: style.length + units.length + schema.length,
          style,
          units,
          schema,
          offset,
        });
        const paths = ['pipes.ifc', 'reference.ifc'].map((name) => join(folder, name));
        for (const measure of ['shortest', 'plan']) {
          const report = await check(paths, { rules: join(folder, 'rules.csv'), measure });
          expect(judgePlanted(cases, report, measure).faults, `${schema}, ${measure}`).toEqual([]);
        }
      }
    },
  );

  it.each([
    ['dds-handbook', ['-heating', '-architecture']],
    ['microstation-carf-heating', ['']],
    ['revit-chinese-conduits', ['']],
    ['revit-german-floor-heating', ['']],
    ['revit-water-network-meshes', ['']],
  ])('agrees with IfcOpenShell on at least 98 in 100 checks of %s', async (name, endings) => {
    const { judgeReal } = await importFromCorpus('tools', 'judge.mjs');
    const expected = JSON.parse(readFileSync(corpusPath('models', 'ifc', 'expected', `${name}.json`), 'utf8'));
    const paths = endings.map((ending) => corpusPath('models', 'ifc', `${name}${ending}.ifc`));
    const { checks, faults } = judgeReal(expected, await check(paths, { clearanceM: 0.1 }));
    expect(checks).toBeGreaterThan(50);
    expect(faults.filter((fault) => /^(missed|not hard)/.test(fault))).toEqual([]);
    expect(faults.length / checks, faults.join('\n')).toBeLessThanOrEqual(0.02);
  });

  it('finds no fault in a sewer of socketed pipes that are drawn with their water', async () => {
    const { summary, findings } = await check([corpusPath('models', 'ifc', 'pcert-infra-plumbing.ifc')], {});
    expect([summary.pipes, findings]).toEqual([24, []]);
  });

  it('finds the same with one thread or two, afresh or from the cache', async () => {
    const paths = [corpusPath('models', 'ifc', 'revit-german-floor-heating.ifc')];
    const afresh = await check(paths, { clearanceM: 0.1 });
    vi.stubEnv('PIPECLEAR_NO_CACHE', '');
    for (const _ of ['stored', 'fetched']) expect(await check(paths, { clearanceM: 0.1 }, { jobs: 2 })).toEqual(afresh);
  });
});
