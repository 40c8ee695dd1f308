import fc from 'fast-check';
import { createSimulation, formatScript, InputError, run, runReplay } from 'tickproof';
import { pepita } from 'tickproof/games';
import { arbitraryInputs, arbitraryOptions, checkGame } from 'tickproof/testing';
import { describe, expect, it, vi } from 'vitest';
import { toy } from './gallery/exhibit.js';

describe('the search', () => {
  it("wins Pepita's phase 3 with no bot", () => {
    let hasWon = false;
    const wins = ({ state }) => {
      hasWon ||= state.wonAtTick > 0;
      return state.wonAtTick > 0;
    };
    let runs = 0;
    const report = checkGame(pepita, {
      options: { phase: 3, map: pepita.schema.options.map.default },
      bots: [],
      sometimes: { wins },
      onProgress: (progress) => ({ runs } = progress),
      until: () => hasWon || runs > 5000,
    });
    expect(report.failure).toBeUndefined();
  });

  /** Progress is in an entity that no default gauge follows, and any wrong key ends the game. */
  const tightrope = (parts) =>
    toy({
      components: { Walker: { steps: 'i32' } },
      setup: ({ spawn }) => [spawn({}), spawn({ Walker: {} }), spawn({ Walker: {} })],
      systems: [
        ({ Walker, input }) => {
          const [right, wrong] = (Walker.steps[3] * Walker.steps[3]) % 7 < 2 ? ['left', 'jump'] : ['jump', 'left'];
          if (input.pressed(wrong)) Walker.steps[3] = -1;
          else if (input.pressed(right)) Walker.steps[3] += 1;
        },
      ],
      outcome: ({ Walker }) => (Walker.steps[3] < 0 ? 'fell' : Walker.steps[3] === 60 ? 'across' : undefined),
      ...parts,
    });

  it('follows explore', () => {
    const guided = tightrope({ explore: ({ Walker }) => Walker.steps[3] });
    expect(checkGame(guided, { runs: 4000 }).outcomes.across).toBeGreaterThan(0);
  });

  it('keeps its own signals when explore says nothing useful', () => {
    const lock = toy({
      state: { opened: 0 },
      systems: [
        ({ state, input }) => {
          const [right, wrong] = state.opened % 3 ? ['left', 'jump'] : ['jump', 'left'];
          if (input.pressed(wrong)) state.opened = -1;
          else if (input.pressed(right)) state.opened += 1;
        },
      ],
      outcome: ({ state }) => (state.opened < 0 ? 'jammed' : state.opened === 40 ? 'open' : undefined),
      explore: () => 0,
    });
    expect(checkGame(lock, { runs: 4000 }).outcomes.open).toBeGreaterThan(0);
  });

  it("lets the game's bots play, unless told not to", () => {
    const acrobat = ({ Walker, tick }) =>
      tick % 2 ? [] : [(Walker.steps[3] * Walker.steps[3]) % 7 < 2 ? 'left' : 'jump'];
    const asked = vi.fn(acrobat);
    const game = tightrope({ bots: { acrobat: asked } });
    checkGame(game, { runs: 100, bots: [] });
    expect(asked).not.toHaveBeenCalled();
    expect(checkGame(game, { runs: 100 }).outcomes.across).toBeGreaterThan(0);
  });

  it('keeps its memory bounded when every tick is a new situation in a large world', () => {
    const game = toy({ capacity: 250_000, explore: ({ tick, input }) => `${tick} ${input.held('left')}` });
    const before = process.memoryUsage().arrayBuffers;
    let most = 0;
    const onProgress = () => (most = Math.max(most, process.memoryUsage().arrayBuffers - before));
    // Each snapshot takes 1 MB.
    expect(checkGame(game, { runs: 2, ticks: 600, onProgress }).situations).toBeGreaterThan(600);
    expect(most).toBeLessThan(400e6);
  });
});

