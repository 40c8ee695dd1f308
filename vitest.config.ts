import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const entries: Record<string, string[]> = JSON.parse(readFileSync(here('tsconfig.json'), 'utf8')).compilerOptions.paths;

export default defineConfig({
  resolve: {
    alias: Object.entries(entries).map(([name, [path]]) => ({
      find: new RegExp(`^${name}$`),
      replacement: here(path),
    })),
  },
  test: {
    include: ['test/**/*.test.ts'],
    // Only a guard against hangs: no test measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The default leaves one core idle, which is half of a small CI machine.
    maxWorkers: '100%',
  },
});
