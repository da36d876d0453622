import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  root: fileURLToPath(new URL('renderer', import.meta.url)),
  // In a browser the page lies under its token.
  base: './',
  plugins: [react()],
  logLevel: 'warn',
  build: {
    // The first with light-dark(), which would otherwise be rewritten into a form that Mantine does not switch.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    // The page comes from the user's own disk, so its size costs no download.
    chunkSizeWarningLimit: 4000,
    reportCompressedSize: false,
    license: { fileName: 'LICENSES.md' },
    // The content security policy allows no script or font in a data: address.
    assetsInlineLimit: 0,
  },
});
