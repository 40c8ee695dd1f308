import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const entries: Record<string, { default?: string }> = JSON.parse(readFileSync(here('package.json'), 'utf8')).exports;

/** It needs the npm registry, so it is a command of its own. */
const INSTALL_TEST = 'test/package/install.test.ts';

export default defineConfig(({ mode }) => ({
  resolve: {
    // The tests run the build, which is what users get, and which runs much faster than vitest's own modules do.
    alias: Object.entries(entries).flatMap(([name, { default: path }]) =>
      path ? [{ find: new RegExp(`^tickproof${name.slice(1)}$`), replacement: here(path) }] : [],
    ),
  },
  test: {
    include: [mode === 'install' ? INSTALL_TEST : 'test/**/*.test.ts'],
    exclude: mode === 'install' ? [] : [INSTALL_TEST],
    server: { deps: { external: [/\/dist\//] } },
    // Only a guard against hangs: no test measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The default leaves one core idle, which is half of a small CI machine.
    maxWorkers: '100%',
  },
}));
