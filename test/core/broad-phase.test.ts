import fc from 'fast-check';
import { overlappingPairs, overlaps } from 'tickproof';
import { expect, test } from 'vitest';

/** Boxes as `[x, y, width, height]`, numbered from 1. */
function worldOf(boxes) {
  const column = (index) => Float64Array.from([0, ...boxes.map((box) => box[index])]);
  return { Position: { x: column(0), y: column(1) }, Hitbox: { width: column(2), height: column(3) } };
}

const range = (first, count) => Array.from({ length: count }, (_, index) => first + index);
const byTwoLoops = (world, ones, others) =>
  ones
    .flatMap((one) => others.filter((other) => overlaps(world, one, other)).map((other) => [one, other]))
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);

test('pairs come in ascending order, and boxes that share only an edge make none', () => {
  const world = worldOf(range(0, 8).map((index) => [index, 0, index === 1 ? 2 : 1, 1]));
  expect(overlappingPairs(world, [8, 7, 6, 3, 1], [5, 4, 2, 7, 1]).join(' ')).toBe('1,1 1,2 3,2 7,7');
});

const whole = (min, max) => fc.integer({ min, max });
const odd = fc.constantFrom(0, -0, -3, Number.NaN, Infinity, -Infinity, Number.MAX_VALUE, -1e300, Number.MIN_VALUE);
const mostly = (usual, rare) => fc.oneof({ arbitrary: usual, weight: 9 }, { arbitrary: rare, weight: 1 });
const times = (numbers, unit) => numbers.map((number) => number * unit);
const near = (centres) => fc.tuple(fc.constantFrom(...centres), whole(-8, 8)).map(([centre, by]) => centre + by);

test.each([
  ['edges that meet', whole(-12, 12), whole(0, 6)],
  ['edges that meet but for rounding', times(whole(-12, 12), 0.1), times(whole(0, 6), 0.1)],
  ['points among boxes', whole(-4, 4), mostly(fc.constant(0), whole(-2, 9))],
  ['sizes of every magnitude', whole(-300, 300), whole(-3, 12).map((power) => 2 ** power)],
  ['far-flung clusters', near([0, 2 ** 33, -(2 ** 34), 2 ** 53, -1e18]), whole(0, 6)],
  ['the smallest numbers', times(whole(-12, 12), Number.MIN_VALUE), times(whole(0, 7), Number.MIN_VALUE)],
  ['the largest numbers', times(whole(-17, 17), 1e307), times(whole(0, 9), 1e307)],
  ['a few that are infinite, negative or NaN', mostly(whole(-9, 9), odd), mostly(whole(0, 6), odd)],
  ['many that are', fc.oneof(whole(-3, 3), odd), odd],
])('it gives what two loops give, with %s', (_, place, size) => {
  const boxes = fc.array(fc.tuple(place, place, size, size), { minLength: 1, maxLength: 90, size: 'max' });
  const picks = fc.array(fc.nat(), { maxLength: 50, size: 'max' });
  let found = 0;
  const agrees = fc.property(boxes, fc.nat(), picks, (list, cut, picked) => {
    const world = worldOf(list);
    const all = range(1, list.length);
    const [head, tail] = [all.slice(0, cut % all.length), all.slice(cut % all.length)];
    const shuffled = picked.map((pick) => all[pick % all.length]);
    for (const [ones, others] of [
      [head, tail],
      [all, all],
      [shuffled, all],
    ]) {
      const pairs = overlappingPairs(world, ones, others);
      expect(pairs.join(' ')).toBe(byTwoLoops(world, ones, others).join(' '));
      found += pairs.filter(([one, other]) => one !== other).length;
    }
  });
  fc.assert(agrees, { seed: 1, numRuns: 40 });
  expect(found).toBeGreaterThan(500);
});

test.each([
  ['spread evenly', (index) => [(index % 40) * 9, Math.floor(index / 40) * 9, 4, 4]],
  ['in one line', (index) => [0, index * 9, 4, 4]],
  ['in clusters far apart', (index) => [(index % 4) * 1e13 + index * 3, 0, 4, 4]],
  ['among a few huge ones', (index) => [index * 9, 0, index % 500 ? 4 : Infinity, 4]],
  ['of two very different sizes', (index) => (index % 7 < 2 ? [index * 900, 900, 400, 400] : [index * 9, 0, 4, 4])],
])('its work is far below that of two loops for 2,000 boxes %s', (_, boxOf) => {
  const world = worldOf(range(0, 2000).map(boxOf));
  let reads = 0;
  const get = (column, entity) => {
    reads++;
    return column[entity];
  };
  world.Position.x = new Proxy(world.Position.x, { get });
  const all = range(1, 2000);
  expect(overlappingPairs(world, all, all).length).toBeGreaterThanOrEqual(2000);
  expect(reads).toBeLessThan((2 * 2000 * 2000) / 50);
});
