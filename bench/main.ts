// npm run bench -- [--only game,cases,operations,capacity,library,built-ins,solver,net,renderers,memory,limits,workers]
//   [--sizes 30,1000] [--against piecs] [--quick] [--json FILE]
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { games } from 'tickproof/games';
import { print, table, wholeNumberText } from '../apps/cli/output.js';
import { CASES } from './cases/rules.js';
import type { Entry, Library } from './contestant.js';
import { measureLimits } from './limits.js';
import { measureLink } from './net.js';
import { median, race } from './race.js';
import { benchRenderers } from './renderers.js';
import { measureSolver } from './solve.js';

const { values: flags } = parseArgs({
  options: {
    only: { type: 'string' },
    sizes: { type: 'string', default: '30,1000,10000,100000' },
    against: { type: 'string', default: 'bitecs,miniplex,koota,wolf-ecs,piecs,arrays' },
    quick: { type: 'boolean', default: false },
    json: { type: 'string' },
  },
});
const pace = flags.quick ? { heats: 1, rounds: 3, roundMs: 10 } : { heats: 3, rounds: 7, roundMs: 50 };

const LIBRARIES = ['tickproof', ...flags.against.split(',')] as Library[];
const BATCH_SEEDS = flags.quick ? 20 : 2000;

const keyed = <Name extends string>(names: readonly Name[], entry: (name: Name) => Entry): Record<string, Entry> =>
  Object.fromEntries(names.map((name) => [name, entry(name)]));
const times = (ratio: number): string => `${ratio >= 10 ? ratio.toFixed(1) : ratio.toFixed(2)}×`;
const show = (title: string, rows: readonly string[][]): void =>
  print('', title, ...table(rows, [...rows[0].keys()].slice(1)).map((line) => `  ${line}`));

async function againstRivals(
  title: string,
  rows: readonly (readonly [string, (library: Library) => Entry])[],
): Promise<object> {
  const results: Record<string, Record<string, number>> = {};
  for (const [name, entry] of rows) results[name] = await race(keyed(LIBRARIES, entry), pace);
  const rivals = LIBRARIES.slice(1);
  show(`${title}: tickproof's speed as a multiple of each rival's`, [
    ['', 'ticks/s', ...rivals],
    ...Object.entries(results).map(([name, { tickproof, ...others }]) => [
      name,
      wholeNumberText(1e9 / tickproof),
      ...rivals.map((rival) => times(others[rival] / tickproof)),
    ]),
  ]);
  return results;
}

/** Times operations of bench/engine.ts, each as a multiple of another. */
async function compare(title: string, pairs: readonly (readonly [name: string, unit: string])[]): Promise<object> {
  const result = await race(
    keyed([...new Set(pairs.flat())], (name) => ({ kind: 'operation', name })),
    pace,
  );
  const rows = pairs.map(([name, unit]) => [
    name,
    wholeNumberText(result[name]),
    `${times(result[name] / result[unit])} ${unit}`,
  ]);
  show(title, [['', 'ns', 'costs'], ...rows]);
  return result;
}

