// A real server on a free loopback port, and real processes around it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Redis } from 'ioredis';
import { vi } from 'vitest';
import { CLI } from '../support/cli.js';
import { describeWith } from '../support/program.js';

const REDIS = { title: 'redis-server', variable: 'TICKPROOF_REDIS', names: ['redis-server', 'valkey-server'] };

export const describeWithServer = (name: string, suite: (program: string) => void) =>
  describeWith(REDIS, process.env.TICKPROOF_REQUIRE_REDIS === '1', name, suite);

export const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 60_000, interval: 20 });

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

/** Each seed draws a lot. A file named for the lot holds that seed up, or makes it kill its process. */
export const LOTTERY = `import { appendFileSync, existsSync } from 'node:fs';
import { defineGame, defineSchema, listOf } from 'tickproof';
import { oddOf } from './odd.ts';
const at = (name) => process.env.GATES + '/' + name;
export default defineGame({
  name: 'lottery',
  ticksPerSecond: 1,
  schema: defineSchema({
    state: { lot: 0, odd: 0, zero: 0, note: '', draws: listOf('u8') },
    options: { note: { default: '' } },
  }),
  setup({ state, random, options }) {
    const lot = random.int(0, 1e9);
    Object.assign(state, { lot, odd: oddOf(lot), zero: -0, note: options.note });
    appendFileSync(at('played'), lot + '\\n');
    if (existsSync(at('crash-' + lot))) process.kill(process.pid, 'SIGKILL');
    if (existsSync(at('gate-' + lot))) appendFileSync(at('waiting-' + lot), process.ppid + '\\n');
    while (existsSync(at('gate-' + lot))) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    if (lot % 50 === 0) throw new Error('a bad lot');
  },
  systems: [function draw({ state, random }) { state.draws.push(random.int(0, 3)); }],
  outcome: ({ state }) => (state.draws.at(-1) === 0 ? 'won' : undefined),
});`;
export const ODD = 'export const oddOf = (lot) =>\n  [NaN, Infinity, 0.1, -7][lot % 4];\n';

/** A game to check, with bugs on lines 5 to 7. A budget counts its idle entities and systems, and so is soon spent. */
export const TAPS = `import { defineGame, defineSchema } from 'tickproof';
const schema = defineSchema({ components: { Idle: {} }, actions: ['go'], state: { taps: 0, odd: 0 }, options: { bug: { default: '' } } });
function tap({ state, input, tick, options }) {
  state.taps += Number(input.pressed('go'));
  if (options.bug === 'wait' && tick === 4) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0);
  if (options.bug === 'nan') state.odd = NaN;
  if (options.bug === 'throw' && state.taps === 2) throw new Error('two');
}
export default defineGame({ name: 'taps', schema, capacity: 1000, ticksPerSecond: 1,
  setup({ spawn }) { for (let i = 0; i < 1000; i++) spawn({ Idle: {} }); },
  systems: [tap, ...Array(99).fill(function rest() {})],
  outcome: ({ tick }) => (tick > 29 ? 'end' : undefined),
  properties: { always: { counted: ({ state }) => state.taps >= 0 } } });`;

export const PASSWORD = 'p@ss/w0rd#';

export async function createCluster(program: string) {
  const folder = mkdtempSync(join(tmpdir(), 'tickproof-test-'));
  const path = (name: string) => join(folder, name);
  const port = await freePort();
  const url = `redis://:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}`;
  const children = [];

  const start = (command: string, args: string[], cwd = '', variables = {}) => {
    const env = {
      ...process.env,
      GATES: folder,
      TICKPROOF_QUEUE: url,
      TICKPROOF_TEST_PACE: '5',
      NODE_EXTRA_CA_CERTS: '',
      ...variables,
    };
    const child = spawn(command, args, { cwd: path(cwd), env });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (output[name] += text));
    const done = once(child, 'close').then(([status]) => ({ status, ...output }));
    const says = (text: string) => until(() => (output.stdout + output.stderr).includes(text));
    const started = { pid: child.pid, done, says, output, kill: (signal) => child.kill(signal) };
    children.push(started);
    return started;
  };
  const write = (name: string, text = '') => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
  };
  const read = (name: string) => (existsSync(path(name)) ? readFileSync(path(name), 'utf8') : '');
  const lines = (name: string) => read(name).split('\n').slice(0, -1);
  const tickproof = (line: string, cwd = '', variables = {}) =>
    start(process.execPath, [CLI, ...line.split(' ')], cwd, variables);
  const redis = new Redis({ host: '127.0.0.1', port, password: PASSWORD, lazyConnect: true, retryStrategy: () => 50 });
  redis.on('error', () => {});

  return {
    ...{ path, port, url, redis, write, read, lines, start, tickproof },
    async startServer(...flags: string[]) {
      const own = ['--port', String(port), '--bind', '127.0.0.1', '--save', '', '--requirepass', PASSWORD];
      const server = start(program, [...own, ...flags]);
      await server.says('Ready to accept');
      return server;
    },
    /** Holds up the seed with this lot. `reached` gives the process id of the nth worker to come to it. */
    gate(lot: number) {
      rmSync(path(`waiting-${lot}`), { force: true });
      write(`gate-${lot}`);
      return {
        reached: async (nth = 1) => Number(await until(() => lines(`waiting-${lot}`)[nth - 1])),
        open: () => rmSync(path(`gate-${lot}`)),
      };
    },
    /** All but the few keys that a queue has whether or not there are jobs. */
    leftovers: async () =>
      (await redis.keys('*')).filter((key) => !/:(workers|meta|id|events|marker|stalled-check|stalled)$/.test(key)),
    async close() {
      redis.disconnect();
      for (const child of children) child.kill('SIGKILL');
      await Promise.all(children.map(({ done }) => done));
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
