import fc from 'fast-check';
import { createSimulation, defineGame, defineSchema, gridOf, listOf, run, runReplay, verifyReplay } from 'tickproof';
import { games } from 'tickproof/games';
import { checkGame, formatReport, solveGame } from 'tickproof/testing';
import { describe, expect, test } from 'vitest';
import deckBuilder from '../../docs/examples/deck-builder.js';
import sokoban from '../../docs/examples/sokoban.js';
import pepitaPuzzle from '../../docs/examples/solve-pepita.js';
import poobertPuzzle from '../../docs/examples/solve-poobert.js';
import { gameOf, PERIOD, searchPlainly, WON } from './plain-search.js';

const lengthOf = (replay) => replay?.inputs.reduce((total, { ticks }) => total + ticks, 0);

/** A walk along 0 to 9, which is won at 9. */
const line = (parts = {}, schema = {}) =>
  defineGame({
    name: 'line',
    schema: defineSchema({ actions: ['left', 'right'], state: { x: 0 }, events: { bumped: {} }, ...schema }),
    ticksPerSecond: 1,
    setup: () => {},
    systems: [
      function walk({ state, input, emit }) {
        if (input.held('right')) state.x++;
        else if (input.held('left') && state.x > 0) state.x--;
        else if (input.held('left')) emit('bumped');
      },
    ],
    outcome: ({ state }) => (state.x === 9 ? 'won' : undefined),
    ...parts,
  });
const lineWith = (system) => line({ systems: [...line().systems, system] });

describe('on random small games, the solver agrees with a plain search', () => {
  const tables = fc
    .tuple(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 4, max: 14 }))
    .chain(([players, places]) => {
      const place = fc.nat(places - 1);
      const rarity = 4 * places * players;
      const fork = fc.nat(rarity).map((draw) => (['tick', 'press'] as const)[rarity - draw]);
      const exactly = (item, length) => fc.array(item, { minLength: length, maxLength: length });
      const rules = exactly(exactly(fc.record({ to: place, other: place, fork }), 1 << players), places);
      return fc.record({ players: fc.constant(players), rules });
    });
  const samples = fc.sample(fc.noBias(tables), { seed: 16, numRuns: 200 }).map((table) => ({
    table,
    plain: searchPlainly(table),
  }));

  test('the games have every mix of reads, and some cannot be won', () => {
    const kinds = samples.map(({ plain: { reads } }) => `${reads.tick} ${reads.input}`);
    for (const kind of ['false false', 'true false', 'false true', 'true true'])
      expect(kinds.filter((one) => one === kind).length).toBeGreaterThan(5);
    expect(samples.filter(({ plain }) => plain.ticksTo(WON) === undefined).length).toBeGreaterThan(10);
  });

  test('in its counts of states and of stuck ones, and in its shortest ways', () => {
    for (const { table, plain } of samples) {
      const game = gameOf(table);
      const { complete, states, stuck, replay, reads } = solveGame(game, { all: true, hints: { period: PERIOD } });
      expect([complete, states, stuck.states]).toEqual([true, plain.states, plain.stuck]);
      expect([lengthOf(replay), lengthOf(stuck.replay)]).toEqual([plain.ticksTo(WON), plain.ticksToStuck]);
      expect({ tick: reads.tick === 'follow', input: reads.input === 'follow' }).toEqual(plain.reads);
      if (replay) expect(runReplay(game, replay).outcome).toBe('won');
    }
  });

  test('with no hints, where a clock without end lets it prove nothing impossible', () => {
    for (const { table, plain } of samples) {
      const forbidden = 3;
      const [toWin, toFail] = [plain.ticksTo(WON), plain.ticksTo(forbidden)];
      const { verdict, replay } = solveGame(gameOf(table), { maxStates: 1500 });
      expect(lengthOf(replay)).toBe(toWin);
      if (toWin === undefined && !plain.reads.tick) expect(verdict).toBe('impossible');
      const { failure } = solveGame(gameOf({ ...table, forbidden }), { all: true, maxStates: 1500 });
      expect(failure?.tick).toBe(toFail);
    }
  });

  test('under an estimate that is never too high, however uneven', () => {
    for (const { table, plain } of samples.filter(({ plain: { reads } }) => !reads.tick && !reads.input)) {
      const distances = table.rules.map((_, place) => (place === WON ? 0 : Infinity));
      for (const _ of distances) {
        for (const [place, rules] of table.rules.entries())
          if (place === 0 || place > 2) distances[place] = Math.min(...rules.map(({ to }) => distances[to] + 1));
      }
      const estimate = ({ state }) => (state.place % 2 === 0 ? distances[state.place] : 0);
      const { replay, verdict } = solveGame(gameOf(table), { hints: { estimate } });
      expect([lengthOf(replay), verdict]).toEqual([plain.ticksTo(WON), replay ? 'reached' : 'impossible']);
    }
  });
});

