import { createSimulation, formatReplay, InputError, parseReplay, run, runReplay, verifyReplay } from 'tickproof';
import { assertGame, checkGame, formatReport } from 'tickproof/testing';
import { describe, expect, it } from 'vitest';
import { toy } from './gallery/exhibit.js';

function count({ state, input, emit }) {
  if (!input.pressed('fire')) return;
  state.shots += 1;
  emit('shot', { number: state.shots });
}
const shooter = (parts = {}) =>
  toy({ state: { shots: 0 }, events: { shot: { number: 'i32' } }, systems: [count], ...parts });
const fewShots = { 'under three shots': ({ state }) => state.shots < 3 };
const never = { 'pigs fly': () => false };
const THREE_SHOTS = ['1 fire', '1', '1 fire', '1', '1 fire'];
const scriptOf = (replay) => JSON.parse(formatReplay(replay)).inputs;

describe('a failure', () => {
  it('comes with the shortest replay, which verifies and ends in the broken state', () => {
    const game = shooter();
    const { failure } = checkGame(game, { always: fewShots });
    expect(failure).toMatchObject({ property: 'under three shots', tick: 5 });
    expect(failure.system).toBe('count');
    expect(scriptOf(failure.replay)).toEqual(THREE_SHOTS);
    const { simulation, divergence } = verifyReplay(game, parseReplay(formatReplay(failure.replay)));
    expect(divergence).toBeUndefined();
    expect(simulation.world.state.shots).toBe(3);
  });

  it('is reported with its script and what happened in the last tick', () => {
    const text = formatReport(checkGame(shooter(), { always: fewShots }));
    expect(text).toContain('toy failed "under three shots" at tick 5\n');
    expect(text).toContain(THREE_SHOTS.map((line) => `  ${line}\n`).join(''));
    expect(text).toContain('In tick 5:\n  count\n    event shot number=3\n    state.shots: 2 -> 3\n');
  });

  it('is thrown by assertGame, with the report', () => {
    expect(() => assertGame(shooter(), { always: fewShots })).toThrow(
      expect.objectContaining({
        message: expect.stringMatching(/under three shots.*tickproof replay/s),
        report: expect.objectContaining({ failure: expect.objectContaining({ tick: 5 }) }),
      }),
    );
    expect(assertGame(shooter(), { runs: 3 }).runs).toBe(3);
  });

  it('can come straight after setup, and then takes no input', () => {
    const { failure } = checkGame(shooter(), { always: never });
    expect(failure).toMatchObject({ tick: 0, message: 'it is false after setup', replay: { inputs: [] } });
  });

  it("of the game's own property is not hidden by the caller's of the same name", () => {
    const game = shooter({ properties: { always: fewShots } });
    expect(checkGame(game, { always: { 'under three shots': () => true } }).failure.tick).toBe(5);
  });

  it('stays the same property while it shrinks', () => {
    const game = shooter();
    const replay = run(createSimulation(game), { inputs: '9 left\n1 fire left\n1 left\n1 fire left' });
    const always = {
      'under two shots': ({ state }) => state.shots < 2,
      'shots need left': ({ input }) => input.held('left') || !input.pressed('fire'),
    };
    expect(checkGame(game, { always, replay }).failure).toMatchObject({ property: 'under two shots', tick: 3 });
  });

  it.each(['setup', 'outcome', 'explore'])('names %s if that throws', (part) => {
    const boom = new Error('boom');
    const fail = () => {
      throw boom;
    };
    const { failure } = checkGame(shooter({ [part]: fail }));
    expect(failure).toMatchObject({ property: 'no errors', system: part, tick: 0, cause: boom });
    expect(parseReplay(formatReplay(failure.replay)).inputs).toEqual([]);
  });

  it('names a bot that throws or answers with an unknown action', () => {
    const clumsy = ({ state }) => (state.shots === 2 ? ['fly'] : ['fire']);
    const { failure } = checkGame(shooter({ bots: { clumsy } }));
    expect(failure).toMatchObject({ property: 'no errors', system: 'bot clumsy', tick: 3 });
    expect(failure.message).toContain('unknown action "fly"');
  });
});

describe('a property', () => {
  it.each(['always', 'steps', 'sometimes'])('in %s that throws fails with its error, and blames no system', (kind) => {
    const slip = (world) => world.state.shots < 2 || world.nothing.here;
    const { failure } = checkGame(shooter(), { [kind]: { slip } });
    expect(failure).toMatchObject({ property: 'slip', tick: kind === 'steps' ? 4 : 3, cause: expect.any(TypeError) });
    expect(failure.message).toMatch(/^the property itself threw/);
    expect(failure.system).toBeUndefined();
  });

  it('that returns a promise or nothing does not pass for true', () => {
    for (const test of [async () => false, () => {}]) {
      expect(checkGame(shooter(), { always: { test } }).failure.message).toMatch(/must return true or false/);
    }
  });

  it('in steps sees consecutive ticks, with events and presses only in the second', () => {
    const steps = {
      consecutive: (before, after) => after.tick === before.tick + 1,
      quiet: (before) => before.events.shot.length === 0 && !before.input.pressed('fire'),
      held: (before, after) => after.input.pressed('fire') === (after.input.held('fire') && !before.input.held('fire')),
      told: (before, after) => after.events.shot.length === after.state.shots - before.state.shots,
    };
    expect(checkGame(shooter(), { steps, runs: 60, ticks: 300 }).failure).toBeUndefined();
  });
});

