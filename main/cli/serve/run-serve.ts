import { existsSync } from 'node:fs';
import { access } from 'node:fs/promises';
import { resolve } from 'node:path';
import { PROJECT_EXTENSION } from '../../../shared/api/review.ts';
import { explainFileError } from '../../files.ts';
import { continueProject } from '../../project/project-check.ts';
import { splitModelPath } from '../../readers/model-path.ts';
import { listen } from '../../service/listen.ts';
import { OpenProject } from '../../service/open-project.ts';
import { createService } from '../../service/service.ts';
import { Session } from '../../service/session.ts';
import { type CheckFlags, parseCheckRequest } from '../flags/check-flags.ts';

interface ServeFlags extends CheckFlags {
  readonly port: number;
  readonly open: boolean;
  readonly project?: string;
}

/** Runs the app for a browser until the process is told to stop. */
export async function runServe(paths: readonly string[], flags: ServeFlags): Promise<void> {
  const session = await startSession(paths, flags);
  const address = await listen(createService(session), flags.port);
  process.on('exit', () => session.close());
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(0));
  process.stdout.write(`${flags.lang === 'zh' ? 'PipeClear 运行于' : 'PipeClear is running at'} ${address}\n`);
  // With no browser to open, the printed address serves.
  if (!flags.open) return;
  const { default: open } = await import('open');
  (await open(address).catch(() => null))?.on('error', () => undefined);
}

/** A mistyped file or rule set is reported here, before any page opens. */
async function startSession(paths: readonly string[], flags: ServeFlags): Promise<Session> {
  const { jobs, cache, lang: language } = flags;
  const project = flags.project ?? paths.find((path) => path.toLowerCase().endsWith(`.${PROJECT_EXTENSION}`));
  const request = parseCheckRequest(
    paths.filter((path) => path !== project),
    flags,
  );
  for (const { path } of request.sources) {
    await access(splitModelPath(path).path).catch((error) => Promise.reject(explainFileError(path, error)));
  }
  const given = { ...request, sources: request.sources.map((source) => ({ ...source, path: resolve(source.path) })) };

  const session = new Session(null, { jobs, cache });
  session.setup = project ? (await continueProject(project, given, flags)).request : given;
  if (project) {
    session.project = existsSync(project)
      ? (await OpenProject.open(project)).project
      : OpenProject.create(project, session.setup);
  }
  await session.standards();
  session.shouldCheck = session.setup.sources.length > 0;
  session.preferences.current = { ...session.preferences.current, ...(language && { language }) };
  return session;
}