describe('a state', () => {
  test('is the world, without the tick and the input', () => {
    expect(solveGame(line(), { all: true })).toMatchObject({
      verdict: 'reached',
      isShortest: true,
      complete: true,
      states: 10,
      depth: 9,
      stuck: { states: 0, replay: undefined },
      outcomes: { won: 1 },
      assumptions: [],
      replay: { inputs: [{ ticks: 9, actions: [['right']] }] },
      collisionChance: 45 / 2 ** 64,
    });
  });

  test('has the tick if a property or the goal reads it', () => {
    const properties = { always: { early: (world) => world.state.x > 0 || world.tick < 20 } };
    const { failure, reads } = solveGame(line({ properties }), { all: true });
    expect([failure.tick, reads.tick]).toEqual([20, 'property "early"']);
    expect(lengthOf(solveGame(line(), { goal: ({ tick }) => tick === 30 }).replay)).toBe(30);
  });

  test('has the last input if moves or a steps reads it', () => {
    const moves = ({ input }) => (input.held('right') ? [[]] : [['right']]);
    expect(lengthOf(solveGame(line({ moves })).replay)).toBe(17);
    const steps = { calm: (before, after) => !(before.input.held('left') && after.input.held('left')) };
    expect(solveGame(line({ properties: { steps } })).failure).toMatchObject({ property: 'calm', tick: 2 });
  });

  test('has the generator, even under a key', () => {
    const draws = createSimulation(
      line({ systems: [({ state, random }) => void (state.x = random.chance(0.02) ? 9 : 0)] }),
    );
    run(draws);
    expect(draws.tick).toBeGreaterThan(2);
    for (const hints of [false, { key: ({ state }) => [state.x] }])
      expect(lengthOf(solveGame(draws.game, { hints }).replay)).toBe(draws.tick);
  });

  test('does not hide an event that leaves the world as it was', () => {
    const hasBumped = ({ events }) => events.bumped.length > 0;
    const properties = { always: { smooth: (world) => !hasBumped(world) } };
    expect(solveGame(line({ properties })).failure.tick).toBe(1);
    expect(lengthOf(solveGame(line(), { goal: hasBumped }).replay)).toBe(1);
    const outcome = (world) => (hasBumped(world) ? 'won' : undefined);
    expect(lengthOf(solveGame(line({ outcome })).replay)).toBe(1);
  });

  test('keeps its lists, grids and texts apart from its siblings', () => {
    const schema = { state: { word: '', letters: listOf('text'), cells: gridOf('u8') } };
    const write = ({ state, input }) => {
      const letter = input.held('left') ? 'l' : input.held('right') ? 'r' : undefined;
      if (letter === undefined) return;
      state.cells.set(state.word.length, 0, letter.charCodeAt(0));
      state.word += letter;
      state.letters.push(letter);
    };
    const agree = ({ state: { word, letters, cells } }) =>
      letters.join('') === word && [0, 1, 2, 3, 4, 5].every((x) => cells.get(x, 0) === (word.charCodeAt(x) || 0));
    const parts = {
      setup: ({ state }) => state.cells.resize(6, 1),
      systems: [write],
      outcome: ({ state: { word } }) => (word.length < 6 ? undefined : word === 'lrrllr' ? 'won' : 'lost'),
      properties: { always: { agree } },
    };
    const { states, stuck, failure } = solveGame(line(parts, schema), { all: true });
    expect([failure, states, stuck.states]).toEqual([undefined, 127, 120]);
  });

  test.each([games.pepita, games.poobert, games.underwater, deckBuilder])(
    'of $name is kept whole while it waits',
    (game) => {
      // One line of play makes the search deep, so that entities come and go.
      const script = run(createSimulation(game), { bots: ['random'], ticks: 400 });
      const inputs = script.inputs.flatMap(({ ticks, actions }) => Array(ticks).fill(actions));
      const moves = ({ tick }, player) => [inputs[tick][player] ?? []];
      const { failure, replay } = solveGame({ ...game, moves }, { goal: ({ tick }) => tick === inputs.length });
      expect([failure, replay]).toEqual([undefined, script]);
    },
  );
});

