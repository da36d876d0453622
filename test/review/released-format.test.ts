import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readProject } from '../../main/store/project-check.ts';
import { withProject } from '../../main/store/project-file.ts';
import { readReview } from '../../main/store/project-runs.ts';
import { pipeclear, projectPath, scratchFolder } from '../support/workspace.ts';

// Release 0.1 wrote the fixture. Never write it again: a new format gets a fixture of its own.
it('opens a project of format 1 whole, and carries on with it', () => {
  const folder = scratchFolder();
  cpSync(projectPath('test', 'fixtures', 'project-format-1'), folder, { recursive: true });
  const path = join(folder, 'depot.pipeclear');

  const { setup, copy } = readProject(path);
  expect(setup.sources).toEqual(['water.ifc', 'sewers.ifc'].map((name) => ({ path: join(folder, 'models', name) })));
  expect(setup.options.mappings).toEqual([{ layer: '给水 Water', category: 'fire' }]);
  expect([copy.sets.buried.name, copy.sets.buried.rules.length]).toEqual(['gb50289-2016', 282]);

  const { standings, resolved, notRechecked } = withProject(path, 'read', (database) => readReview(database, 2));
  expect(Object.values(standings)).toEqual(
    expect.arrayContaining([
      { status: 'approved', note: '已加钢套管', name: '甲', date: expect.stringMatching(/^\d{4}-/) },
      expect.objectContaining({
        status: 'active',
        note: 'Encased',
        lapsed: { kind: 'clearance', actual: 0.15, required: 0.4 },
      }),
      expect.objectContaining({ status: 'active', trade: 'structure' }),
      { status: 'new', note: '' },
    ]),
  );
  expect([resolved, notRechecked]).toMatchObject([[{ actual: 0.25 }], [{ actual: 0.12 }]]);

  expect(JSON.parse(pipeclear(['check', '--project', path, '--json', '-']).stdout)).toMatchObject({
    findings: [
      { actual: 0.05, status: 'active' },
      { actual: 0.1, status: 'approved', note: '已加钢套管' },
      { actual: 0.2, status: 'active' },
      { actual: 0.3, status: 'active' },
    ],
    resolved: [],
    notRechecked: [{ actual: 0.12 }],
  });
});
