import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const entries: Record<string, string[]> = JSON.parse(readFileSync(here('tsconfig.json'), 'utf8')).compilerOptions.paths;

/** It needs the npm registry, so it is a command of its own. */
const INSTALL_TEST = 'test/package/install.test.ts';

export default defineConfig(({ mode }) => ({
  resolve: {
    alias: Object.entries(entries).map(([name, [path]]) => ({
      find: new RegExp(`^${name}$`),
      replacement: here(path),
    })),
  },
  test: {
    include: [mode === 'install' ? INSTALL_TEST : 'test/**/*.test.ts'],
    exclude: mode === 'install' ? [] : [INSTALL_TEST],
    // Only a guard against hangs: no test measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The default leaves one core idle, which is half of a small CI machine.
    maxWorkers: '100%',
  },
}));