describe('an answer', () => {
  const endless = line({ outcome: undefined });

  test('says impossible only after every state', () => {
    expect(solveGame(line(), { goal: 'lost' })).toMatchObject({ verdict: 'impossible', complete: true, states: 10 });
    expect(solveGame(line(), { goal: 'lost', maxStates: 10 }).verdict).toBe('impossible');
    const cut = { verdict: 'gave up', limit: 'states', complete: false, states: 9, depth: 8, replay: undefined };
    expect(solveGame(line(), { goal: 'lost', maxStates: 9 })).toMatchObject(cut);
  });

  test('keeps its way to the goal if it gives up later, and says nothing of being stuck', () => {
    const solution = solveGame(endless, { goal: ({ state }) => state.x === 3, all: true, maxStates: 50 });
    expect(solution).toMatchObject({ verdict: 'reached', limit: 'states', complete: false, stuck: undefined });
  });

  test('comes at a limit of memory or when asked, with progress on the way', () => {
    const seen = [];
    const { limit, states } = solveGame(endless, { maxMegabytes: 1, onProgress: (progress) => seen.push(progress) });
    expect([limit, states > 5000]).toEqual(['memory', true]);
    expect(Math.max(...seen.map(({ megabytes }) => megabytes))).toBeLessThanOrEqual(1);
    expect(solveGame(endless, { until: () => true })).toMatchObject({ verdict: 'gave up', limit: 'stopped' });
  });

  test('takes no ticks if the goal holds from the start, or no state can reach it', () => {
    expect(solveGame(line(), { goal: () => true }).replay.inputs).toEqual([]);
    expect(solveGame(line(), { goal: 'lost', all: true }).stuck).toMatchObject({ states: 10, replay: { inputs: [] } });
  });

  test('does not call a way shortest once the estimate is seen to be too high', () => {
    const solve = (scale) => solveGame(line(), { hints: { estimate: ({ state }) => scale * (9 - state.x) } });
    expect([solve(1).isShortest, solve(2).isShortest]).toEqual([true, false]);
  });

  test('is not complete if the estimate ruled states out', () => {
    const solution = solveGame(line(), { hints: { estimate: () => Infinity } });
    const assumptions = ['the estimate is never too high'];
    expect(solution).toMatchObject({ verdict: 'impossible', complete: false, assumptions });
  });

  test('uses no estimate that is for another goal', () => {
    const solution = solveGame(line(), { hints: { estimate: { lost: () => Infinity } } });
    expect(solution).toMatchObject({ verdict: 'reached', assumptions: [] });
  });

  test('is a failure, with its system and replay, if the game throws or uses chance', () => {
    const trip = ({ state }) => {
      if (state.x === 4) throw new Error('ouch');
    };
    const { verdict, failure } = solveGame(lineWith(trip));
    expect([verdict, failure.property, failure.system, failure.tick]).toEqual(['failed', 'no errors', 'trip', 4]);
    expect(failure.replay.error).toContain('ouch');
    const gamble = ({ state }) => void (state.x === 2 && Math.random());
    expect(solveGame(lineWith(gamble)).failure).toMatchObject({ property: 'determinism', system: 'gamble', tick: 2 });
  });

  test('is no way and no proof if a value outside the world misled the search', () => {
    let calls = 0;
    const cheat = ({ state }) => void (++calls === 7 && (state.x = 9));
    const solution = solveGame(lineWith(cheat));
    expect(solution).toMatchObject({ verdict: 'failed', replay: undefined, failure: { property: 'determinism' } });
  });

  test.each([
    [{ goal: () => 1 }, 'the goal threw: it must return true or false, not 1'],
    [{ hints: { key: () => 'text' } }, 'the key threw: it must return a list, not "text"'],
    [{ hints: { key: () => [[1]] } }, 'its items must be numbers, texts or booleans, not a list'],
    [{ hints: { estimate: () => NaN } }, 'the estimate threw: it must return a number of ticks, not NaN'],
  ])('names a goal or hint that answers wrongly: %#', (settings, message) => {
    expect(solveGame(line(), settings).failure.message).toContain(message);
  });

  test('names a moves that lists an unknown action', () => {
    const { failure } = solveGame(line({ moves: ({ state }) => [[state.x < 2 ? 'right' : 'jump']] }));
    expect(failure).toMatchObject({
      system: 'moves',
      tick: 2,
      message: expect.stringContaining('unknown action "jump"'),
    });
  });

  test.each([
    [{ maxState: 5 }, 'unknown setting "maxState"'],
    [{ maxStates: 0 }, 'maxStates must be a whole number from 1, not 0'],
    [{ goal: 3 }, 'goal must be an outcome or a function, not 3'],
    [{ hints: true }, 'it has no hints'],
    [{ hints: { period: 0 } }, 'hints.period must be a whole number from 1'],
    [{ options: { level: 1 } }, 'unknown option "level"'],
  ])('is refused for %j', (settings, message) => {
    expect(() => solveGame(line(), settings)).toThrow(message);
  });
});

