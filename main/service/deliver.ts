import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, extname, join } from 'node:path';
import type { Context } from 'hono';
import { z } from 'zod';
import type { Session } from './session.ts';

/** One step of a path, which cannot lead out of its folder. */
export const plainName = z.string().regex(/^(?!\.+$)[^/\\:\p{Cc}]+$/u);

/**
 * Hands the user a file that `write` makes. The desktop asks where to save it, and answers with the path, or null.
 * A browser gets the bytes, to download.
 */
export async function deliver(
  context: Context,
  session: Session,
  name: string,
  write: (path: string) => Promise<void>,
): Promise<Response> {
  if (session.desktop) {
    const request = { title: name, name, extensions: [extname(name).slice(1)] };
    const path = await session.desktop.chooseSavePath(request, session.preferences.startingFolder());
    if (path) {
      await write(path);
      session.lastSaved = path;
      await session.preferences.change({ lastFolder: dirname(path) });
    }
    return context.json(path);
  }
  const folder = await mkdtemp(join(tmpdir(), 'pipeclear-'));
  try {
    const path = join(folder, `export${extname(name)}`);
    await write(path);
    return context.body(await readFile(path), 200, { 'Content-Type': 'application/octet-stream' });
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
