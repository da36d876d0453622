/** In columns of a terminal or a sheet, where a Chinese character takes two. */
export const displayWidth = (text: string): number => text.replace(/[^\0-\u2e7f]/gu, '..').length;
