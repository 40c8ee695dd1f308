import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../support/cli.js';

it('the vitest plugin gives checkGame what the command has', () => {
  // Inside the package, so that `tickproof` resolves to the build as it does for a user.
  const folder = join(ROOT, '.cache/plugin');
  const files = {
    'vitest.config.ts': `import { tickproof } from 'tickproof/vitest';
      export default { plugins: [tickproof()], test: { server: { deps: { external: [/dist/] } } } };`,
    'tsconfig.json': '{}',
    'games.ts': `import { defineGame, defineSchema } from 'tickproof';
      interface Unused { line: number }
      const schema = defineSchema({ components: { Orb: { hp: 'u8' } }, state: { x: 0 } });
      const game = (rule: (world: any) => void, view?: any) => defineGame({ name: 'g', schema, ticksPerSecond: 1, setup: (w) => w.spawn({ Orb: {} }), systems: [rule], view });
      const SINES = [1, 2].map((angle) => Math.sin(angle));
      const LUCK = Math.random();
      export const lucky = game(({ state }) => { state.x = LUCK; });
      export const wavy = game(({ state }) => { state.x = SINES[1]; });
      export const growing = game(({ state, tick }) => { state.x = 1.1 ** tick; });
      export const late = game((world) => { void (async () => { await world; })(); });
      export const hungry = game(({ tick }) => { for (const all = []; tick === 2; ) all.push(new Array(4000).fill(0.5)); });
      export const wrapping = game(({ Orb }) => { Orb.hp[1]--; });
      export const sound = game(({ state }) => { state.x = 2 ** 8 + Math.round(9 * SINES[0]); }, () => ({ width: SINES[0], height: LUCK + 1, background: '#000', shapes: [], hud: [] }));`,
    'games.test.ts': `
      import { checkGame } from 'tickproof/testing';
      import { test } from 'vitest';
      import * as games from './games.js';
      test('all', () => {
        for (const [name, game] of Object.entries(games)) {
          const { failure: f, warnings: [w] } = checkGame(game, { runs: 1, ticks: 5 });
          console.log('>', name, f ? [f.property, f.source.file, f.source.line].join(' ') : (w?.message ?? 'passes'));
        }
      }, 60_000);`,
  };
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const vitest = join(ROOT, 'node_modules/vitest/vitest.mjs');
  const env = { ...process.env, NO_COLOR: '1' };
  const { stdout, stderr } = spawnSync(process.execPath, [vitest, 'run', '--reporter=verbose'], {
    cwd: folder,
    env,
    timeout: 100_000,
    encoding: 'utf8',
  });
  expect(stdout.match(/^> .*/gm)?.sort(), stderr).toEqual([
    '> growing determinism games.ts 9',
    '> hungry no errors games.ts 11',
    '> late determinism games.ts 10',
    '> lucky determinism games.ts 6',
    '> sound passes',
    '> wavy determinism games.ts 5',
    '> wrapping at tick 1, systems[0] stored -1 in Orb.hp, which wraps to 255; if that is meant, write & 255 (games.ts:12)',
  ]);
});
