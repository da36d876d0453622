import fc from 'fast-check';
import { expect } from 'vitest';
import { boundsOf } from '../../shared/geometry/bounds.ts';
import { InputError } from '../../shared/input-error.ts';

const AWKWARD_NUMBERS = ['0', '-1', '1e14', '1e308', '1e-320', '2147483648', 'NaN', '', '0.5', '64'];

const CHANGES = [
  (text, at, seed) => text.slice(0, at) + String.fromCharCode(seed % 256) + text.slice(at + 1),
  (text, at, seed) => text.slice(0, at) + text.slice(at + (seed % 60)),
  (text, at, seed) => text.slice(0, at) + text.slice(seed % text.length).slice(0, 200) + text.slice(at),
  (text, at, seed) => text.slice(0, at) + text.slice(at).replace(/-?\d[\d.]*/, AWKWARD_NUMBERS[seed % 10]),
  (text, at, seed) => text.slice(0, at) + text.slice(at).replace(/(?<=\n).*\n.*\n/, seed % 2 ? '' : '$&$&'),
  (text, at) => text.slice(0, at),
];

/** Reads seeded, damaged copies of a file. Each must give finite geometry or an InputError; returns how many did which. */
export async function mutations(bytes, count, read) {
  const draw = fc.noBias(fc.nat());
  const plans = fc.sample(fc.array(fc.tuple(draw, draw, draw), { minLength: 1, maxLength: 3 }), {
    seed: 7,
    numRuns: count,
  });
  const outcomes = { read: 0, refused: 0 };
  for (const plan of plans) {
    const damaged = plan.reduce(
      (text, [kind, at, seed]) => CHANGES[kind % CHANGES.length](text, at % (text.length + 1), seed),
      bytes.toString('latin1'),
    );
    try {
      const { elements } = await read(Buffer.from(damaged, 'latin1'));
      const numbers = elements.flatMap(({ shapes, centreLine = [] }) => [
        ...centreLine.flat(),
        ...(shapes.length > 0 ? Object.values(boundsOf(shapes)).flat() : []),
      ]);
      expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([]);
      outcomes.read++;
    } catch (error) {
      if (!(error instanceof InputError))
        throw new Error(`After the changes ${JSON.stringify(plan)}`, { cause: error });
      outcomes.refused++;
    }
  }
  return outcomes;
}
