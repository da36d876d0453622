import type { Text } from './text.ts';

/** A fault in what the user gave. It is shown as one message, with no stack, and the command ends with status 2. */
export class InputError extends Error {
  readonly text: Text;

  /** `source` names the file or option at fault, and leads the message. */
  constructor(source: string, cause: Text) {
    super(`${source}: ${cause.en}`);
    this.name = 'InputError';
    this.text = { en: this.message, zh: `${source}：${cause.zh}` };
  }
}
