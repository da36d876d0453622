import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/build-first.ts',
    // No test measures time: these only end a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
