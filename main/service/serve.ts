import open from 'open';
import type { Setup } from '../../shared/api/service.ts';
import type { Language } from '../../shared/text.ts';
import { listen } from './listen.ts';
import { createService } from './service.ts';
import { Session } from './session.ts';

export interface ServeOptions {
  readonly port: number;
  readonly open: boolean;
  readonly lang?: Language;
}

/** Runs the app for a browser until the process is told to stop. */
export async function serve(setup: Setup, options: ServeOptions): Promise<void> {
  const session = new Session();
  // A bad rule file is reported here, before any page opens.
  await session.standards(setup);
  session.setup = setup;
  session.shouldCheck = setup.sources.length > 0;
  if (options.lang) session.preferences.current = { ...session.preferences.current, language: options.lang };

  const address = await listen(createService(session), options.port);
  process.on('exit', () => session.close());
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(0));
  process.stdout.write(`${options.lang === 'zh' ? 'PipeClear 运行于' : 'PipeClear is running at'} ${address}\n`);
  // With no browser to open, the printed address serves.
  if (options.open) (await open(address).catch(() => null))?.on('error', () => undefined);
}
