import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { freePort } from '../queue/cluster.js';
import { ROOT } from '../support/cli.js';

const folder = mkdtempSync(join(tmpdir(), 'tickproof-install-'));
const source = join(folder, 'source');
const INSTALL_MS = 280_000;

// What `npm test` puts in the environment would point a nested npm back at this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name)),
);

function shell(cwd, program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: 'utf8' });
  expect(status, `${program} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

// A copy, because packing builds anew and other tests are using dist/.
beforeAll(() => {
  const left = /^(node_modules|dist|test|\.git|\.cache|\.tickproof)$/;
  cpSync(ROOT, source, { recursive: true, filter: (path) => !left.test(path.slice(ROOT.length)) });
  const git = (...args) => shell(source, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args);
  git('init');
  git('add', '.');
  git('commit', '--no-gpg-sign', '--message', 'Copy');
  symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'));
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const ORIGINS = [
  ['a tarball', () => join(source, shell(source, 'npm', 'pack', '--silent').trim().split('\n').at(-1))],
  ['a git URL', () => `git+${pathToFileURL(source)}`],
];

// From git, npm installs every tool of the build too, which takes a minute.
describe.each(ORIGINS.slice(0, process.env.TICKPROOF_INSTALL_FROM_GIT ? 2 : 1))('installed from %s', (name, origin) => {
  const project = join(folder, name);
  const command = join(project, 'node_modules/.bin/tickproof');
  const tickproof = (...args) => JSON.parse(shell(project, command, ...args, '--json'));

  beforeAll(() => {
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
    shell(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', origin());
    for (const path of ['docs/examples/pong.ts', 'docs/examples/orchard.ts', 'test/package/types.check.ts']) {
      cpSync(join(ROOT, path), join(project, path.split('/').at(-1)));
    }
  }, INSTALL_MS);

  test("the command runs, replays, checks and batches a user's game", () => {
    const bots = ['--bot', 'follower', '--bot', 'random'];
    const result = tickproof('run', 'pong.ts', ...bots, '--seed', '3', '--record', 'r.json');
    expect(result.outcome).toMatch(/wins/);
    expect(tickproof('replay', 'r.json', '--game', 'pong.ts')).toEqual(result);
    expect(tickproof('check', 'orchard.ts', '--runs', '3').failure).toBeFalsy();
    expect(tickproof('check', 'pepita', '--runs', '1').failure).toBeFalsy();
    tickproof('batch', 'pong.ts', ...bots, '--seeds', '1..4', '--jobs', '2', '--out', 'rows.jsonl');
    expect(JSON.parse(readFileSync(join(project, 'rows.jsonl'), 'utf8').split('\n')[2])).toEqual(result);
  });

  test('every entry loads, and they share one engine', () => {
    const script = `
      import { createSimulation, sceneOf } from 'tickproof';
      import { createCanvasRenderer } from 'tickproof/canvas';
      import { pepita } from 'tickproof/games';
      import { hypot } from 'tickproof/math';
      import { frameToText } from 'tickproof/terminal';
      import { checkGame } from 'tickproof/testing';
      import { tickproof } from 'tickproof/vitest';
      tickproof();
      const frame = frameToText(sceneOf(createSimulation(pepita)), { columns: 80, rows: 24 });
      console.log(hypot(3, 4), typeof createCanvasRenderer, /100/.test(frame), checkGame(pepita, { runs: 2 }).failure);`;
    expect(shell(project, process.execPath, '--input-type=module', '--eval', script)).toMatch(
      /5.* function .*true.* .*undefined/,
    );
  });

  // Both ways give the same files, and the rest is slow.
  if (name !== 'a tarball') return;

  test('bitecs mirrors a game, and a missing optional package is named with its command', async () => {
    tickproof('run', 'pepita', '--ticks', '3', '--record', 'short.json');
    const gif = spawnSync(command, ['replay', 'short.json', '--out', 'short.gif'], { cwd: project, encoding: 'utf8' });
    expect([gif.status, gif.stderr]).toEqual([2, expect.stringContaining('npm install @napi-rs/canvas')]);
    const queue = ['batch', 'pepita', '--queue', `redis://127.0.0.1:${await freePort()}`];
    const batch = spawnSync(command, queue, { cwd: project, encoding: 'utf8' });
    expect([batch.status, batch.stderr]).toEqual([2, expect.stringContaining('npm install bullmq ioredis')]);
    const script = `
      import { query } from 'bitecs';
      import { createSimulation } from 'tickproof';
      import { mirrorWorld } from 'tickproof/bitecs';
      import { pepita } from 'tickproof/games';
      const { world, components } = mirrorWorld(createSimulation(pepita));
      console.log(query(world, [components.Nest]).length + ' nest');
      await import('tickproof/pixi').catch(({ message }) => console.log(message));`;
    expect(shell(project, process.execPath, '--input-type=module', '--eval', script)).toMatch(
      /1 nest\n.*npm install pixi\.js/,
    );
  });

  test("the arcade serves a user's game", async () => {
    const server = spawn(command, ['serve', 'pong.ts', '--port', '0'], { cwd: project });
    onTestFinished(() => void server.kill());
    const [url] = /http:\S+/.exec(String((await once(server.stdout, 'data'))[0]));
    const page = await (await fetch(url)).text();
    const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], url));
    expect(await script.text()).toContain('steerPaddles');
  });

  test('the types compile in a fresh strict project, under the TypeScript before the one that wrote them', () => {
    const tsc = join(ROOT, 'node_modules/typescript6/bin/tsc');
    shell(project, process.execPath, tsc, '--init');
    expect(shell(project, process.execPath, tsc, '--noEmit', '--skipLibCheck', 'false', '--skipDefaultLibCheck')).toBe(
      '',
    );
  });
});
