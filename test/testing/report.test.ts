import fc from 'fast-check';
import { gridOf, listOf } from 'tickproof';
import { checkGame, formatReport } from 'tickproof/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { toy } from './gallery/exhibit.js';

const QUICK = { runs: 3, ticks: 30 };
const lineOfCaller = () => Number(/:(\d+):\d+\)?$/.exec(new Error().stack.split('\n')[2])[1]);

describe('a failure', () => {
  it('names the system after which the property stayed false, its last write, and the values read', () => {
    let line = 0;
    const spend = ({ state, tick }) => {
      if (tick === 3) [state.gold, line] = [-5, lineOfCaller()];
      state.other += 1;
    };
    const borrow = ({ state }) => (state.gold -= 9);
    const repay = ({ state }) => (state.gold += 9);
    const game = toy({ state: { gold: 1, other: 0 }, systems: [borrow, repay, spend, borrow, repay] });
    const { failure } = checkGame(game, { always: { solvent: ({ state }) => state.gold >= 0 } });
    expect(failure).toMatchObject({ system: 'spend', source: { file: 'test/testing/report.test.ts', line } });
    expect(failure.values).toEqual([{ place: 'state.gold', before: '1', after: '-5' }]);
    expect(failure.trace.map(({ system }) => system)).toEqual(['borrow', 'repay', 'spend', 'borrow #2', 'repay #2']);
  });

  it('shows what went away and came back within one system', () => {
    const cycle = ({ state, add, remove, Hand }) => {
      remove(1, Hand);
      state.pile.push(1);
      state.tiles.set(0, 0, 4);
      add(state.pile.pop(), { Hand: {} });
      state.tiles.set(0, 0, 0);
    };
    const setup = ({ spawn, state }) => [spawn({ Hand: {} }), state.tiles.resize(1, 1)];
    const state = { pile: listOf('entity'), tiles: gridOf('u8') };
    const game = toy({ components: { Hand: {} }, state, setup, systems: [cycle] });
    expect(checkGame(game, { steps: { never: () => false } }).failure.trace[0].changes).toEqual([
      'entity 1 Hand: present -> absent -> present',
      'state.pile: [] -> [1] -> []',
      'state.tiles(0, 0): 0 -> 4 -> 0',
    ]);
  });

  it('is never cut short of the guilty change', () => {
    const setup = ({ spawn }) => Array.from({ length: 60 }, () => spawn({ Dot: {} }));
    const drift = ({ Dot, query }) => query(Dot).map((dot) => (Dot.x[dot] += dot));
    const game = toy({ components: { Dot: { x: 'i32' } }, setup, systems: [drift] });
    const always = { near: ({ Dot, query }) => query(Dot).every((dot) => Dot.x[dot] < 60) };
    expect(formatReport(checkGame(game, { always }))).toMatch(/ {4}entity 60 Dot\.x: 0 -> 60\n +and \d\d more/);
  });

  it.each([
    [{ default: 0, min: 0, max: 1, fractional: true }, 0.1],
    [{ default: 0, min: 0, max: 1000, fractional: true }, 123.45],
    [{ default: 0, min: 0, max: 1e19 }, 1e17],
    [{ default: 0, min: -1e19, max: 1e19, fractional: true }, 0.5],
  ])('under the option %j shrinks to its edge, %d', (size, edge) => {
    const { failure } = checkGame(toy({ options: { size } }), {
      always: { small: ({ options }) => options.size < edge },
    });
    expect(failure.options.size).toBe(edge);
  });
});

describe('a warning', () => {
  const warningsOf = (parts, settings = QUICK) =>
    checkGame(toy(parts), settings).warnings.map(({ kind, message }) => `${kind}: ${message}`);

  it('tells of a NaN that is stored or drawn, but not of Infinity', () => {
    const divide = ({ state, tick }) => ([state.least, state.mean] = [Infinity, tick < 4 ? 0 : 0 / 0]);
    const dot = (x) => ({ kind: 'ellipse', x, y: 0, width: 1, height: 1, color: '#fff' });
    const view = ({ state }) => ({ width: 1, height: 1, background: '#000', hud: [], shapes: [dot(state.mean)] });
    expect(warningsOf({ state: { least: 0, mean: 0 }, systems: [divide], view }).sort()).toEqual([
      'not a number: at tick 4, divide stored NaN in state.mean',
      'not a number: at tick 4, view drew NaN as shapes[0].x',
    ]);
  });

  it('tells of an event that is read only before it is emitted', () => {
    const kick = ({ emit }) => emit('scored');
    const count = ({ events }) => events.scored.length;
    const ordered = (...systems) => warningsOf({ events: { scored: {} }, systems });
    expect(ordered(count, kick)).toEqual([
      expect.stringMatching(/^event order: count reads events.scored before kick emits it, as at tick 1/),
    ]);
    expect([ordered(kick, count), ordered(count, kick, count)]).toEqual([[], []]);
  });

  it.each([
    [
      ({ state }) => state.pile.push(256),
      /^overflow: at tick 1, systems\[0\] stored 256 in state.pile, which wraps to 0/,
    ],
    [({ state }) => state.heat.fill(0 / 0), /^not a number: at tick 1, systems\[0\] stored NaN in state.heat/],
    [({ state }) => state.pile.push(2.5) && state.heat.fill(0.1), /^$/],
  ])('tells of an odd item of a list or grid: %s', (system, warning) => {
    const state = { pile: listOf('u8'), heat: gridOf('f32') };
    const setup = (world) => world.state.heat.resize(1, 1);
    expect(warningsOf({ state, setup, systems: [system, () => {}] }).join()).toMatch(warning);
  });

  it('tells of a value that wraps as it is spawned', () => {
    const spawning = (hp) =>
      warningsOf({ components: { Boss: { hp: 'u8' } }, setup: ({ spawn }) => spawn({ Boss: { hp } }) });
    expect(spawning(300)).toEqual([
      expect.stringMatching(/^overflow: at tick 0, setup stored 300 in Boss.hp, which wraps to 44/),
    ]);
    expect(spawning(255.5)).toEqual([]);
  });

  it('tells of a search that ended after few ticks', () => {
    let questions = 0;
    expect(warningsOf({}, { until: () => ++questions > 1 })).toEqual([
      expect.stringMatching(/^little played: .* only \d+ ticks in 1 run/),
    ]);
  });
});

it('starts are swept only where setup draws, and alone under ticks: 0', () => {
  const drawing = toy({ setup: ({ random }) => random.float() });
  expect(checkGame(drawing, { ticks: 0, runs: 20 })).toMatchObject({
    failure: undefined,
    ticks: 0,
    runs: 20,
    warnings: [],
  });
  expect(checkGame(drawing, { ticks: 5, runs: 50 }).seeds).toBeGreaterThan(150);
  expect(checkGame(toy({}), { ticks: 5, runs: 50 }).seeds).toBeLessThanOrEqual(50);
});

it("fast-check's global settings do not change a report", () => {
  const game = toy({ state: { x: 0 }, systems: [({ state, input }) => (state.x += Number(input.held('fire')))] });
  const plain = checkGame(game, { runs: 10, ticks: 300 });
  const configured = { randomType: 'mersenne', unbiased: true, examples: [7] };
  fc.configureGlobal(configured);
  onTestFinished(fc.resetConfigureGlobal);
  expect(checkGame(game, { runs: 10, ticks: 300 })).toEqual(plain);
  expect(fc.readConfigureGlobal()).toEqual(configured);
});
