import { createSimulation, run } from 'tickproof';
import { pepita } from 'tickproof/games';
import { expect, test } from 'vitest';
import { loadMutants } from '../../apps/cli/mutate/load-mutants.js';
import { selectMutants } from '../../apps/cli/mutate/select.js';
import { Judge } from '../../core/testing/internal.js';
import { ROOT } from '../support/cli.js';
import { mutationOf, WALKER } from './support.js';

test('each mutant gets the verdict that the rules and properties call for, in any order', async () => {
  const mutation = await mutationOf({ 'walker.ts': WALKER });
  const watch = { calls: new Float64Array(2) };
  const judge = await Judge.open(await loadMutants(mutation, mutation.path), { runs: 20 }, watch);
  const verdictOf = (line, to) =>
    judge.judge(mutation.mutants.find((one) => one.start.line === line && one.to === to).id, 0.1, watch);

  const missed = await verdictOf(13, ';');
  expect(missed).toEqual({
    status: 'missed',
    reason: 'state.steps is 0, but was 1',
    run: { seed: 1, options: {}, tick: 1, script: ['1 go'] },
  });
  expect(await verdictOf(3, '6')).toMatchObject({ status: 'caught', reason: expect.stringContaining('on the track') });
  expect(await verdictOf(15, 'left += 1')).toMatchObject({
    status: 'caught',
    reason: expect.stringContaining('did not end'),
  });
  expect(await verdictOf(18, '41')).toMatchObject({ reason: 'outcome is none, but was over', run: { tick: 40 } });
  expect(await verdictOf(14, '8')).toMatchObject({ status: 'quiet' });
  expect(await verdictOf(15, '3')).toMatchObject({ status: 'quiet' });
  expect(await verdictOf(13, ';')).toEqual(missed);
});

test('with no mutant switched on, a game has the hashes that it had', async () => {
  const mutation = await mutationOf({ 'game.ts': `export { pepita as default } from '${ROOT}games/pepita/index.ts';` });
  const mutants = await loadMutants(mutation, mutation.path);
  const play = (game) => run(createSimulation(game), { bots: ['seeker'], ticks: 600 }).hashes;
  expect(mutants.count).toBeGreaterThan(200);
  expect(play(await mutants.load(-1))).toEqual(play(pepita));
});

test('--only takes files, folders and lines, and says when it names nothing', () => {
  const at = (path, line) => ({ file: { path }, start: { line } });
  const mutants = [at('/g/data.ts', 3), at('/g/systems/a.ts', 3), at('/g/systems/a.ts', 9), at('/g/systems/ba.ts', 1)];
  const chosen = (...only) => selectMutants(mutants, only).map((mutant) => mutants.indexOf(mutant));
  expect(chosen('systems/')).toEqual([1, 2, 3]);
  expect(chosen('./a.ts:9', 'data.ts', '/g/data.ts:1-3')).toEqual([0, 2]);
  expect(() => chosen('a.ts:4-8')).toThrow('no mutant starts on those lines');
  expect(() => chosen('view.ts')).toThrow('names no file with rules; those are /g/data.ts, /g/systems/a.ts');
});
