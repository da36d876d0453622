export type Language = 'en' | 'zh';

/** Words for a person, written in both languages where they arise. */
export type Text = Readonly<Record<Language, string>>;

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
