import fc from 'fast-check';
import {
  attach,
  createBotController,
  createKeyController,
  createLoop,
  createSimulation,
  createTimeline,
  keysOf,
  parseScript,
  run,
  sceneOf,
  verifyReplay,
} from 'tickproof';
import { checkGame } from 'tickproof/testing';
import { describe, expect, test } from 'vitest';
import orchard from '../../docs/examples/orchard.js';
import { hashesOf, holds, swarm } from '../support/swarm.js';

function rig(settings = {}, game = swarm) {
  const simulation = createSimulation(game);
  const drawn = [];
  attach(simulation, { draw: (_scene, world) => drawn.push(world.tick), close() {} });
  const frames = new Set();
  const clock = { everyFrame: (frame) => frames.add(frame) && (() => frames.delete(frame)) };
  const loop = createLoop(simulation, { clock, ...(typeof settings === 'function' ? settings(simulation) : settings) });
  const frameAt = (...times) => {
    for (const time of times) for (const frame of frames) frame(time);
  };
  return { simulation, drawn, loop, frameAt };
}
const framesOf = (rate, seconds) =>
  Array.from({ length: rate * seconds + 1 }, (_, frame) => 5000 + (frame * 1000) / rate);
const breakAt = (at) => ({ ...swarm, systems: [...swarm.systems, ({ tick }) => tick === at && JSON.parse('{')] });

describe('the loop', () => {
  test.each([30, 60, 144])('plays the same ticks at %i frames a second', (rate) => {
    const { simulation, frameAt } = rig((own) => ({ controllers: [createBotController(own, ['keen'])] }));
    frameAt(...framesOf(rate, 10));
    const headless = createSimulation(swarm);
    run(headless, { bots: ['keen'], ticks: 600 });
    expect([simulation.tick, simulation.hash()]).toEqual([600, headless.hash()]);
  });

  test('draws once in a frame of many ticks, and not in a frame of none', () => {
    const { drawn, frameAt } = rig();
    frameAt(0, 100, 101, 150);
    expect(drawn).toEqual([0, 6, 9]);
  });

  test('makes up for at most a quarter of a second after a stall', () => {
    const { simulation, frameAt } = rig();
    frameAt(0, 3_600_000, 3_600_001);
    expect(simulation.tick).toBe(15);
  });

  test('pauses without debt, steps singly, changes speed and stops', () => {
    const { drawn, loop, frameAt } = rig();
    loop.step();
    frameAt(0, 200);
    loop.paused = false;
    loop.speed = 2;
    frameAt(300);
    loop.stop();
    frameAt(400);
    expect(drawn).toEqual([0, 1, 13]);
  });

  test('pauses on an error and reports it once', () => {
    const errors = [];
    const { loop, frameAt } = rig({ onError: (error) => errors.push(error.tick) }, breakAt(4));
    frameAt(0, 100, 200);
    expect([errors, loop.paused]).toEqual([[4], true]);
  });

  test('with a timeline and no controllers, waits at the end of the recording', () => {
    const { simulation, frameAt } = rig((own) => ({ timeline: createTimeline(own, parseScript('8 grow')) }));
    frameAt(0, 200);
    expect(simulation.tick).toBe(8);
  });

  test.each([30, 60, 144])('neither loses nor doubles a tap at %i frames a second', (rate) => {
    holds(
      fc.property(
        fc.array(fc.nat(rate - 1), { maxLength: 12, size: 'max' }),
        fc.constantFrom('tap', 'hold'),
        (taps, mode) => {
          const keys = createKeyController([{ action: 'turn', keys: ['t'], mode }]);
          const { simulation, frameAt } = rig({ controllers: [keys] });
          let presses = 0;
          simulation.subscribe(({ input }) => (presses += Number(input.pressed('turn'))));
          for (const [frame, time] of framesOf(rate, 2).entries()) {
            for (const _ of taps.filter((tap) => tap === frame)) keys.press('t') && keys.release('t');
            frameAt(time);
          }
          expect(presses).toBe(taps.length);
        },
      ),
      15,
    );
  });
});

describe('attach', () => {
  test('redraws after a restore, and detaching closes the renderer once', () => {
    const simulation = createSimulation(swarm);
    const calls = [];
    const detach = attach(simulation, {
      draw: (_scene, { tick }) => calls.push(tick),
      close: () => calls.push('close'),
    });
    const snapshot = simulation.snapshot();
    simulation.step();
    simulation.restore(snapshot);
    detach();
    detach();
    simulation.step();
    expect(calls).toEqual([0, 1, 0, 'close']);
  });

  const box = { x: 0, y: 0, width: 1, height: 1 };
  test.each([
    ['background must be a colour as #rgb or #rrggbb, not "black"', { background: 'black' }],
    ['hud must be a list of texts', { hud: undefined }],
    ['width must be a number above 0', { width: 0 }],
    ['shapes[0].kind must be one of', { shapes: [{ kind: 'rect' }] }],
    ['shapes[0].color must be a colour', { shapes: [{ kind: 'ellipse', ...box, color: 'red' }] }],
    ['shapes[0].size must be a number', { shapes: [{ kind: 'label', ...box, text: '', color: '#fff' }] }],
    [
      'shapes[0].sprite.palette["x"] must be a colour',
      { shapes: [{ kind: 'sprite', ...box, sprite: { rows: ['x'], palette: { x: '#12' } } }] },
    ],
  ])('a bad scene is refused, by a check too: %s', (message, change) => {
    const game = {
      ...orchard,
      view: () => ({ width: 1, height: 1, background: '#000', shapes: [], hud: [], ...change }),
    };
    expect(() => sceneOf(createSimulation(game))).toThrow(message);
    expect(checkGame(game, { runs: 1 }).failure).toMatchObject({
      property: 'no errors',
      system: 'view',
      message: expect.stringContaining(message),
    });
  });

  test('a game without a view shows a mark for every Position, and its state', () => {
    const simulation = createSimulation(orchard);
    run(simulation, { ticks: 20 });
    const { shapes, hud, width, height } = sceneOf(simulation);
    expect(shapes).toMatchObject([
      { x: 8, y: 15, glyph: 'B' },
      { y: 0, glyph: 'A' },
    ]);
    expect([hud, width, height]).toEqual([['tick 20  score 0  misses 0'], 16, 16]);
  });
});

