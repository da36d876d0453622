// Writes the sample depot again. Node 20 runs no TypeScript, so the script is bundled first.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const bundle = new URL('../dist/chunks/write-samples.js', import.meta.url);
await build({
  entryPoints: [fileURLToPath(new URL('../samples/write-samples.ts', import.meta.url))],
  outfile: fileURLToPath(bundle),
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  logLevel: 'warning',
});
await import(bundle.href);
