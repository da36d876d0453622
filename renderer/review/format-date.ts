import { useLanguage } from '../language.ts';

/** ISO 8601 to the day and minute, in the user's language and time zone. */
export function useFormatDate(): (date: string) => string {
  const language = useLanguage((state) => state.language);
  return (date) =>
    new Date(date).toLocaleString(language === 'en' ? 'en-GB' : 'zh-CN', { dateStyle: 'medium', timeStyle: 'short' });
}
