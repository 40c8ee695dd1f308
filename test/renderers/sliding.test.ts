import { attach, createBotController, createLoop, createSimulation, sceneOf } from 'tickproof';
import { games } from 'tickproof/games';
import { expect, test } from 'vitest';

// Random play loses lives, and so has restarts, which must not slide. Each bound is less than a figure is wide.
test.each([
  ['pepita', 4],
  ['underwater', 10],
  ['poobert', 2],
])('in %s figures slide between ticks, and never from afar', (name, farthest) => {
  const simulation = createSimulation({ ...games[name], ticksPerSecond: 10 }, { seed: 2 });
  const gaps = [0];
  attach(simulation, {
    draw: ({ shapes }) => {
      for (const [index, { id, x = 0, y = 0 }] of sceneOf(simulation).shapes.entries())
        if (id !== undefined) gaps.push(Math.hypot((shapes[index].x ?? 0) - x, (shapes[index].y ?? 0) - y));
    },
    close() {},
  });
  let frame = (_: number) => {};
  const clock = { everyFrame: (callback) => (frame = callback) && (() => {}) };
  createLoop(simulation, { clock, smooth: true, controllers: [createBotController(simulation, ['random'])] });
  frame(0);
  for (let tick = 0; tick < 500; tick++) frame(50 + 100 * tick);
  expect(Math.max(...gaps)).toBeGreaterThan(0);
  expect(Math.max(...gaps)).toBeLessThan(farthest);
});
