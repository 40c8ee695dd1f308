import { atan2, cos, exp, pow, sin } from 'tickproof/math';
import { checkGame } from 'tickproof/testing';
import { describe, expect, it, vi } from 'vitest';
import { toy } from './gallery/exhibit.js';

const QUICK = { runs: 5, ticks: 100 };

describe('the traps', () => {
  const owners = [Math, Date, performance, console, crypto, process.hrtime];
  const globals = () => [
    ...owners.map((owner) => Object.getOwnPropertyDescriptors(owner)),
    Object.getOwnPropertyDescriptor(globalThis, 'Date'),
    Object.getOwnPropertyDescriptor(process, 'hrtime'),
    Object.getOwnPropertyDescriptor(process, 'uptime'),
  ];
  const leave = () => {
    throw new Error('enough');
  };

  it('are all put back after a pass, a failure and an error', () => {
    const before = globals();
    expect(checkGame(toy({}), QUICK).failure).toBeUndefined();
    expect(checkGame(toy({ systems: [() => Math.random()] })).failure.property).toBe('determinism');
    expect(() => checkGame(toy({}), { onProgress: leave })).toThrow('enough');
    expect(globals()).toEqual(before);
  });

  it.each(['setup', 'outcome'])('catch a call in %s', (part) => {
    const { failure } = checkGame(toy({ [part]: () => void Math.exp(1) }));
    expect(failure).toMatchObject({ property: 'determinism', system: part, tick: 0 });
  });

  it('catch a function that data keeps for later', () => {
    const game = toy({ data: () => ({ wave: Math.sin }), systems: [({ data, tick }) => tick > 2 && data.wave(1)] });
    expect(checkGame(game).failure).toMatchObject({ property: 'determinism', system: 'systems[0]', tick: 3 });
  });

  it.each([
    ['Date()', () => Date()],
    ['process.hrtime', () => process.hrtime()],
    ['process.hrtime.bigint', () => process.hrtime.bigint()],
    ['crypto.randomUUID', () => crypto.randomUUID()],
    ['Math.hypot', () => Math.hypot(1, 2)],
  ])('catch %s', (name, system) => {
    expect(checkGame(toy({ systems: [system] })).failure.message).toContain(`called ${name},`);
  });

  it('leave exact math and tickproof/math alone', () => {
    const system = ({ state, tick }) => {
      state.x = Math.sqrt(tick) + Math.fround(sin(tick) + cos(tick) + atan2(tick, 3) + exp(1 / tick) + pow(tick, 0.3));
    };
    expect(checkGame(toy({ state: { x: 0 }, systems: [system] }), QUICK).failure).toBeUndefined();
  });

  it('let views, bots and properties use any math', () => {
    const game = toy({
      view: () => ({ width: Math.sin(1), height: 1, background: '#000', shapes: [], hud: [] }),
      bots: { aim: ({ tick }) => (Math.sin(tick) > 0 ? ['left'] : []) },
    });
    expect(checkGame(game, { ...QUICK, always: { near: () => Math.hypot(3, 4) < 6 } }).failure).toBeUndefined();
  });

  it('do not blame a system for the clock that its logging reads', () => {
    const log = vi.spyOn(console, 'log').mockImplementation(() => Date.now());
    const report = checkGame(toy({ systems: [() => console.log('here')] }), { runs: 1, ticks: 2 });
    log.mockRestore();
    expect(report.failure).toBeUndefined();
  });
});