/** Each section prints its table and returns its figures: nanoseconds per step, megabytes or seconds. */
const sections: Record<string, () => Promise<object>> = {
  game: () =>
    againstRivals(
      'Ten-system game',
      flags.sizes
        .split(',')
        .map(Number)
        .map((size) => [`${wholeNumberText(size)} entities`, (library) => ({ kind: 'game', library, size })]),
    ),

  cases: () =>
    againstRivals(
      'ECS cases',
      Object.keys(CASES).map((name) => [name, (library) => ({ kind: 'case', library, name })]),
    ),

  operations: () =>
    compare('Operations on the 30-entity game', [
      ['tick, eight worlds', 'tick'],
      ['snapshot and restore', 'tick'],
      ['hash', 'tick'],
      ['reset 64', 'tick'],
      ['new simulation', 'tick'],
    ]),

  capacity: () =>
    compare(
      '30 entities, by capacity',
      ['snapshot', 'rewind', 'reset'].map((name) => [`${name} 100000`, `${name} 64`]),
    ),

  library: () =>
    compare('Grids, views and the library', [
      ['large grid', 'copy bytes'],
      ['tiny grid', 'copy bytes'],
      ['plain view', 'own view'],
      ['two loops', 'broad phase'],
      ['seeker', 'tick'],
    ]),

  'built-ins': async () => {
    const names = Object.keys(games);
    const bitecs: Entry = { kind: 'game', library: 'bitecs', size: 30 };
    const result = await race({ bitecs, ...keyed(names, (name) => ({ kind: 'built-in', name })) }, pace);
    const rows = names.map((name) => [name, wholeNumberText(1e9 / result[name]), times(result.bitecs / result[name])]);
    show('Built-in games, fed recorded input', [['', 'ticks/s', 'the 30-entity game on bitecs'], ...rows]);
    return result;
  },

  solver: async () => {
    const result = measureSolver(pace.rounds);
    const fastest = Math.max(...Object.values(result));
    show('A search of every state of a Sokoban level', [
      ['', 'states/s', 'speed'],
      ...Object.entries(result).map(([name, rate]) => [name, wholeNumberText(rate), times(rate / fastest)]),
    ]);
    return result;
  },

  net: async () => {
    const names = Object.keys(games);
    const frames = await race(
      keyed(names, (name) => ({ kind: 'operation', name: `rollback ${name}` })),
      pace,
    );
    const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;
    show('The worst frame of rollback play', [
      ['', 'ns', 'of a 60 Hz frame'],
      ...names.map((name) => [name, wholeNumberText(frames[name]), percent((frames[name] * 60) / 1e9)]),
    ]);
    const links = [50, 100, 200].map((roundTripMs) => ({ roundTripMs, ...measureLink(roundTripMs) }));
    show('Poo*Bert for two, with 5% loss', [
      ['round trip', 'bytes/s a player', 'frames waiting'],
      ...links.map((link) => [
        `${link.roundTripMs} ms`,
        wholeNumberText(link.bytesPerSecond),
        percent(link.waitingShare),
      ]),
    ]);
    return { frames, links };
  },

  renderers: () => benchRenderers(flags.quick),

  memory: async () => {
    const script = fileURLToPath(new URL('memory.js', import.meta.url));
    const result: Record<string, number> = JSON.parse(
      execFileSync(process.execPath, ['--expose-gc', script], { encoding: 'utf8' }),
    );
    show('Memory held after garbage collection', [
      ['', 'MB'],
      ...Object.entries(result).map(([name, size]) => [name, size.toFixed(2)]),
    ]);
    return result;
  },

  limits: async () => {
    const result = measureLimits(flags.quick);
    show('At the limits, with a heap of 1 GB', [
      ['', 'seconds', 'peak MB'],
      ...Object.entries(result).map(([name, { seconds, megabytes }]) => [
        name,
        seconds.toFixed(1),
        wholeNumberText(megabytes),
      ]),
    ]);
    return result;
  },

  workers: async () => {
    const secondsFor = (jobs: number): number => {
      const start = performance.now();
      const command = `dist/cli.js batch underwater --bot hunter --seeds 1..${BATCH_SEEDS} --jobs ${jobs}`;
      execFileSync(process.execPath, command.split(' '), { stdio: 'ignore' });
      return (performance.now() - start) / 1000;
    };
    const heats = Array.from({ length: pace.heats }, () => [secondsFor(1), secondsFor(2)]);
    const [one, two] = [0, 1].map((index) => median(heats.map((heat) => heat[index])));
    show(`A batch of ${wholeNumberText(BATCH_SEEDS)} Underwater games, start-up included`, [
      ['workers', 'seconds', 'speed'],
      ['1', one.toFixed(1), times(1)],
      ['2', two.toFixed(1), times(one / two)],
    ]);
    return { one, two };
  },
};

const machine = `Node ${process.versions.node}, ${cpus().length} × ${cpus()[0].model}`;
print(machine);
const results: Record<string, unknown> = { machine };
for (const name of flags.only?.split(',') ?? Object.keys(sections)) {
  if (!Object.hasOwn(sections, name))
    throw new Error(`unknown section ${name}; use ${Object.keys(sections).join(', ')}`);
  results[name] = await sections[name]();
}
if (flags.json) writeFileSync(flags.json, `${JSON.stringify(results, null, 2)}\n`);
