// A spreadsheet runs a CSV cell that starts like a formula, unless an apostrophe leads it.
// Text that already has such apostrophes gains one more, so that reading undoes writing exactly.

const FORMULA_START = /^'*[=+\-@＝＋－＠\t\r]/;

export const guardFormula = (text: string): string => (FORMULA_START.test(text) ? `'${text}` : text);

export const unguardFormula = (text: string): string =>
  text[0] === "'" && FORMULA_START.test(text) ? text.slice(1) : text;
