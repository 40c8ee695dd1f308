import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createSimulation, parseReplay, run, verifyReplay } from 'tickproof';
import { games } from 'tickproof/games';
import { expect, onTestFinished, test } from 'vitest';
import { describeInBrowser } from '../support/browser.js';
import { ROOT, sandbox } from '../support/cli.js';
import { openArcade } from './arcade-page.js';
import { serve, WALKER } from './serving.js';

const source = readFileSync(WALKER, 'utf8');

describeInBrowser('the arcade around a game', (newPage) => {
  test('a page follows edits to a game and its imports, through errors and back', async () => {
    const game = `import { word } from './word.js';\n${source.replace("default: 'hello'", 'default: word')}`;
    const { folder, write } = sandbox({ 'game.ts': game, 'word.ts': 'export const word = ;' });
    const { url, stop } = await serve(['game.ts'], folder);
    onTestFinished(stop);
    const { until, runs } = await openArcade(await newPage(), `${url}?bot=marcher`);
    await until('#build-notices').toContain('word.ts line 1, column 21: Unexpected ";"');

    write('word.ts', "export const word = 'first';");
    await until('#hud').toContain('first');
    await until('#build-notices').toBe('');
    write('game.ts', `import './missing.js';\n${game}`);
    await until('#build-notices').toContain('Could not resolve "./missing.js"');
    await runs();
    write('game.ts', game.replace('ticksPerSecond: 60', 'ticksPerSecond: 0'));
    await until('#run-notices').toContain('ticksPerSecond must be a number above 0');
    write('game.ts', game.replace('default: word', "default: await Promise.resolve('second')"));
    await until('#hud').toContain('second');
    await until('#mode').toBe('bot');
  });

  test('a game that cannot start says why once, and does not blame the address', async () => {
    const game = "import walker from './walker.js'; export default { ...walker, view: () => 7 };";
    const { url, stop } = await serve(['game.ts'], sandbox({ 'walker.ts': source, 'game.ts': game }).folder);
    onTestFinished(stop);
    const { until, text } = await openArcade(await newPage(), url);
    await until('#run-notices').toContain('scene');
    expect((await text('#run-notices')).match(/address|not 7/g)).toEqual(['not 7']);
  });

  test('a page outlives its server and a faulty edit, with its recording, its paused tick and what was typed', async () => {
    const { folder, write } = sandbox({ 'game.ts': source });
    const first = await serve(['game.ts'], folder);
    onTestFinished(first.stop);
    const { page, until, press } = await openArcade(await newPage(), `${first.url}?tick=20`);
    await until('#mode').toBe('paused');
    await press('Space', 'n');
    await page.getByLabel('sign', { exact: true }).fill('typed');
    await first.stop();
    write('game.ts', source.replace('tick === options.faultTick', 'tick === 3'));
    onTestFinished((await serve(['game.ts'], folder, new URL(first.url).port)).stop);
    await until('#message').toContain('tick 3, system walk: tripped');
    write('game.ts', source.replace('state.hops++', 'state.hops += 5'));
    await until('#hud').toContain('hops 5');
    await until('#position').toBe('tick 21 / 21');
    expect(await page.getByLabel('sign', { exact: true }).inputValue()).toBe('typed');
  });

  test('a game written out with --out plays with no server, and the inspector shows values of every type', async () => {
    const state = "hops: 0, far: 123456.75, isDark: true, motto: '<b> x', deck: listOf('u8'), tiles: gridOf('u8') }";
    const game = `import { gridOf, listOf } from 'tickproof';\n${source.replace('hops: 0 }', state)}`;
    const { tickproof, path } = sandbox({ 'game.ts': game });
    expect(tickproof('serve', 'game.ts', '--out', 'my site/game').status).toBe(0);
    const { until, press } = await openArcade(await newPage(), pathToFileURL(path('my site/game/index.html')).href);
    await until('#mode').toBe('ready');
    await press('Space');
    await until('#hud').toContain('hops 1');
    await until('#state').toContain('far123456.75isDarktruemotto"<b> x"deck[]tiles0×0 grid');
  });

  test('the built arcade plays every game from a deep folder of a plain web host', async () => {
    const strays: string[] = [];
    const host = createServer(({ url = '' }, response) => {
      const [, name] = /^\/a\/b\/([\w.]*)(\?|$)/.exec(url) ?? [];
      if (name === undefined) strays.push(url);
      if (name?.endsWith('.css')) response.setHeader('Content-Type', 'text/css');
      response.end(readFileSync(join(ROOT, 'dist/arcade', name || 'index.html')));
    });
    await once(host.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void host.close());
    const url = `http://127.0.0.1:${host.address().port}/a/b/`;
    const { page, until, button, press, runs, download } = await openArcade(await newPage(), url);

    for (const game of Object.values(games)) {
      await button(game.name).click();
      await until('#mode').toBe('ready');
      const binding = game.keys.find(({ keys }) => keys.some((key) => key.length === 1));
      await press(binding.keys.find((key) => key.length === 1));
      await runs();
      const replay = parseReplay(await download('replay'));
      expect(replay.inputs[0].actions.flat()).toEqual([binding.action]);
      expect(verifyReplay(game, replay).divergence).toBeUndefined();

      const bots = Object.keys(game.bots).slice(0, 1);
      const inNode = createSimulation(game, { seed: 4 });
      run(inNode, { bots, ticks: 300 });
      await page.goto(`${url}?game=${game.name}&seed=4&bot=${bots[0]}&tick=300`);
      await until('#hash').toBe(inNode.hash());
    }
    expect(strays).toEqual([]);
  });
});
