import { defineConfig } from 'vitest/config';

// Apart from `npm test`, because these need the npm registry and install everything several times.
export default defineConfig({
  test: {
    include: ['test/install/*.test.ts'],
    maxWorkers: 1,
    testTimeout: 900_000,
    hookTimeout: 900_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
  },
});
