import * as tickproof from 'tickproof';
import { atan2, cos, exp, hypot, log, pow, sin } from 'tickproof/math';
import { describe, expect, test } from 'vitest';

const { Position, Velocity, Gravity, Hitbox, Lifetime, Shooter, Energy, TileColor } = tickproof;
const schema = tickproof.defineSchema({
  components: { Position, Velocity, Gravity, Hitbox, Lifetime, Shooter, Energy, TileColor },
});

function after(ticks, bundles, ...systems) {
  const setup = ({ spawn }) => bundles.map((bundle) => spawn(bundle));
  const simulation = tickproof.createSimulation({ name: 'library', schema, ticksPerSecond: 60, setup, systems });
  tickproof.run(simulation, { ticks });
  return simulation.world;
}

test('clamp keeps a value between its bounds, and takes the lower one if they cross', () => {
  expect([-3, 0.5, 9].map((value) => tickproof.clamp(value, -1, 2))).toEqual([-1, 0.5, 2]);
  expect(tickproof.clamp(5, 0, -4)).toBe(0);
});

test('move adds velocity to position', () => {
  const { Position } = after(3, [{ Position: { x: 1 }, Velocity: { x: 2, y: -0.5 } }], tickproof.move);
  expect([Position.x[1], Position.y[1]]).toEqual([7, -1.5]);
});

test('gravity acts every tick or once a period, unless the fall is blocked', () => {
  const bundles = [
    { Position: {}, Gravity: { step: 2 } },
    { Position: {}, Gravity: { step: -1, periodTicks: 4 } },
  ];
  expect([...after(11, bundles, tickproof.fall).Position.y.slice(1, 3)]).toEqual([22, -2]);
  const toFloor = tickproof.fallUnless((_world, _entity, toY) => toY > 5);
  expect(after(11, bundles, toFloor).Position.y[1]).toBe(4);
});

test('a lifetime of 3 ends in the third tick', () => {
  expect([2, 3].map((ticks) => after(ticks, [{ Lifetime: { ticksLeft: 3 } }], tickproof.expire).exists(1))).toEqual([
    true,
    false,
  ]);
});

test('a shooter fires once per reload', () => {
  const shots = [];
  after(
    9,
    [{ Shooter: { reloadTicks: 4 } }],
    tickproof.reload,
    (world) => tickproof.tryToShoot(world, 1) && shots.push(world.tick),
  );
  expect(shots).toEqual([1, 5, 9]);
});

test('two eaters cannot take one food', () => {
  const eat = (world) => [1, 2].map((eater) => tickproof.consume(world, eater, 3));
  const { Energy, exists } = after(1, [{ Energy: {} }, { Energy: {} }, { Energy: { value: 40 } }], eat);
  expect([Energy.value[1], Energy.value[2], exists(3)]).toEqual([40, 0, false]);
});

test('boxes overlap only if they share more than an edge, and findAt needs the exact cell', () => {
  const box = (x, y) => ({ Position: { x, y }, Hitbox: { width: 4, height: 2 } });
  const world = after(0, [box(0, 0), box(3.9, 1.9), box(4, 0), box(0, -2)]);
  expect([2, 3, 4].map((other) => tickproof.overlaps(world, 1, other))).toEqual([true, false, false]);
  expect([4, 5].map((x) => tickproof.findAt(world, world.query(world.Position), x, 0))).toEqual([3, 0]);
});

test('paint stops at the final colour', () => {
  const painted = [];
  const world = after(3, [{ TileColor: {} }, { TileColor: { value: 1 } }], (own) =>
    painted.push(tickproof.paint(own, 1, 2)),
  );
  expect([painted, tickproof.countUnfinished(world, 2)]).toEqual([[true, true, false], 1]);
});

test('seconds round to whole ticks', () => {
  expect([0.8, 3.5, 0.45].map(tickproof.secondsAt(60))).toEqual([48, 210, 27]);
});

describe('readGrid', () => {
  const read = (text, aligned = false) => tickproof.readGrid(text, { source: 'map', marks: '.P', aligned });

  test('keeps the place of each mark, and passes over all else', () => {
    const places = read('\ufeff// title\r\n\r\n . p // note\t\r.').map((row) =>
      row.map(({ mark, line, column }) => `${mark}${line}:${column}`),
    );
    expect(places).toEqual([['.3:2', 'P3:4'], ['.4:1']]);
  });

  test('gives marks as they are declared, and refuses ones that it could not tell apart', () => {
    const marksIn = (text, marks) => tickproof.readGrid(text, { source: 'map', marks })[0].map(({ mark }) => mark);
    expect(marksIn('xXyY', 'xY')).toEqual(['x', 'x', 'Y', 'Y']);
    for (const marks of ['aA', '# ']) expect(() => marksIn('a', marks)).toThrow('cannot tell the marks');
  });

  test('names the place of an unknown mark, and of a tab where columns matter', () => {
    expect(() => read('..\n.\u001b')).toThrow('map line 2, column 2: unknown tile "\\u001b"; use one of . P');
    expect(() => read('\t.', true)).toThrow('map line 1, column 1: a tab');
  });
});

describe('tickproof/math', () => {
  test.each(Object.entries({ sin, cos, atan2, exp, log, pow, hypot }))(
    '%s agrees with the built-in one to rounding',
    (name, own) => {
      for (let i = 1; i < 500; i++) {
        const [x, y] = [i * 0.173, 3 - i * 0.011];
        expect(Math.abs(own(x, y) / Math[name](x, y) - 1)).toBeLessThan(1e-15);
      }
    },
  );

  test('hypot neither overflows nor underflows', () => {
    for (const scale of [1, 2 ** 1000, 2 ** -1070]) expect(hypot(3 * scale, -4 * scale)).toBe(5 * scale);
    expect([hypot(0, -0), hypot(Number.NaN, 1), hypot(Number.NaN, -Infinity)]).toEqual([0, Number.NaN, Infinity]);
  });

  test.each(Object.entries({ sin, cos, atan2, exp, log, pow }))(
    '%s treats special values as the built-in one does',
    (name, own) => {
      const special = [0, -0, Infinity, -Infinity, Number.NaN];
      const pairs = [...special, ...(name === 'pow' ? [1, -1, 2, -2] : [])].flatMap((x) =>
        [...special, 1, -1].map((y) => [x, y]),
      );
      expect(pairs.filter(([x, y]) => !Object.is(own(x, y), Math[name](x, y)))).toEqual([]);
    },
  );
});
