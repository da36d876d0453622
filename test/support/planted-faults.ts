import { expect } from 'vitest';
import { FAULTS } from '../../samples/layout/faults.ts';
import { pointOnSite } from '../../samples/layout/survey.ts';

const NEAR_M = 15;
const millimetres = (metres) => (metres === null ? null : Math.round(metres * 1000));

function isAt(finding, { near, layers }) {
  const [x, y] = pointOnSite([...near, 0]);
  const names = [finding.a.layer, finding.b.layer].sort().join();
  const expected = layers.map(({ name }) => name).sort();
  return names === expected.join() && Math.hypot(finding.link[0][0] - x, finding.link[0][1] - y) < NEAR_M;
}

/** The name in FAULTS of the fault that a finding belongs to. */
export const faultOf = (finding) => Object.keys(FAULTS).find((name) => isAt(finding, FAULTS[name]));

/** The sample depot's findings have one group for each planted fault, right within `toleranceM`, and no other. */
export function expectPlantedFaults(findings, toleranceM = 0.001) {
  const heads = findings.filter(({ id, group }) => id === group);
  const rows = heads.map((head) => {
    const name = faultOf(head);
    const { kind, direction, required, actual, tags, a, b, link } = head;
    if (!name) return `unplanted: ${kind}, ${a.name} and ${b.name}, ${actual} of ${required} at ${link[0]}`;
    const { actualM } = FAULTS[name];
    const shown = actualM === null || Math.abs(actual - actualM) <= toleranceM ? actualM : actual;
    const tag = tags.includes('penetration') ? 'penetration' : undefined;
    return row(name, { kind, direction, tag, requiredM: required, actualM: shown });
  });
  expect(rows.sort()).toEqual(
    Object.entries(FAULTS)
      .map(([name, fault]) => row(name, fault))
      .sort(),
  );
}

const row = (name, { kind, direction, tag, requiredM, actualM }) =>
  `${name}: ${tag ?? kind}, ${kind === 'clearance' ? direction : ''} ${millimetres(actualM)} of ${millimetres(requiredM)} mm`;