describe('options', () => {
  const options = {
    size: { default: 5, min: 1, max: 40 },
    mode: { default: 'calm', values: ['calm', 'wild'] },
    wind: { default: 0, min: -1, max: 1, fractional: true },
    name: { default: 'Ana', examples: ['', 'Bo'] },
  };
  const data = ({ size }) => {
    if (size % 10 === 0) throw new Error('size must not be round');
  };
  const game = toy({ options, data });

  it('are drawn unless they are given', () => {
    const seen = { size: new Set(), mode: new Set(), name: new Set() };
    const note = (world) => Object.entries(seen).every(([name, values]) => values.add(world.options[name]));
    const report = checkGame(game, { always: { note }, options: { mode: 'wild' }, runs: 100, ticks: 2 });
    expect([...seen.mode]).toEqual(['wild']);
    expect([...seen.name].sort()).toEqual(['', 'Ana', 'Bo']);
    expect(report).toMatchObject({ failure: undefined, refusals: [expect.stringContaining('must not be round')] });
  });

  it('shrink toward their defaults', () => {
    const { failure } = checkGame(game, { always: { small: (world) => world.options.size < 23 } });
    expect(failure.replay.options).toEqual({ size: 23, mode: 'calm', wind: 0, name: 'Ana' });
  });

  it('that the caller gives and the game refuses are bad input', () => {
    expect(() => checkGame(game, { options: { size: 10 } })).toThrow(InputError);
  });

  it('that make data slip are a failure, unless the caller gave them', () => {
    const slipping = toy({ options, data: ({ name }) => name[0].toUpperCase() });
    const { failure } = checkGame(slipping);
    expect(failure).toMatchObject({
      property: 'no errors',
      system: 'data',
      replay: { options: { name: '', size: 5 } },
    });
    expect(() => checkGame(slipping, { options: { name: '' } })).toThrow(InputError);
  });

  it('that seat more players get input for each of them', () => {
    const party = toy({
      options: { guests: { default: 1, min: 1, max: 8 } },
      players: ({ guests }) => guests,
      state: { cheers: 0 },
      systems: [({ state, input, options }) => (state.cheers = Number(options.guests >= 6 && input.held('jump', 5)))],
    });
    const { replay } = checkGame(party, { always: { quiet: ({ state }) => state.cheers === 0 } }).failure;
    expect([replay.options.guests, formatScript(replay.inputs)]).toEqual([6, '1 6:jump\n']);
    expect(runReplay(party, replay).world.state.cheers).toBe(1);
  });

  it('are an arbitrary for plain fast-check, of those that the game accepts', () => {
    const drawn = fc.sample(arbitraryOptions(game, { mode: 'wild' }), { seed: 1, numRuns: 200 });
    expect(drawn.filter(({ size, mode }) => size % 10 === 0 || mode !== 'wild')).toEqual([]);
    expect(new Set(drawn.map(({ size }) => size)).size).toBeGreaterThan(20);
  });
});

describe('arbitraryInputs', () => {
  const counting = (system) => toy({ players: 2, state: { count: 0 }, systems: [system] });
  const shrunk = (game, limit) => {
    const staysUnder = (inputs) => {
      const simulation = createSimulation(game);
      run(simulation, { inputs });
      return simulation.world.state.count < limit;
    };
    return formatScript(fc.check(fc.property(arbitraryInputs(game), staysUnder), { seed: 1 }).counterexample[0]);
  };

  it('plays as many ticks as asked', () => {
    for (const inputs of fc.sample(
      arbitraryInputs(
        counting(() => {}),
        { ticks: 77 },
      ),
      { seed: 1 },
    )) {
      expect(inputs.reduce((sum, { ticks }) => sum + ticks, 0)).toBe(77);
    }
  });

  it('lets plain fast-check find and shrink a long hold', () => {
    const game = counting(({ state, input }) => (state.count = input.held('left', 1) ? state.count + 1 : 0));
    expect(shrunk(game, 200)).toBe('200 2:left\n');
  });

  it('lets plain fast-check find and shrink many taps', () => {
    const game = counting(({ state, input }) => (state.count += Number(input.pressed('fire'))));
    expect(shrunk(game, 20)).toBe(`${'1 fire\n1\n'.repeat(19)}1 fire\n`);
  });
});
