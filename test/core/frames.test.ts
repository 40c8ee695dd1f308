import {
  attach,
  createKeyController,
  createLoop,
  createSimulation,
  createTimeline,
  defineGame,
  defineSchema,
  parseScript,
  sceneOf,
} from 'tickproof';
import { describe, expect, test } from 'vitest';

const box = { x: 0, y: 0, width: 1, height: 1, color: '#fff' };
const sceneWith = (...shapes) => ({ width: 100, height: 100, background: '#000', hud: [], shapes });
const ticker = defineGame({
  name: 'ticker',
  schema: defineSchema({
    actions: ['fire'],
    axes: { x: { min: -9, max: 9 } },
    state: { x: 0 },
    events: { beep: {} },
  }),
  ticksPerSecond: 60,
  setup() {},
  systems: [({ state }) => (state.x += 10), ({ tick, emit }) => tick % 5 === 0 && emit('beep')],
  view: ({ state }) => sceneWith({ kind: 'rectangle', ...box, id: 1, x: state.x }),
});

function rig(settings = {}, change = {}) {
  const simulation = createSimulation({ ...ticker, ...change });
  const timeline = createTimeline(simulation);
  let frame = (_: number) => {};
  const clock = { everyFrame: (callback) => (frame = callback) && (() => {}), now: settings.now };
  const { smooth } = settings;
  const loop = createLoop(simulation, { clock, timeline, smooth, controllers: [{ read: () => [[]] }] });
  const ticksAt = (time) => {
    const before = simulation.tick;
    frame(time);
    return simulation.tick - before;
  };
  const scenes = [];
  const watch = () => attach(simulation, { draw: (scene) => scenes.push(scene), close() {} });
  return { simulation, timeline, loop, ticksAt, scenes, watch };
}
const timesOf = (rate, count, stepMs = 1e-9, origin = 0) =>
  Array.from({ length: count + 1 }, (_, index) => Math.round((origin + (index * 1000) / rate) / stepMs) * stepMs);

describe('pacing', () => {
  const cases = [0.1, 1].flatMap((stepMs) => [0, 0.3, 0.5].map((origin) => [stepMs, origin]));
  test.each(cases)('times rounded to %d ms, from %d, give ticks at even gaps', (stepMs, origin) => {
    for (const [rate, ticksPerSecond] of [
      [60, 60],
      [120, 60],
      [240, 60],
      [60, 10],
      [30, 60],
    ]) {
      const counts = timesOf(rate, 600, stepMs, origin).map(rig({}, { ticksPerSecond }).ticksAt).slice(30);
      const period = Math.max(1, rate / ticksPerSecond);
      expect(counts.slice(period)).toEqual(counts.slice(0, -period));
    }
  });

  test('a screen a little slower than the game slips one tick at a time, and loses none', () => {
    const counts = timesOf(59.94, 5994, 1).map(rig().ticksAt).slice(1);
    const uneven = counts.filter((count) => count !== 1);
    expect(uneven).toEqual(Array(uneven.length).fill(2));
    expect([5, 6]).toContain(uneven.length);
  });

  test('a frame of slow ticks is cut short, and leaves no debt', () => {
    let [nowMs, costMs] = [0, 20];
    const { loop, ticksAt } = rig({ now: () => nowMs }, { systems: [() => (nowMs += costMs)] });
    loop.speed = 16;
    expect([0, 100, 200].map(ticksAt)).toEqual([0, 2, 2]);
    costMs = 0;
    expect(ticksAt(300)).toBe(96);
  });
});

describe('a smooth loop', () => {
  test.each([144, 45])('draws every frame at %i Hz, where the shape was a tick ago', (rate) => {
    const { simulation, ticksAt, scenes, watch } = rig({ smooth: true });
    const times = timesOf(rate, 200);
    times.slice(0, 5).forEach(ticksAt);
    watch();
    const mixed = [];
    attach(simulation, {
      drawWorld: ({ state }, { alpha, previous }) => mixed.push(previous.state.x * (1 - alpha) + state.x * alpha),
      close() {},
    });
    times.slice(5).forEach(ticksAt);
    const expected = times.slice(-190).map((time) => expect.closeTo(10 * (time * 0.06 - 1), 4));
    expect(scenes.slice(-190).map(({ shapes }) => shapes[0].x)).toEqual(expected);
    expect(mixed.slice(-190)).toEqual(expected);
  });

  function halfWay(before, after) {
    const view = ({ tick }) => sceneWith(...(tick === 0 ? before : after));
    const { ticksAt, scenes, watch } = rig({ smooth: true }, { view, ticksPerSecond: 10 });
    watch();
    [0, 150].forEach(ticksAt);
    return scenes.at(-1).shapes;
  }
  const at = (x, more) => ({ kind: 'rectangle', ...box, x, ...more });

  test('slides only a shape that was there, has an id and does not jump; those of one id pair in order', () => {
    const before = [at(0), at(0, { id: 1 }), at(0, { id: 'a' }), at(4, { id: 'a' })];
    const after = [at(8), at(8, { id: 1, jump: true }), at(8, { id: 2 }), at(8, { id: 'a' }), at(8, { id: 'a' })];
    expect(halfWay(before, after).map(({ x }) => x)).toEqual([8, 8, 8, 4, 6]);
  });

  test('turns the short way round, and moves the corners of a polygon', () => {
    const polygon = (x, rotation) => ({ kind: 'polygon', id: 1, color: '#fff', points: [[x, 2 * x]], rotation });
    const [{ points, rotation }] = halfWay([polygon(0, 3)], [polygon(4, -3)]);
    expect([points, rotation]).toEqual([[[2, 4]], expect.closeTo(Math.PI)]);
  });

  test('shows the tick itself in a pause, after a seek and at the end, and then rests', () => {
    const outcome = ({ tick }) => (tick === 5 ? 'over' : undefined);
    const { loop, timeline, ticksAt, scenes, watch } = rig({ smooth: true }, { ticksPerSecond: 10, outcome });
    watch();
    [0, 250].forEach(ticksAt);
    loop.paused = true;
    [260, 270].forEach(ticksAt);
    timeline.seek(1);
    loop.paused = false;
    [320, 420, 670, 820, 920].forEach(ticksAt);
    expect(scenes.map(({ shapes }) => Math.round(shapes[0].x))).toEqual([0, 15, 20, 10, 15, 40, 50]);
  });
});

