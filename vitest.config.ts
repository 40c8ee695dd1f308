import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const entries: Record<string, { default?: string }> = JSON.parse(readFileSync(here('package.json'), 'utf8')).exports;

/** These take long, drive browsers or need the npm registry, so they are a command of their own. */
const LONG_TESTS = ['test/{long,browser,engines}/*.test.ts', 'test/online/arcade.test.ts'];

export default defineConfig(({ mode }) => ({
  resolve: {
    // The tests run the build, which is what users get, and which runs much faster than vitest's own modules do.
    alias: Object.entries(entries).flatMap(([name, { default: path }]) =>
      path ? [{ find: new RegExp(`^tickproof${name.slice(1)}$`), replacement: here(path) }] : [],
    ),
  },
  test: {
    include: mode === 'long' ? LONG_TESTS : ['test/**/*.test.ts'],
    exclude: mode === 'long' ? [] : LONG_TESTS,
    server: { deps: { external: [/\/dist\//] } },
    // Only a guard against hangs: no test measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The default leaves one core idle, which is half of a small CI machine.
    maxWorkers: '100%',
  },
}));
