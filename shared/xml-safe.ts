/** Drops the characters that XML cannot hold even when escaped, such as the control codes in a damaged name. */
export const xmlSafe = (text: string): string =>
  text.replace(/[^\t\n\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '');