describe('onTick', () => {
  const listen = (simulation) => {
    const heard = [];
    attach(simulation, {
      onTick: ({ tick, events }) => heard.push(events.beep.length ? `${tick}!` : tick),
      close() {},
    });
    return heard;
  };

  test.each([7, 30, 144])('hears each tick once at %i frames a second, and none of a seek', (rate) => {
    const { simulation, timeline, ticksAt } = rig({ smooth: true });
    const heard = listen(simulation);
    timesOf(rate, rate).forEach(ticksAt);
    for (const tick of [59, 3, 4]) timeline.seek(tick);
    timeline.advance();
    const live = Array.from({ length: 60 }, (_, index) => (index % 5 === 4 ? `${index + 1}!` : index + 1));
    expect(heard).toEqual([...live, '5!']);
  });

  test('hears no restore, even to the next tick, no reset, and no recording as it is loaded', () => {
    const simulation = createSimulation(ticker);
    const heard = listen(simulation);
    simulation.step();
    const next = simulation.snapshot();
    simulation.reset();
    simulation.restore(next);
    createTimeline(simulation, parseScript('9 fire'));
    expect(heard).toEqual([1]);
  });
});

test('a renderer of the world costs no scene, and two of scenes cost one', () => {
  let views = 0;
  const simulation = createSimulation({ ...ticker, view: (world) => ++views && ticker.view(world) });
  attach(simulation, { drawWorld() {}, close() {} });
  simulation.step();
  expect(views).toBe(0);
  for (const _ of [1, 2]) attach(simulation, { draw() {}, close() {} });
  simulation.step();
  expect(views).toBe(2);
});

const sprite = (more) => ({ kind: 'sprite', sprite: { rows: ['x'], palette: {}, ...more } });
test.each([
  ['glyph must be a text, not 3', { glyph: 3 }],
  ['id must be a number or a text', { id: {} }],
  ['jump must be true or false', { jump: 'yes' }],
  ['detail must be true or false', { detail: 'no' }],
  ['opacity must be a number', { opacity: '1' }],
  ['rotation must be a finite number', { rotation: Number.NaN }],
  ['points must be a list of [x, y]', { kind: 'polygon', points: [['1', 2]] }],
  ['align must be one of left, center, right, not "centre"', { kind: 'label', text: '', size: 1, align: 'centre' }],
  ['flipX must be true or false', { ...sprite(), flipX: 'left' }],
  ['sprite.palette must be', sprite({ palette: null })],
  ['sprite.smaller must be a list of drawings', sprite({ smaller: ['a'] })],
  ['sprite.image must be a URL as a text', sprite({ image: 3 })],
])('a bad optional field is refused: %s', (message, change) => {
  const view = () => sceneWith({ kind: 'rectangle', ...box, ...change });
  expect(() => sceneOf(createSimulation({ ...ticker, view }))).toThrow(`shapes[0].${message}`);
});

test.each([
  ['keys[0]: axis x takes a whole number from -9 to 9', { keys: [{ action: 'x=10', keys: ['a'], mode: 'tap' }] }],
  ['pointer[0]: unknown axis "y"', { pointer: [{ axis: 'y', from: 'y' }] }],
  ['pointer[0]: button must be one of primary', { pointer: [{ action: 'fire', button: 'left', mode: 'tap' }] }],
  ['gamepad[0]: unknown action "fyre"', { gamepad: [{ action: 'fyre', button: 'south', mode: 'tap' }] }],
  ['gamepad[0]: unknown field "stick"', { gamepad: [{ axis: 'x', stick: 'leftX' }] }],
  ['sounds.boop: unknown event "boop"', { sounds: { boop: { url: 'a.wav' } } }],
  ['sounds.beep: hertz must be a list', { sounds: { beep: [{ wave: 'sine', hertz: 440, seconds: 1 }] } }],
])('a bad binding or sound is refused: %s', (message, change) => {
  expect(() => defineGame({ ...ticker, ...change })).toThrow(message);
});

test('of two keys on one axis the later wins, and the earlier comes back; typed, each latches', () => {
  const keys = createKeyController([
    { action: 'x=9', keys: ['d'], mode: 'hold' },
    { action: 'x=-9', keys: ['a'], mode: 'hold' },
  ]);
  const after = (method, key) => keys[method](key) && [...keys.read()[0], ...keys.read()[0]].join();
  expect([after('press', 'a'), after('press', 'd'), after('release', 'd'), after('release', 'a')]).toEqual([
    'x=-9,x=-9',
    'x=9,x=9',
    'x=-9,x=-9',
    '',
  ]);
  expect([after('type', 'a'), after('type', 'd')]).toEqual(['x=-9,x=-9', 'x=9,x=9']);
});