describe('sometimes', () => {
  const brief = { outcome: ({ tick }) => (tick === 4 ? 'over' : undefined) };

  it('counts the runs that reach it', () => {
    const report = checkGame(shooter(brief), { sometimes: { ends: ({ tick }) => tick === 4 }, runs: 25, ticks: 9 });
    expect(report.failure).toBeUndefined();
    expect(report.sometimes.ends).toBeGreaterThan(0);
    expect(report.sometimes.ends).toBe(report.outcomes.over);
  });

  it('fails without a tick or a replay if no run reaches it', () => {
    // The budget counts systems and entities, so many idle ones use it up quickly.
    const setup = ({ spawn }) => Array.from({ length: 2000 }, () => spawn({}));
    const crowd = { capacity: 2000, setup, systems: Array(100).fill(() => {}) };
    const { failure } = checkGame(shooter({ ...crowd, properties: { sometimes: never } }));
    expect(failure).toEqual({ property: 'pigs fly', message: expect.stringContaining('no run reached it') });
  });

  it("of the game's own is only reported in a narrowed search, where the caller's can still fail", () => {
    const report = checkGame(shooter({ properties: { sometimes: never } }), { runs: 3 });
    expect(report).toMatchObject({ failure: undefined, sometimes: { 'pigs fly': 0 } });
    expect(formatReport(report)).toContain('never  pigs fly');
    expect(checkGame(shooter(), { sometimes: never, runs: 3 }).failure.property).toBe('pigs fly');
  });
});

describe('settings', () => {
  it('give the same report for the same seed, and another for another', () => {
    const [one, same, other] = [7, '7', 8].map((seed) => checkGame(shooter(), { seed, runs: 30 }));
    expect(same).toEqual(one);
    expect(other.ticks).not.toBe(one.ticks);
  });

  it('bound the number of runs and their length, and reach both', () => {
    expect(checkGame(shooter(), { runs: 4, ticks: 3000 })).toMatchObject({ runs: 4, longestRun: 3000 });
  });

  it('can end the search from outside, and report its progress', () => {
    let runs = 0;
    const report = checkGame(shooter(), { onProgress: (progress) => ({ runs } = progress), until: () => runs === 5 });
    expect(report.runs).toBe(5);
  });

  it.each([
    ['no runs', shooter(), { runs: 0 }],
    ['no time', shooter(), { until: () => true }],
    ['a game that is over from the start', shooter({ outcome: () => 'lost' }), { runs: 5 }],
  ])('that play nothing do not pass: %s', (_, game, settings) => {
    expect(checkGame(game, settings).failure.property).toBe('something is played');
  });

  it.each([
    [{ allways: {} }, 'unknown setting "allways"'],
    [{ always: () => true }, 'always must be an object of functions'],
    [{ always: { x: true } }, '"x" must be a function'],
    [{ always: { determinism: () => true } }, 'is a built-in property'],
    [{ runs: 1.5 }, 'runs must be a whole number'],
    [{ options: { level: 1 } }, 'unknown option "level"'],
    [{ bots: ['ace'] }, 'unknown bot "ace"'],
    [{ replay: '{}' }, 'replay must come from'],
    [{ replay: { inputs: [] }, ticks: 3 }, 'ticks cannot go with it'],
  ])('are refused if they are wrong: %o', (settings, message) => {
    expect(() => checkGame(shooter(), settings)).toThrow(InputError);
    expect(() => checkGame(shooter(), settings)).toThrow(message);
  });
});

describe('a recording', () => {
  const WANDERING = '40 left\n5 fire\n33 right jump\n2 fire left\n70\n9 fire\n50 jump';

  it('is shrunk, and keeps its seed', () => {
    const game = shooter();
    const replay = run(createSimulation(game, { seed: 'mine' }), { inputs: WANDERING });
    const { failure } = checkGame(game, { always: fewShots, replay });
    expect(failure).toMatchObject({ foundAtTick: 151, tick: 5, replay: { seed: 'mine' } });
  });

  it('that began from a save is shrunk from that save', () => {
    const game = shooter();
    const simulation = createSimulation(game);
    run(simulation, { inputs: '1 fire\n19' });
    const { failure } = checkGame(game, { always: fewShots, replay: run(simulation, { inputs: WANDERING }) });
    expect(failure).toMatchObject({ tick: 23, replay: { start: { tick: 20 } } });
    expect(runReplay(game, failure.replay).world.state.shots).toBe(3);
  });

  it('passes once the bug is fixed, though its hashes no longer match', () => {
    const { replay } = checkGame(shooter(), { always: fewShots }).failure;
    const fixed = shooter({ systems: [(world) => world.state.shots < 2 && count(world)] });
    expect(checkGame(fixed, { always: fewShots, replay })).toMatchObject({ failure: undefined, runs: 1, ticks: 5 });
  });
});
