import { setImmediate } from 'node:timers/promises';
import { createSimulation, formatReplay, run } from 'tickproof';
import { games } from 'tickproof/games';
import { describe, expect, test } from 'vitest';
import { Findings } from '../../apps/cli/check/findings.js';
import { Schedule } from '../../apps/cli/check/schedule.js';
import { Searches } from '../../apps/cli/check/searches.js';
import { sandbox } from '../support/cli.js';
import { TAPS } from './cluster.js';

/** A schedule whose searches end when the test says so. */
function scheduleOf(threads: number, limits = {}) {
  const source = { name: 'pepita', bundle: undefined };
  const begun = [];
  const begin = (_kind, task, signal, { onProgress }) =>
    new Promise((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      const counts = { seeds: 1, runs: task.runs ?? 1, ticks: 1000, longestRun: 1, auditedTicks: 0, situations: 0 };
      const lists = { optionSets: 1, warnings: [], refusals: [], properties: [], sometimes: {}, outcomes: {} };
      const corpus = [{ seed: task.seed, options: {}, inputs: [{ ticks: 9, actions: [] }] }];
      const end = async (failure?) => {
        resolve({
          report: { game: 'g', seed: task.seed, failure, ...counts, ...lists },
          corpus,
          coverage: [],
          required: [],
          warningSubjects: [],
        });
        await setImmediate();
      };
      begun.push({ task, signal, end, shrink: () => onProgress([1, 1, 0, 0, 1]) });
    });
  const runner = { threads, run: begin };
  const { signal } = new AbortController();
  const findings = new Findings(source);
  const plan = { seed: 7, corpus: [], timeoutSeconds: 5, ...limits };
  const done = new Schedule(plan, runner, new Searches(runner, source, signal), findings, signal).run(() => {});
  return { begun, done, findings, runner };
}

const replay = formatReplay(run(createSimulation(games.pepita), { ticks: 1 }));
const failing = (property: string) => ({ property, message: '', replay });
const seedsOf = (runs) => runs.map(({ seed }) => seed);

describe('a check on several threads', () => {
  test('spends half a budget on each, twice, and shares the runs of the first round', async () => {
    const { begun, done } = scheduleOf(2);
    for (const index of [1, 0, 3, 2]) await begun[index].end();
    await done;
    expect(begun.map(({ task }) => [task.seed, task.budgetShare, seedsOf(task.corpus).sort()])).toEqual([
      [7, 0.5, []],
      ['7/1', 0.5, []],
      ['7/2', 0.5, [7, '7/1']],
      ['7/3', 0.5, [7, '7/1']],
    ]);
  });

  test('divides its runs, of which a shared run is one', async () => {
    const { begun, done } = scheduleOf(3, { runs: 100_001 });
    for (let index = 0; index < 6; index++) await begun[index].end();
    await done;
    expect(begun.map(({ task }) => task.runs + task.corpus.length)).toEqual([16667, 16667, 16667, 16666, 16667, 16667]);
  });

  test('stops the searches after a failing one, and waits for those before it', async () => {
    const { begun, done, findings } = scheduleOf(3);
    begun[1].shrink();
    expect(begun.map(({ signal }) => signal.aborted)).toEqual([false, false, true]);
    await begun[1].end(failing('later'));
    await begun[0].end(failing('earlier'));
    await done;
    expect([begun.length, findings.merged.report.failure.property]).toEqual([3, 'earlier']);
  });

  test('against the clock, gives each free thread the runs so far, and stops all others at the first failure', async () => {
    const { begun, done, findings, runner } = scheduleOf(2, { seconds: 3600 });
    await begun[1].end();
    runner.threads = 3;
    await expect.poll(() => begun.length).toBe(4);
    expect(begun[3].task).toMatchObject({ seconds: 60, isSequel: true, corpus: [{ seed: '7/1' }] });
    begun[2].shrink();
    expect([0, 2, 3].map((index) => begun[index].signal.aborted)).toEqual([true, false, true]);
    await begun[2].end(failing('first'));
    await done;
    expect([begun.length, findings.merged.report.failure.property]).toEqual([4, 'first']);
  });

  test('reports a tick that kills its thread as one thread does', () => {
    const { tickproof } = sandbox({ 'g.ts': TAPS });
    const { status, stdout } = tickproof(...'check g.ts --set bug=wait --timeout 0.1 --jobs 2 --json'.split(' '));
    expect([status, JSON.parse(stdout)]).toMatchObject([
      1,
      { seed: 1, failure: { property: 'no errors', system: 'tap', tick: 4, replay: { options: { bug: 'wait' } } } },
    ]);
  });
});
