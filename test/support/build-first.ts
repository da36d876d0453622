import { execFileSync } from 'node:child_process';

/** Commands, threads and forked processes run from `dist/`, so it must match the source. */
export default function buildFirst() {
  execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
}
