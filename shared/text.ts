export type Language = 'en' | 'zh';

/** Words for a person, written in both languages where they arise. */
export type Text = Readonly<Record<Language, string>>;
