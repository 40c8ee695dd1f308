import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { ROOT } from '../support/cli.js';

/** In a process of its own, with the built package, and a young generation too large to be collected meanwhile. */
function bytesPerTick(extraSystem) {
  const script = `
    import { createSimulation, defineSchema, fall, Gravity, move, Position, reload, Shooter, Velocity } from 'tickproof';
    const schema = defineSchema({ actions: ['go'], components: { Position, Velocity, Gravity, Shooter, Hero: { pet: 'entity' } }, state: { n: 0 } });
    const steer = ({ input, single, query, not, has, Hero, Velocity, state, random }) => {
      if (input.held('go') && !input.pressed('go') && has(single(Hero), Velocity)) state.n += query(Velocity, not(Hero)).length;
      if (random.chance(0.5)) state.n = random.int(0, 9);
    };
    const simulation = createSimulation({
      name: 'quiet', schema, ticksPerSecond: 60, systems: [steer, move, fall, reload, ${extraSystem}],
      setup({ spawn }) {
        for (let i = 0; i < 9; i++) spawn({ Position: {}, Velocity: { x: 0.1 }, Gravity: { step: 0.5 }, Shooter: {}, Hero: i ? undefined : {} });
      },
      outcome: ({ state }) => (state.n < 0 ? 'lost' : undefined),
    });
    const go = ['go'];
    let least = Infinity;
    for (let round = 0; round < 30; round++) {
      gc();
      const before = process.memoryUsage().heapUsed;
      for (let i = 0; i < 20000; i++) simulation.step(go);
      least = Math.min(least, (process.memoryUsage().heapUsed - before) / 20000);
    }
    console.log(String(least));`;
  const flags = ['--expose-gc', '--min-semi-space-size=64', '--no-concurrent-recompilation', '--input-type=module'];
  return Number(execFileSync(process.execPath, [...flags, '--eval', script], { cwd: ROOT, encoding: 'utf8' }));
}

test('a tick without structural change allocates nothing, by a measure that sees one small array', () => {
  // The smallest object takes 16 bytes.
  expect(bytesPerTick('')).toBeLessThan(4);
  expect(bytesPerTick('({ tick }) => { globalThis.kept = [tick]; }')).toBeGreaterThan(15);
});
