import { readdir, readFile } from 'node:fs/promises';
import { Hono } from 'hono';
import { stream } from 'hono/streaming';
import type { Start } from '../../../shared/api/service.ts';
import { packagePath } from '../../paths.ts';
import { MODEL_EXTENSIONS } from '../../readers/read-file.ts';
import { preferencesSchema } from '../preferences.ts';
import { readBody } from '../read-body.ts';
import type { Session } from '../session.ts';

async function samplePaths(): Promise<string[]> {
  const names = await readdir(packagePath('samples', 'depot')).catch(() => []);
  return names.filter((name) => name.endsWith('.ifc')).map((name) => packagePath('samples', 'depot', name));
}

export const sessionRoutes = (session: Session) =>
  new Hono()
    .post('/start', async (context) => {
      const { version } = JSON.parse(await readFile(packagePath('package.json'), 'utf8'));
      return context.json<Start>({
        version,
        isDesktop: session.desktop !== null,
        preferences: session.preferences.current,
        modelExtensions: MODEL_EXTENSIONS,
        samplePaths: await samplePaths(),
        setup: session.setup,
        shouldCheck: session.shouldCheck,
      });
    })
    // One line of JSON an event.
    .post('/events', (context) => {
      context.header('Content-Type', 'application/x-ndjson');
      return stream(context, async (lines) => {
        const stopListening = session.listen((event) => void lines.writeln(JSON.stringify(event)));
        const aborted = new Promise<void>((resolve) => lines.onAbort(resolve));
        // An empty line sends the headers on their way.
        await Promise.all([lines.writeln(''), aborted]);
        stopListening();
      });
    })
    .post('/cancel', (context) => {
      session.cancel();
      return context.json(null);
    })
    .post('/preferences', async (context) => {
      await session.preferences.change(await readBody(context, preferencesSchema.partial()));
      return context.json(session.preferences.current);
    });
