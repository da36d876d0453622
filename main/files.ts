import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../shared/input-error.ts';
import type { Text } from '../shared/text.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

const NOT_ALLOWED: Text = {
  en: 'permission denied; is it open in another program?',
  zh: '没有权限；是否已被其他程序打开？',
};

const FILE_FAULTS: Record<string, Text> = {
  ENOENT: { en: 'no such file or folder', zh: '文件或文件夹不存在' },
  ENOTDIR: { en: 'a name in its path is not a folder', zh: '路径中有一段不是文件夹' },
  EISDIR: { en: 'this is a folder, not a file', zh: '这是文件夹，不是文件' },
  ENOSPC: { en: 'the disk is full', zh: '磁盘已满' },
  EROFS: { en: 'the disk is read-only', zh: '磁盘为只读' },
  EACCES: NOT_ALLOWED,
  EPERM: NOT_ALLOWED,
  EBUSY: NOT_ALLOWED,
};

/** Turns the system's refusal of a file into an error for the user. Any other error is returned as it is. */
export function explainFileError(path: string, error: unknown): unknown {
  const { code, syscall, message } = error as NodeJS.ErrnoException;
  if (!code || !syscall) return error;
  return new InputError(path, FILE_FAULTS[code] ?? { en: message, zh: message });
}

/** Has `write` fill a file beside `path`, which takes its place only when whole: an old report outlives a failure. */
export async function replaceFile(path: string, write: (temporaryPath: string) => Promise<void>): Promise<void> {
  const temporaryPath = join(dirname(path), `.pipeclear-${randomUUID()}.tmp`);
  const stop = (signal: NodeJS.Signals) => {
    rmSync(temporaryPath, { force: true });
    // Listening has taken the place of the signal's own effect, which is to end the program.
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.once(signal, stop);
  try {
    const file = await open(temporaryPath, 'wx');
    try {
      await write(temporaryPath);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporaryPath, path);
  } catch (error) {
    await rm(temporaryPath, { force: true }).catch(() => undefined);
    throw explainFileError(path, error);
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}
