import { join } from 'node:path';
import { compileQuickly } from '../compiler-settings.ts';
import { packagePath, userFolder } from '../paths.ts';
import { CompiledScripts } from './compiled-scripts.ts';

// First, since V8 takes cached code only under the settings with which it was made.
compileQuickly();
const usesCache = !process.env.PIPECLEAR_NO_CACHE && !process.argv.includes('--no-cache');
const scripts = new CompiledScripts(usesCache ? join(userFolder('cache'), 'code') : null);
const { run } = scripts.load(packagePath('dist', 'cli', 'program.cjs')) as typeof import('./program.ts');
await run();
// Only code that has run is kept, and no other command runs so much of it.
if (process.argv[2] === 'check' && process.exitCode !== 2) scripts.keep();
