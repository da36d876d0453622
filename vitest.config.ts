import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Much of the time goes to waiting for a browser or a command, so no core is left free.
    maxWorkers: '100%',
    globalSetup: 'test/support/build-first.ts',
    // Tests leave the user's cache alone.
    env: { PIPECLEAR_NO_CACHE: '1' },
    // No test measures time: these only end a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
