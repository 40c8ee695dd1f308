// One contestant on one workload, in a process of its own so that no other code shapes what the compiler learns.
import { CASES } from './cases/rules.js';
import type { Workload } from './workload.js';

/** Which work a process does. */
export type Entry =
  | { readonly kind: 'game'; readonly library: Library; readonly size: number }
  | { readonly kind: 'case'; readonly library: Library; readonly name: string }
  | { readonly kind: 'operation' | 'built-in'; readonly name: string };

const libraries = {
  tickproof: { game: () => import('./game/tickproof.js'), case: () => import('./cases/tickproof.js') },
  bitecs: { game: () => import('./game/bitecs.js'), case: () => import('./cases/bitecs.js') },
  miniplex: { game: () => import('./game/miniplex.js'), case: () => import('./cases/miniplex.js') },
  koota: { game: () => import('./game/koota.js'), case: () => import('./cases/koota.js') },
  'wolf-ecs': { game: () => import('./game/wolf-ecs.js'), case: () => import('./cases/wolf-ecs.js') },
  piecs: { game: () => import('./game/piecs.js'), case: () => import('./cases/piecs.js') },
  arrays: { game: () => import('./game/arrays.js'), case: () => import('./cases/arrays.js') },
};

export type Library = keyof typeof libraries;

/** Enough for every bullet to have respawned, and odd, so that swaps do not cancel. */
const CHECKED_STEPS = 125;

async function load(entry: Entry): Promise<Workload> {
  if (entry.kind === 'game') return (await libraries[entry.library].game()).createGame(entry.size);
  if (entry.kind === 'case') return (await libraries[entry.library].case()).createCase(CASES[entry.name]);
  const { createBuiltIn, OPERATIONS } = await import('./engine.js');
  return entry.kind === 'operation' ? OPERATIONS[entry.name]() : createBuiltIn(entry.name);
}

const { step, checksum } = await load(JSON.parse(process.argv[2]));

function repeat(count: number): void {
  for (let i = 0; i < count; i++) step();
}

repeat(CHECKED_STEPS);
process.send?.(checksum());

// Asked for a number of milliseconds, it answers with nanoseconds per step.
let batch = 1;
process.on('message', (milliseconds: number) => {
  const start = performance.now();
  let steps = 0;
  let elapsed = 0;
  while (elapsed < milliseconds) {
    repeat(batch);
    steps += batch;
    const now = performance.now() - start;
    // Batches grow until reading the clock costs nothing.
    if (now - elapsed < 1) batch *= 2;
    elapsed = now;
  }
  process.send?.((elapsed * 1e6) / steps);
});
