// npm run bench:queue -- [--only batch,check,cost] [--quick]
// Starts its own redis-server on a free loopback port. The ratios need two idle cores.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { Redis } from 'ioredis';
import { print, table, wholeNumberText } from '../apps/cli/output.js';
import { addressOf } from '../apps/cli/queue/address.js';
import { QueueRunner } from '../apps/cli/queue/queue-runner.js';
import { median } from './race.js';

const { values: flags } = parseArgs({
  options: { only: { type: 'string', default: 'batch,check,cost' }, quick: { type: 'boolean', default: false } },
});
const [HEATS, SCALE] = flags.quick ? [1, 0.1] : [3, 1];
const GAME = 'underwater';
const CLI = resolve('dist/cli.js');
const TELL_CPU = `data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.cpuUsage())))`;

const folder = mkdtempSync(join(tmpdir(), 'tickproof-bench-'));
const children: ChildProcess[] = [];
const listener = createServer().listen(0, '127.0.0.1');
await once(listener, 'listening');
const { port } = listener.address() as AddressInfo;
await once(listener.close(), 'close');
const url = `redis://127.0.0.1:${port}`;

async function start(command: string, args: readonly string[], readyText: string): Promise<void> {
  const child = spawn(command, args, { cwd: folder });
  children.push(child);
  await new Promise((done, fail) => {
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => text.includes(readyText) && done(0));
    child.on('error', fail).on('exit', () => fail(new Error(`${command} stopped`)));
  });
}

const cpuSecondsOf = ({ user, system }: NodeJS.CpuUsage): number => (user + system) / 1e6;

async function tickproof(line: string): Promise<{ seconds: number; cpuSeconds: number; stdout: string }> {
  const startMs = performance.now();
  const args = ['--import', TELL_CPU, CLI, ...line.split(' ')];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd: folder });
  const cpuSeconds = cpuSecondsOf(JSON.parse(stderr.trim().split('\n').at(-1) ?? ''));
  return { seconds: (performance.now() - startMs) / 1000, cpuSeconds, stdout };
}

/** The contestants take turns. Each gives a rate, and is compared with the first. */
async function compare(title: string, contestants: Record<string, () => Promise<number>>): Promise<void> {
  const rates = Object.keys(contestants).map((): number[] => []);
  for (let heat = 0; heat < HEATS; heat++) {
    for (const [index, rate] of Object.values(contestants).entries()) rates[index].push(await rate());
  }
  const medians = rates.map(median);
  const rows = Object.keys(contestants).map((name, index) => [
    name,
    wholeNumberText(medians[index]),
    `${(medians[index] / medians[0]).toFixed(2)}×`,
  ]);
  print('', title, ...table(rows, [1, 2]));
}

async function measureCosts(redis: Redis): Promise<void> {
  const serverSeconds = async (): Promise<number> =>
    [...(await redis.info('cpu')).matchAll(/^used_cpu_(?:sys|user):(.*)/gm)].reduce((sum, [, n]) => sum + Number(n), 0);
  const { signal } = new AbortController();
  const { fingerprint } = JSON.parse((await redis.zrangebyscore('tickproof:workers', 0, '+inf'))[0]);
  const runner = await QueueRunner.open(addressOf(url), { fingerprint, game: GAME, version: '' });
  const task = { game: GAME, options: {}, ticks: 0, timeoutSeconds: 5, first: 1, count: 1 };
  const runJobs = (length: number): Promise<unknown> =>
    Promise.all(Array.from({ length }, () => runner.run('batch', task, signal)));
  const [jobs, rows] = [5000 * SCALE, 1_000_000 * SCALE];
  await runJobs(jobs / 5);
  const [clientBefore, serverBefore] = [process.cpuUsage(), await serverSeconds()];
  for (let done = 0; done < jobs; done += 100) await runJobs(100);
  const job = [cpuSecondsOf(process.cpuUsage(clientBefore)) / jobs, ((await serverSeconds()) - serverBefore) / jobs];
  await runner.close();

  const batchOf = (count: number) =>
    tickproof(`batch ${GAME} --ticks 0 --seeds 1..${count} --out rows.csv --queue ${url}`);
  const [startUp, before] = [await batchOf(1), await serverSeconds()];
  const row = [
    ((await batchOf(rows)).cpuSeconds - startUp.cpuSeconds) / rows,
    ((await serverSeconds()) - before) / rows,
  ];
  const microseconds = (seconds: number): string => (1e6 * seconds).toFixed(1);
  const threadsFed = (seedMs: number) => (side: number) =>
    wholeNumberText(runner.taskMs / 1000 / (job[side] + (row[side] * runner.taskMs) / seedMs));
  const lines = [
    ['', 'client', 'server'],
    ['CPU µs a job', ...job.map(microseconds)],
    ['CPU µs a row', ...row.map(microseconds)],
    ...[1, 10, 100].map((ms) => [`threads that one core feeds, at ${ms} ms a seed`, ...[0, 1].map(threadsFed(ms))]),
  ];
  print('', 'The cost of a queue', ...table(lines, [1, 2]));
}

const sections: Record<string, () => Promise<void>> = {
  batch: () => {
    const seeds = 4000 * SCALE;
    const rate = (where: string) => async () =>
      seeds / (await tickproof(`batch ${GAME} --bot hunter --seeds 1..${seeds} --out rows.csv ${where}`)).seconds;
    return compare(`Seeds a second in a batch of ${wholeNumberText(seeds)}, the client's start-up included`, {
      '--jobs 2': rate('--jobs 2'),
      'two one-thread workers': rate(`--queue ${url}`),
    });
  },
  check: () => {
    const rate = (where: string) => async () => {
      const { stdout, seconds } = await tickproof(`check ${GAME} --json --seconds ${60 * SCALE}${where}`);
      return JSON.parse(stdout).ticks / seconds;
    };
    return compare(`Ticks a second in a check of ${60 * SCALE} s, start-up included`, {
      'one thread': rate(''),
      '--jobs 2': rate(' --jobs 2'),
    });
  },
  cost: async () => {
    const redis = new Redis(port, '127.0.0.1');
    await measureCosts(redis).finally(() => redis.disconnect());
  },
};

try {
  print(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0].model}`);
  await start('redis-server', ['--port', String(port), '--bind', '127.0.0.1', '--save', ''], 'Ready to accept');
  for (const _ of [1, 2])
    await start(process.execPath, [CLI, 'worker', GAME, '--jobs', '1', '--queue', url], 'Serving');
  for (const name of flags.only.split(',')) await sections[name]();
} finally {
  for (const child of children) child.kill('SIGKILL');
  rmSync(folder, { recursive: true, force: true });
}
