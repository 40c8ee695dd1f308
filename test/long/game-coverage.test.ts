import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { games } from 'tickproof/games';
import { expect, test } from 'vitest';
import { ROOT, sandbox } from '../support/cli.js';

// To reach a new branch, run `tickproof check GAME --corpus COPY --seconds 300` and keep the runs that take it.
test.each(Object.keys(games))('the corpus of %s takes every branch of its rules, and breaks no property', (name) => {
  const { tickproof, path } = sandbox();
  cpSync(join(ROOT, 'test/games/corpus', name), path('corpus'), { recursive: true });
  const { failure, unreached } = JSON.parse(
    tickproof('check', name, '--corpus', 'corpus', '--runs', '1', '--json').stdout,
  );
  expect({ failure, unreached }).toEqual({ failure: null, unreached: [] });
});
