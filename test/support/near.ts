import { expect } from 'vitest';

/** Matches a number, or nested lists of them, to half a micron. */
export const near = (value) => (Array.isArray(value) ? value.map(near) : expect.closeTo(value, 6));

/** `'0 0 1, 5 0 1'` as two points. */
export const pointsOf = (text) => text.split(', ').map((point) => point.split(' ').map(Number));

export const warningsOf = ({ warnings }) => warnings.map(({ en }) => en).join('\n');
