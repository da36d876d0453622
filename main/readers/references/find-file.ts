import { readdir, stat } from 'node:fs/promises';
import paths, { type PlatformPath } from 'node:path';

/** Where Linux and macOS mount a share as soon as its name is looked at, or keep those that are mounted. */
const SHARE_ROOT = /^\/(?:net|network|smb|nfs|afs|volumes|system\/volumes\/data\/net)(?:\/[^/]*)?/i;
/** `\\server\share`, `//server/share`, `\??\UNC\…`, and any address with a scheme such as `pw://`. */
const REMOTE = /^(?:\/\/|\/\?|[a-z][\w+.-]+:\/\/)/i;
/** `MS_RFDIR:water.dgn` and `$(PROJECT)water.dgn` name a folder by a variable that only MicroStation knows. */
const VARIABLE = /^(?:[^/:]{2,}:|\$[({][^)}]*[)}])\/*/;
const DRIVE = /^[a-z]:/i;
/** How much of a stale path is tried near the master, as `refs/water.dgn` is. */
const MAX_KEPT_FOLDERS = 3;

/**
 * Where to look for a reference, the likeliest place first. `folders` holds that of the file that attaches it, then
 * that of the master. No place lies on another drive or share than they do: a drive letter may stand for a server,
 * and Windows hands the user's login to any server that it is asked to open.
 */
export function placesToLook(stored: readonly string[], folders: readonly string[], path: PlatformPath): string[] {
  const spellings = stored.map((text) => text.trim().replaceAll('\\', '/'));
  const asStored = spellings.flatMap((text) => {
    if (REMOTE.test(text)) return folders.some((folder) => isOnShareOf(text, folder, path)) ? [path.resolve(text)] : [];
    if (DRIVE.test(text) && !path.isAbsolute(text)) return [];
    return [path.resolve(folders[0], text.replace(VARIABLE, ''))];
  });
  const names = spellings.map((text) => text.replace(VARIABLE, '').replace(DRIVE, '').split('/').filter(Boolean));
  const beside = folders.flatMap((folder) => names.map((parts) => path.join(folder, ...parts.slice(-1))));
  const nearby = folders.flatMap((folder) =>
    names.flatMap((parts) =>
      Array.from({ length: Math.min(MAX_KEPT_FOLDERS, parts.length - 1) }, (_, kept) => parts.slice(-kept - 2)).flatMap(
        (tail) => [path.join(folder, ...tail), path.join(folder, '..', ...tail)],
      ),
    ),
  );
  const volumeOf = (place: string) => (SHARE_ROOT.exec(place)?.[0] ?? path.parse(place).root).toLowerCase();
  const volumes = ['/', ...folders.map(volumeOf)];
  return [...new Set([...asStored, ...beside, ...nearby])].filter((place) => volumes.includes(volumeOf(place)));
}

const isOnShareOf = (text: string, folder: string, path: PlatformPath): boolean =>
  path.sep === '\\' && path.parse(path.normalize(text)).root.toLowerCase() === path.parse(folder).root.toLowerCase();

/** The first of the places that holds a file, in any letter case. */
export async function findFile(places: readonly string[]): Promise<string | null> {
  for (const place of places) {
    const found = await inAnyCase(place);
    if (found && (await stat(found).catch(() => null))?.isFile()) return found;
  }
  return null;
}

const fold = (name: string) => name.normalize('NFC').toLowerCase();

async function inAnyCase(place: string): Promise<string | null> {
  if (await stat(place).catch(() => null)) return place;
  const parent = paths.dirname(place);
  const folder = parent === place ? null : await inAnyCase(parent);
  if (!folder) return null;
  const names = await readdir(folder).catch(() => []);
  const name = names.sort().find((candidate) => fold(candidate) === fold(paths.basename(place)));
  return name ? paths.join(folder, name) : null;
}
