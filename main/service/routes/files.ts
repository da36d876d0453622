import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Hono } from 'hono';
import { z } from 'zod';
import { InputError } from '../../../shared/input-error.ts';
import { explainFileError, replaceFile } from '../../files.ts';
import { MAX_FILE_BYTES } from '../../limits.ts';
import { userFolder } from '../../paths.ts';
import { plainName } from '../deliver.ts';
import { listFolder } from '../list-folder.ts';
import { readBody } from '../read-body.ts';
import type { Session } from '../session.ts';

const fileRequest = z.object({
  title: z.string(),
  extensions: z.array(z.string()),
  multiple: z.boolean().optional(),
  name: z.string().optional(),
});

export const fileRoutes = (session: Session) =>
  new Hono()
    .post('/list', async (context) => {
      const request = z.object({ folder: z.string().optional(), extensions: z.array(z.string()) });
      const { folder = session.preferences.startingFolder(process.cwd()), extensions } = await readBody(
        context,
        request,
      );
      return context.json(await listFolder(folder, extensions));
    })
    .post('/choose', async (context) => {
      const request = await readBody(context, fileRequest);
      return context.json((await session.desktop?.chooseFiles(request, session.preferences.startingFolder())) ?? []);
    })
    .post('/choose-new', async (context) => {
      const request = await readBody(context, fileRequest);
      const path = await session.desktop?.chooseSavePath(request, session.preferences.startingFolder());
      return context.json(path ? [path] : []);
    })
    .post('/chosen', async (context) => {
      const { path } = await readBody(context, z.object({ path: z.string() }));
      await session.preferences.change({ lastFolder: dirname(path) });
      return context.json(null);
    })
    // It takes no path, so that the page cannot have a program started.
    .post('/open-saved', async (context) => {
      if (session.lastSaved) await session.desktop?.openFile(session.lastSaved);
      return context.json(null);
    })
    .post('/recent', async (context) => {
      await session.preferences.addRecent(await readBody(context, z.array(z.string()).min(1)));
      return context.json(session.preferences.current);
    })
    // A browser tells no dropped file's path. Files dropped together share a folder, so references are found.
    .post('/upload', async (context) => {
      const { drop = '', name = '' } = context.req.query();
      if (![drop, name].every((step) => plainName.safeParse(step).success)) {
        throw new InputError(name, { en: 'this is not a plain file name', zh: '文件名无效' });
      }
      if (Number(context.req.header('Content-Length')) > MAX_FILE_BYTES) {
        throw new InputError(name, { en: 'the file is larger than 2 GB; split it', zh: '文件大于 2 GB，请拆分' });
      }
      const path = join(userFolder('data'), 'dropped', drop, name);
      await mkdir(dirname(path), { recursive: true }).catch((error) => Promise.reject(explainFileError(path, error)));
      await replaceFile(path, (temporary) => pipeline(context.req.raw.body ?? [], createWriteStream(temporary)));
      return context.json(path);
    });
