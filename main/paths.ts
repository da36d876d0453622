import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';

// Resolved by the package's own name, so that it holds in the source, in `dist/` and once installed.
const packageRoot = dirname(createRequire(import.meta.url).resolve('pipeclear/package.json'));

/** A file that ships with the product. The script of `NAME.entry.ts` is `packagePath('dist', 'NAME.js')`. */
export const packagePath = (...names: string[]): string => join(packageRoot, ...names);

/** The platform's folder for the user's data or cache, unless PIPECLEAR_HOME names one to hold both. */
export function userFolder(use: 'data' | 'cache'): string {
  const home = process.env.PIPECLEAR_HOME;
  return home ? join(home, use) : envPaths('pipeclear', { suffix: '' })[use];
}