describe('keys', () => {
  const bindings = [
    { action: 'left', keys: ['left', 'a'], mode: 'hold', stop: ['down'] },
    { action: 'right', keys: ['right'], mode: 'hold', stop: ['down'] },
    { action: 'fire', keys: ['space'], mode: 'hold', withoutRelease: 'toggle' },
    { action: 'fire', keys: ['f'], mode: 'hold', withoutRelease: 'tap' },
    { action: 'jump', keys: ['up'], mode: 'tap' },
    { action: 'eat', keys: ['c'], mode: 'tap' },
    { action: 'jump', keys: ['w'], mode: 'tap', player: 1 },
  ];
  /** `+k` presses, `-k` releases, `k` types, `!` clears, and `.` is a tick. */
  const ticksOf = (events) => {
    const keys = createKeyController(bindings);
    return events.split(' ').flatMap((event) => {
      if (event === '.')
        return keys
          .read()
          .flatMap((held, player) => held.map((action) => (player ? `2:${action}` : action)))
          .join('+');
      if (event === '!') keys.clear();
      else if (event[0] === '+') keys.press(event.slice(1));
      else if (event[0] === '-') keys.release(event.slice(1));
      else keys.type(event);
      return [];
    });
  };

  test.each([
    ['a hold lasts while its key is down, and repeats add nothing', '+left . +left . -left .', ['left', 'left', '']],
    ['a tap lasts one tick however long its key is down', '+up . +up . .', ['jump', '', '']],
    ['a second key for a held action does not interrupt it', '+left . +a . -left . -a .', ['left', 'left', 'left', '']],
    [
      'a second binding of a held action delays no other key',
      '+space . +f -f +left . -space .',
      ['fire', 'left+fire', 'left'],
    ],
    ['nor does it while the action is toggled on', 'space . f left . space .', ['fire', 'left+fire', 'left']],
    ['two taps between ticks are two presses', 'up up . . . .', ['jump', '', 'jump', '']],
    ['different taps keep their order', 'c up . .', ['eat', 'jump']],
    ['holds pressed together act together', '+left +space . .', ['left+fire', 'left+fire']],
    ['two players tap in the same tick', 'up w .', ['jump+2:jump']],
    [
      'a latch lasts through other keys until its opposite',
      'left . up . left . right .',
      ['left', 'left+jump', 'left', 'right'],
    ],
    ['a stop key or backspace ends a latch', 'left . down . right . backspace .', ['left', '', 'right', '']],
    ['a toggle lasts until it is typed again', 'space . left . space .', ['fire', 'left+fire', 'left']],
    ['losing focus lets go of everything', '+left space . up ! .', ['left+fire', '']],
  ])('%s', (_, events, expected) => {
    expect(ticksOf(events)).toEqual(expected);
  });

  test('a game without keys gets arrows and WASD, then other keys in order', () => {
    const keys = keysOf({ game: { schema: { actions: ['up', 'fire'] } }, players: 2 });
    expect(keys.map(({ player, action, keys: [key] }) => `${player} ${action} ${key}`)).toEqual([
      '0 up up',
      '0 fire space',
      '1 up w',
      '1 fire f',
    ]);
  });
});

describe('a timeline', () => {
  test('after any seeks and takeovers, shows and records what a straight run of the kept inputs does', () => {
    const command = fc.oneof(
      fc.record({ play: fc.integer({ min: 1, max: 200 }), input: fc.subarray(['grow', 'turn']) }),
      fc.record({ seek: fc.integer({ min: -5, max: 500 }) }),
      fc.constant({ takeOver: true }),
    );
    holds(
      fc.property(fc.array(command, { minLength: 6 }), (commands) => {
        const simulation = createSimulation(swarm);
        const timeline = createTimeline(simulation);
        const kept = [];
        for (const { play = 0, input, seek, takeOver } of commands) {
          if (seek !== undefined) timeline.seek(seek);
          if (takeOver) timeline.takeOver();
          if (takeOver) kept.splice(simulation.tick);
          for (let i = 0; i < play; i++) {
            kept[simulation.tick] ??= [input];
            timeline.advance([{ read: () => [input] }]);
          }
        }
        const straight = createSimulation(swarm);
        const hashes = [straight.hash(), ...hashesOf(straight, kept)];
        expect([timeline.lastTick, simulation.hash()]).toEqual([kept.length, hashes[simulation.tick]]);
        const { divergence, simulation: replayed } = verifyReplay(swarm, timeline.replay());
        expect([divergence, replayed.hash()]).toEqual([undefined, straight.hash()]);
      }),
    );
  });

  test('keeps a run that ends in an error, and can be wound back from it', () => {
    const game = breakAt(5);
    const simulation = createSimulation(game);
    const timeline = createTimeline(simulation, parseScript('9 grow'));
    expect([simulation.tick, timeline.lastTick]).toEqual([0, 5]);
    expect(() => timeline.seek(5)).toThrow('tick 5');
    timeline.seek(4);
    expect(verifyReplay(game, timeline.replay())).toMatchObject({ divergence: undefined, error: { tick: 5 } });
  });
});
