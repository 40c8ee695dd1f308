// Run with --expose-gc. Prints, as JSON, what worlds hold and what ticks and seeds leave behind.
import { createSimulation, formatReplay, parseReplay, run } from 'tickproof';
import { games } from 'tickproof/games';
import { createGame, skirmish } from './game/tickproof.js';

const MEGABYTE = 1e6;

function held(): number {
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** What is held after ten times the work, less what was held after the work once. */
function growth(count: number, work: (index: number) => void): number {
  for (let index = 0; index < count; index++) work(index);
  const before = held();
  for (let index = count; index < 10 * count; index++) work(index);
  return (held() - before) / MEGABYTE;
}

const { pepita } = games;
const reused = createSimulation(pepita);
const figures = {
  'growth from 200,000 ticks to 2,000,000': growth(200_000, createGame(30).step),
  'growth from 1,000 seeds to 10,000': growth(1000, (seed) => {
    reused.reset(seed);
    run(reused, { bots: ['random'], ticks: 200 });
  }),
};

const restless = [({ tick }: { tick: number }) => (tick % 2 ? (['left'] as const) : (['right'] as const))];
const kept: unknown[] = [];
function keep<Value>(make: () => Value): [Value, number] {
  const start = held();
  const value = make();
  kept.push(value);
  return [value, (held() - start) / MEGABYTE];
}
const [replay, recorded] = keep(() => run(createSimulation(skirmish), { bots: restless, ticks: 1_000_000 }));
const [text] = keep(() => Buffer.from(formatReplay(replay)));
const [, parsed] = keep(() => parseReplay(String(text)));

const before = held();
const worlds = Array.from({ length: 1000 }, (_, seed) => createSimulation(pepita, { seed }));
for (const world of worlds) run(world, { bots: ['seeker'], ticks: 200 });
const live = (held() - before) / MEGABYTE;
process.stdout.write(
  JSON.stringify({
    [`${worlds.length.toLocaleString('en-US')} live Pepita worlds`]: live,
    ...figures,
    'a replay of a million changing ticks, recorded': recorded,
    'the same, read from its file': parsed,
  }),
);
