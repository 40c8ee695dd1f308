// `npm run gallery`: with the command's probes, checks each broken game with ten seeds and its twin with one, all with default settings.
import { checkGame } from 'tickproof/testing';
import { importProbed, installProbes } from '../../support/probed.js';
import { judge } from './exhibit.js';

installProbes();
const exhibits = Object.values(importProbed('test/testing/gallery/index.ts')).flat();
const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const LEAST_CAUGHT = 9;

function timed<Result>(work: () => Result): [Result, number] {
  const start = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(start);
  return [result, (user + system) / 1e6];
}

const row = (name: string, ...cells: unknown[]) =>
  console.log(name.padEnd(44) + cells.map((cell) => String(cell).padStart(12)).join(''));

row('bug', 'caught', 'shortest', 'worst', 'most CPU s', 'twin', 'twin CPU s');
for (const exhibit of exhibits) {
  if (!exhibit.name.includes(process.argv[2] ?? '')) continue;
  const results = SEEDS.map((seed) => timed(() => judge(exhibit, seed)));
  const caught = results.filter(([{ shortfalls }]) => shortfalls.length === 0).length;
  const worst = Math.max(...results.map(([{ tick = 0 }]) => tick));
  const seconds = Math.max(...results.map(([, spent]) => spent));
  const [twin, twinSeconds] = timed(() => checkGame(exhibit.make(false)));
  const verdict = twin.failure ? 'FAILS' : 'passes';
  row(exhibit.name, `${caught}/10`, exhibit.shortest ?? '', worst, seconds.toFixed(1), verdict, twinSeconds.toFixed(1));
  for (const [index, [{ shortfalls }]] of results.entries()) {
    if (shortfalls.length > 0) console.log(`  seed ${SEEDS[index]}: ${shortfalls.join('; ')}`);
  }
  if (caught < LEAST_CAUGHT || twin.failure) process.exitCode = 1;
}