test('every value of an axis is tried for every player, up to 256 inputs', () => {
  const dial = (max) =>
    line(
      {
        players: 2,
        systems: [({ state, input }) => void (state.x = 100 * input.axis('turn', 0) + input.axis('turn', 1))],
      },
      { actions: [], axes: { turn: { min: -3, max } } },
    );
  expect(solveGame(dial(12), { all: true }).states).toBe(256);
  expect(() => solveGame(dial(13))).toThrow('over 256 inputs a tick; give it moves');
});

test('inputs that differ only in what a tick did not ask about are tried once', () => {
  let ticks = 0;
  const game = line({ systems: [({ input }) => void (++ticks && (input.held('right') || input.held('left')))] });
  expect([solveGame(game).states, ticks]).toEqual([1, 3]);
});

test('an action and an axis of one name are told apart', () => {
  const systems = [({ state, input }) => void (state.x = input.held('go') ? input.axis('go') : -1)];
  const game = line({ systems }, { actions: ['go'], axes: { go: { min: 2, max: 6 } } });
  expect(solveGame(game, { all: true }).states).toBe(2 + 5);
});

describe('our own games', () => {
  test('a box in a corridor has the states that can be counted by hand', () => {
    // The box is on cell 2, 3 or 4, with the keeper on any cell before it; on 4 he has only just arrived.
    const options = { levels: '#-@$-.#' };
    expect(solveGame(sokoban, { options, all: true })).toMatchObject({ states: 2 + 3 + 1, stuck: { states: 0 } });
  });

  test.each([1, 2, 3])("Sokoban's hints find as short a way through level %i, in fewer states", (level) => {
    const [plain, hinted] = [false, true].map((hints) => solveGame(sokoban, { options: { level }, hints }));
    expect([lengthOf(hinted.replay), hinted.isShortest]).toEqual([lengthOf(plain.replay), true]);
    expect(hinted.states).toBeLessThan(plain.states);
    expect(hinted.assumptions).toHaveLength(3);
  });

  test('Pepita flies the 15 cells of the meadow in 15 ticks, and the built-in game agrees', () => {
    const { replay, isShortest } = solveGame(pepitaPuzzle, { options: { phase: 3 }, hints: true });
    const { simulation, divergence } = verifyReplay(games.pepita, replay);
    expect([isShortest, divergence, simulation.outcome]).toEqual([true, undefined, 'won']);
    expect(simulation.world.state.wonAtTick).toBe(15);
  });

  test("Poo*Bert's first board can be cleared without enemies", () => {
    const { replay } = solveGame(poobertPuzzle, { options: { spawns: false }, hints: true, goal: 'cleared' });
    expect(runReplay(games.poobert, replay).world.state.level).toBe(2);
  });
});

describe("a check's exhaustive pass", () => {
  const brief = { runs: 60, ticks: 100 };

  test('proves the properties of a small game, for one seed and one set of options', () => {
    const report = checkGame(sokoban, { ...brief, seed: 5, options: { level: 1, levels: '#-@$-.#' } });
    expect(report.proof).toEqual({ seed: 5, options: { levels: '#-@$-.#' }, states: 6, isOfLegalMoves: true });
    expect(formatReport(report)).toMatch(/Proved for seed 5 and levels="#-@\$-\.#".*\n.*moves lists, in all 6 states/);
  });

  test('proves nothing if states are left over, or the last tick cuts it short', () => {
    expect(checkGame(line({ outcome: undefined }), brief).proof).toBeUndefined();
    expect(checkGame(line(), { runs: 60, ticks: 8 }).proof).toBeUndefined();
    expect(checkGame(line(), { runs: 60, ticks: 9 }).proof.states).toBe(10);
  });

  test('refutes that a level is never solved, where the search alone does not', () => {
    const game = { ...sokoban, hints: undefined, moves: undefined };
    const always = { 'never solved': ({ outcome }) => !outcome };
    const { failure } = checkGame(game, { runs: 200, ticks: 100, options: { level: 2 }, always });
    const { depth } = solveGame(sokoban, { options: { level: 2 } });
    expect(failure).toMatchObject({ property: 'never solved', tick: depth, foundAtTick: depth });
  });

  test('follows hints to a sometimes that is too far without them, as one more run, and proves nothing by them', () => {
    const report = checkGame(sokoban, { runs: 200, ticks: 100, options: { level: 3 } });
    expect(report).toMatchObject({ runs: 201, sometimes: { 'the level is solved': 1 }, proof: undefined });
  });
});
