import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeDxfDepot } from '../../samples/dxf/write-depot.ts';
import { depotItems } from '../../samples/layout/depot.ts';
import { MODEL_NAMES } from '../../samples/layout/item.ts';
import { expectPlantedFaults } from '../support/planted-faults.ts';
import { pipeclear, projectPath, scratchFolder } from '../support/workspace.ts';

function check(folder, extension) {
  const paths = MODEL_NAMES.map((name) => projectPath('samples', folder, `${name}.${extension}`));
  const { stdout, stderr, status } = pipeclear(['check', ...paths, '--json', '-']);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const pipeToPipe = ({ findings }) =>
  findings
    .filter(({ a, b }) => a.kind === 'pipe' && b.kind === 'pipe')
    .map(({ kind, direction, required, actual, a, b }) => ({
      pair: JSON.stringify([
        kind,
        direction,
        required,
        [a, b].map(({ category, section }) => `${category} ${section?.map((sideM) => sideM.toFixed(3))}`).sort(),
      ]),
      actual: actual ?? 0,
    }))
    .sort((a, b) => a.pair.localeCompare(b.pair) || a.actual - b.actual);

it("gives the IFC sample's pipe-to-pipe findings to a millimetre, and every planted fault", () => {
  const fromDxf = check('depot-dxf', 'dxf');
  const fromIfc = pipeToPipe(check('depot', 'ifc'));
  expect(fromIfc.length).toBeGreaterThan(9);
  expect(pipeToPipe(fromDxf)).toEqual(fromIfc.map(({ pair, actual }) => ({ pair, actual: expect.closeTo(actual, 3) })));
  expect(fromDxf.unchecked).toEqual([]);
  expectPlantedFaults(fromDxf.findings);
});

it('ships the files that the script writes', () => {
  const folder = scratchFolder();
  writeDxfDepot(folder, depotItems());
  for (const name of MODEL_NAMES.map((model) => `${model}.dxf`)) {
    const [shipped, written] = [projectPath('samples', 'depot-dxf', name), join(folder, name)].map((path) =>
      readFileSync(path, 'utf8').replaceAll('\r', ''),
    );
    expect(shipped === written, `${name} is out of date: run "npm run samples"`).toBe(true);
  }
});