describe('the audit', () => {
  const faultOf = (parts, settings = {}) => {
    const { failure } = checkGame(toy(parts), settings);
    expect(failure.property).toBe('determinism');
    return failure;
  };

  it('names the entity and field', () => {
    let calls = 0;
    const drift = ({ Spot }) => (Spot.y[2] = calls++);
    const setup = ({ spawn }) => [spawn({ Spot: {} }), spawn({ Spot: {} })];
    const failure = faultOf({ components: { Spot: { x: 'i32', y: 'i32' } }, setup, systems: [() => {}, drift] });
    expect(failure).toMatchObject({ system: 'drift', tick: 1, message: expect.stringContaining('entity 2 Spot.y') });
  });

  it('names the system that emits another event, not the one that reads it', () => {
    let isOdd = false;
    const ring = ({ emit }) => (isOdd = !isOdd) && emit('rang');
    const listen = ({ state, events }) => (state.rings += events.rang.length);
    expect(faultOf({ state: { rings: 0 }, events: { rang: {} }, systems: [ring, listen] }).system).toBe('ring');
  });

  it('names a system that throws in one playing only', () => {
    let calls = 0;
    const tire = () => {
      if (++calls === 300) throw new Error('tired');
    };
    expect(faultOf({ systems: [tire] })).toMatchObject({ system: 'tire', message: expect.stringContaining('tired') });
  });

  it('names an outcome that depends on a closure', () => {
    let calls = 0;
    expect(faultOf({ outcome: () => (++calls % 100 === 0 ? 'over' : undefined) }).system).toBe('outcome');
  });

  it('sees a view that passes a value to a system behind the world', () => {
    let wasDrawn = false;
    const view = () => (wasDrawn = true) && { width: 1, height: 1, background: '#000', shapes: [], hud: [] };
    const peek = ({ state }) => ([state.seen, wasDrawn] = [Number(wasDrawn), false]);
    expect(faultOf({ state: { seen: 0 }, view, systems: [peek] }).message).toContain('when the view');
  });

  it('catches a view that writes in one rare situation only', () => {
    const count = ({ state, input }) => (state.taps += Number(input.pressed('fire')));
    const view = ({ state }) => {
      if (state.taps === 37) state.taps = 0;
      return { width: 1, height: 1, background: '#000', shapes: [], hud: [] };
    };
    const failure = faultOf({ state: { taps: 0 }, view, systems: [count] }, { seed: 6 });
    expect(failure).toMatchObject({ system: 'view', tick: 73, message: expect.stringContaining('taps from 37 to 0') });
  });

  it('finds the writer of a large table in data, late in a run', () => {
    const dig = ({ data, tick }) => tick === 300 && data.rows[20].cells.set('x', 1);
    const data = () => ({ rows: Array.from({ length: 30 }, () => ({ cells: new Map([['x', 0]]) })) });
    const failure = faultOf({ data, systems: [() => {}, dig] });
    expect(failure).toMatchObject({ system: 'dig', tick: 300 });
    expect(failure.message).toContain('data.rows[20].cells.x from 0 to 1');
  });

  it('leaves data as it was: not frozen, and with its cycles', () => {
    const shared = { list: [1], self: {} };
    shared.self = shared;
    expect(checkGame(toy({ data: () => shared }), QUICK).failure).toBeUndefined();
    expect(Object.isFrozen(shared) || Object.isFrozen(shared.list)).toBe(false);
  });

  it('catches a bot with a memory, or one that rolls its own dice', () => {
    let turns = 0;
    const counter = () => (turns++ % 2 ? ['left'] : []);
    const gambler = () => (Math.random() < 2 ? ['left'] : []);
    expect(faultOf({ bots: { counter } }).message).toMatch(/^bot counter gave two different answers/);
    expect(faultOf({ bots: { gambler } }).message).toMatch(/^bot gambler called Math.random/);
  });

  it('catches state that no save can hold', () => {
    const failure = faultOf({ state: { isOn: 0 }, systems: [({ state }) => (state.isOn = true)] });
    expect(failure.message).toContain('state.isOn is true, not a number');
  });

  it('reports the cause, and not a property that fails because of it', () => {
    let total = 0;
    const tally = ({ state, tick }) => tick > 300 && (state.total = ++total);
    const always = { 'total keeps pace': ({ state, tick }) => state.total <= tick };
    expect(faultOf({ state: { total: 0 }, systems: [tally] }, { always }).system).toBe('tally');
  });

  it('takes NaN, infinities and -0 for values like any other', () => {
    const system = ({ state, tick }) => (state.x = [Number.NaN, -0, Infinity, -Infinity, 1e300][tick % 5]);
    expect(checkGame(toy({ state: { x: 0 }, systems: [system] }), QUICK).failure).toBeUndefined();
  });
});
