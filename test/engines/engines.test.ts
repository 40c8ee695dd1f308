import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createSimulation, run } from 'tickproof';
import { pepita } from 'tickproof/games';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.js';
import { ROOT, sandbox } from '../support/cli.js';
import { expected, script } from '../support/fixture-program.js';
import { describeWith } from '../support/program.js';
import { launchFirefox } from './firefox.js';

const FIREFOX = { title: 'Firefox', variable: 'TICKPROOF_FIREFOX', names: ['firefox-esr', 'firefox'] };
const JAVASCRIPTCORE = { title: "JavaScriptCore's shell", variable: 'TICKPROOF_JSC', names: ['jsc'] };
const isRequired = process.env.TICKPROOF_REQUIRE_ENGINES === '1';
/** WebDriver's codes for these keys. */
const [UP, RIGHT] = ['\ue013', '\ue014'];

describeWith(FIREFOX, isRequired, 'in Firefox', (path) => {
  let firefox: Awaited<ReturnType<typeof launchFirefox>>;
  beforeAll(async () => {
    firefox = await launchFirefox(path);
  });
  afterAll(() => firefox?.close());

  test('a game played with the keys has the hash that it has in Node, and a restart can be undone', async () => {
    const until = (id) =>
      expect.poll(() => firefox.evaluate(`document.getElementById('${id}').textContent`), { timeout: 60_000 });
    await firefox.visit(`${pathToFileURL(join(ROOT, 'dist/arcade/index.html'))}?game=pepita&seed=4&tick=0`);
    await until('mode').toBe('paused');
    await firefox.press(UP, 'n', UP, 'n', RIGHT, 'n');
    const inNode = createSimulation(pepita, { seed: 4 });
    run(inNode, { inputs: '1 up\n1\n1 up\n1 right' });
    await until('hash').toBe(inNode.hash());

    await firefox.press('r');
    await until('last-tick').toBe('0');
    await firefox.press('u');
    await until('last-tick').toBe('4');
    await firefox.press('p');
    await until('tick').toMatch(/\d\d/);
    await firefox.press('p');
  });

  test('stored replays and tickproof/math give the stored results', async () => {
    expect(JSON.parse(await firefox.evaluate(script))).toEqual(expected);
  });
});

describeWith(JAVASCRIPTCORE, isRequired, 'on JavaScriptCore', (path) => {
  test('stored replays and tickproof/math give the stored results', () => {
    const box = sandbox({ 'program.js': `${script};print(globalThis.results)` });
    expect(JSON.parse(execFileSync(path, [box.path('program.js')], { encoding: 'utf8' }))).toEqual(expected);
  });
});

describeInBrowser('in a browser', (newPage) => {
  test('stored replays and tickproof/math give the stored results on Chromium', async () => {
    expect(JSON.parse(await (await newPage()).evaluate(script))).toEqual(expected);
  });
});
