import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseReplay, verifyReplay } from 'tickproof';
import { poobert } from 'tickproof/games';
import { expect, onTestFinished, test } from 'vitest';
import { openArcade } from '../browser/arcade-page.js';
import { serve } from '../browser/serving.js';
import { describeInBrowser } from '../support/browser.js';
import { expectRefusal, ROOT, sandbox } from '../support/cli.js';
import { delayed } from './delay-proxy.js';

/** Drawing is most of what these tests cost. */
const SMALL = { viewport: { width: 360, height: 300 } };

async function serveOnline(game) {
  const { url, stop } = await serve([game, '--online']);
  onTestFinished(stop);
  return url;
}

async function invite(page, url) {
  const host = await openArcade(page, url);
  await host.until('#mode').toBe('ready');
  await host.button('Invite').click();
  return { host, link: await page.getByLabel('Link for player 2', { exact: true }).inputValue() };
}

/** A headless page is never hidden, so this does what a browser would: it says so, and gives no more frames. */
const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
    if (value) {
      window.held = { request: requestAnimationFrame, frames: [] };
      window.requestAnimationFrame = (frame) => held.frames.push(frame);
    } else {
      window.requestAnimationFrame = held.request;
      for (const frame of held.frames) requestAnimationFrame(frame);
    }
  }, hidden);

test('an empty --host, which would mean all addresses, is refused, and so is --online with --out', () => {
  const { tickproof } = sandbox();
  expectRefusal(tickproof('serve', '--host', '', '--out', 'site'), 'Use an address or a name');
  expectRefusal(tickproof('serve', '--online', '--out', 'site'), 'cannot be used with');
});

describeInBrowser('matches in the arcade', (newPage) => {
  test('two pages play Poo*Bert over a slow link, through a hidden tab, a reload and a cut, to one replay', async () => {
    const proxy = await delayed(await serveOnline('poobert'), 25);
    const { host, link } = await invite(await newPage(SMALL), proxy.url);
    await host.until('#message').toBe('Waiting for player 2');
    const guest = await openArcade(await newPage(SMALL), link);
    const both = [host, guest];
    await guest.until('#presence').toMatch(/^Player 1 connected, ping \d+ msPlayer 2 \(you\) connected, ping \d+ ms$/);
    expect(Number(/\d+(?= ms)/.exec(await guest.text('#presence')))).toBeGreaterThanOrEqual(45);
    for (const side of both) await side.until('#mode').toBe('live');
    // Each hop paints a cube, and the other page shows the points for it.
    while (!/Poo [^B]*score [1-9]/.test(await guest.text('#hud'))) await host.press('ArrowDown');
    while (!/Bert .*score [1-9]/.test(await host.text('#hud'))) await guest.press('x');

    await setHidden(guest.page, true);
    await host.until('#message').toMatch(/^Waiting for player 2, whose tab is hidden/);
    await setHidden(guest.page, false);
    await guest.page.reload();
    await host.runs(30);
    proxy.cut();
    await host.runs(30);

    // Both hop off the board until they are out.
    while ((await host.text('#mode')) !== 'ended') {
      for (const side of both) await side.page.keyboard.press('ArrowUp');
      await host.page.waitForTimeout(100);
    }
    await guest.until('#message').toBe(await host.text('#message'));
    const text = await host.download('replay');
    expect(await guest.download('replay')).toBe(text);
    const replay = parseReplay(text);
    const movesOf = (player) => new Set(replay.inputs.flatMap(({ actions }) => actions[player] ?? []));
    expect([0, 1].map((player) => [...movesOf(player)])).toEqual([
      ['downLeft', 'upRight'],
      ['downRight', 'upRight'],
    ]);
    const { simulation, divergence } = verifyReplay(poobert, replay);
    expect([simulation.outcome, divergence]).toEqual(['lost', undefined]);
  });

  test('a desync stops both pages, which offer the replay and two states for diff', async () => {
    const game = join(ROOT, 'test/online/drifting.ts');
    const { host, link } = await invite(await newPage(SMALL), await serveOnline(game));
    const page = await newPage(SMALL);
    await page.addInitScript('globalThis.drift = 5');
    const guest = await openArcade(page, link);
    const box = sandbox({});
    for (const side of [host, guest])
      await side.until('#message').toMatch(/^Desync: .* differ at tick 60: .*Position\.y is 0 and 5$/);
    for (const player of [1, 2]) {
      const click = guest.button(`Download the state of player ${player}`).click();
      const [file] = await Promise.all([page.waitForEvent('download'), click]);
      box.write(`${player}.json`, readFileSync(await file.path(), 'utf8'));
    }
    expect(box.tickproof('diff', '1.json', '2.json').stdout).toMatch(/Position\.y\b.*0.*5/);
    expect(parseReplay(await guest.download('replay')).hashes[1].tick).toBe(60);

    await page.goto(link.slice(0, -1));
    await guest.until('#run-notices').toContain('There is no match at this link');
  });
});
