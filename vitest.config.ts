import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const entries: Record<string, { default?: string }> = JSON.parse(readFileSync(here('package.json'), 'utf8')).exports;

/** These take long, drive browsers or need the npm registry, so they are a command of their own. */
const LONG_TESTS = ['test/{long,browser,engines}/*.test.ts', 'test/online/arcade.test.ts', 'test/cli/stalls.test.ts'];

/** With no earlier run to go by, vitest starts the largest files first. These are small and slow, and would end alone. */
const SLOW = /test\/(long|online)\/|(gallery|properties|command|docs|fixtures|transform|examples|batch)\.test\.ts$/;

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (SLOW.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other));
  }
}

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
    sequence: { sequencer: SlowFirst },
    // A new process would load and warm up the engine again for each file. So a test leaves no global state behind.
    isolate: mode === 'long',
    // Node reads extra certificates at every start, which is a quarter of a short command. Only an install needs them.
    env: mode === 'long' ? {} : { NODE_EXTRA_CA_CERTS: '' },
  },
}));
