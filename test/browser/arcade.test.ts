import { readFileSync } from 'node:fs';
import { createSimulation, formatReplay, formatSave, loadSave, parseReplay, run, verifyReplay } from 'tickproof';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.js';
import { expectRefusal, sandbox } from '../support/cli.js';
import { play } from '../support/scenario.js';
import { openArcade } from './arcade-page.js';
import { serve, WALKER } from './serving.js';
import walker from './walker.js';

const recording = (inputs: string, game = walker) => run(createSimulation(game, { seed: 5 }), { inputs });

describeInBrowser('the arcade', (newPage) => {
  let server: Awaited<ReturnType<typeof serve>>;
  beforeAll(async () => {
    server = await serve([WALKER]);
  });
  afterAll(() => server?.stop());
  const visit = async (query = '', device = {}) => {
    const arcade = await openArcade(await newPage(device), server.url + query);
    await arcade.until('#mode').not.toBe('');
    return arcade;
  };

  test('a game waits for its player, takes each key once, and its replay verifies in Node', async () => {
    const { page, until, tick, frames, runs, press, download } = await visit('?seed=9');
    await frames(5);
    expect(await tick()).toBe(0);
    await until('#keys').toBe('→drightspacehop');
    await press('Space', 'Space', 'Space');
    await page.keyboard.down('ArrowRight');
    await until('#hud').toMatch(/walked \d\d+ hops 3/);
    await page.keyboard.up('ArrowRight');
    await press('p');

    const { tickproof } = sandbox({ 'run.json': await download('replay') });
    const { status, stdout } = tickproof('replay', 'run.json', '--game', WALKER, '--json');
    const result = JSON.parse(stdout);
    expect(status).toBe(0);
    expect(result).toMatchObject({ seed: 9, tick: await tick(), state: { hops: 3 } });
    await until('#hash').toBe(result.hash);
    expectRefusal(tickproof('replay', 'run.json'), 'not built in');

    // Keys typed in a pause are forgotten, and a clicked button does not keep the space bar.
    await press('Space', 'Space', 'p');
    await runs(6);
    await press('Space');
    await runs(6);
    await until('#hud').toContain('hops 4');
  });

  test('a key that is down at the end of a pause counts from the first tick, and losing the focus waits', async () => {
    const { page, until, text, tick, frames, runs, press } = await visit('?tick=5');
    await press('Space', 'Space');
    await page.keyboard.down('ArrowRight');
    await press('p');
    await runs();
    await page.evaluate(() => window.dispatchEvent(new Event('blur')));
    await until('#message').toContain('to play on');
    const stoppedAt = await tick();
    await frames();
    expect([await tick(), await text('#hud')]).toEqual([stoppedAt, `walked ${stoppedAt - 5} hops 0\nhello`]);
    await press('Space');
    await runs();
    expect(await text('#hud')).toContain(`walked ${stoppedAt - 5} hops 1`);
  });

  test('a bot plays on without the focus, and a dropped file opens in the page', async () => {
    const { page, until, runs } = await visit('?bot=marcher');
    await page.evaluate(() => window.dispatchEvent(new Event('blur')));
    await runs();
    const saved = play(createSimulation(walker, { seed: 8 }), '4 right');
    const areLeftToBrowser = await page.evaluate((save) => {
      const [words, file] = [new DataTransfer(), new DataTransfer()];
      words.setData('text/plain', 'words');
      file.items.add(new File([save], 'save.json'));
      const send = (type, dataTransfer) =>
        document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
      return [words, file].map((data) => [send('dragover', data), send('drop', data)]);
    }, formatSave(saved));
    expect(areLeftToBrowser).toEqual([
      [true, true],
      [false, false],
    ]);
    await until('#hash').toBe(saved.hash());
  });

  test('typing in the form neither steers the game nor works the shortcuts', async () => {
    const { page, until, text, runs, press } = await visit();
    await press('Space');
    await page.getByLabel('Seed', { exact: true }).pressSequentially('d p r');
    await runs();
    expect(await text('#hud')).toContain('walked 0 hops 1');
    await press('Escape', 'Space');
    await until('#hud').toContain('hops 2');
  });

  test('a run can be stepped, wound back and taken over, which replaces its future', async () => {
    const { until, text, tick, press, seek, download, runs, page } = await visit('?bot=marcher&tick=200');
    await press('n', 'n', 'b');
    expect([await tick(), await text('#last-tick')]).toEqual([201, '202']);
    await press('[');
    expect(await text('#hud')).toContain('walked 141 ');
    await seek(50);
    expect(await text('#hud')).toContain('walked 50 ');
    expect(loadSave(walker, await download('save')).tick).toBe(50);

    await press('t');
    await until('#message').toContain('to play on');
    expect(await text('#last-tick')).toBe('50');
    await press('Space');
    await runs();
    const replay = parseReplay(await download('replay'));
    expect(replay.inputs.slice(0, 2)).toEqual([
      { ticks: 50, actions: [['right']] },
      { ticks: 1, actions: [['hop']] },
    ]);
    expect(verifyReplay(walker, replay).divergence).toBeUndefined();

    // Watching one's own past ends in a wait, not in live play.
    await press('b', 'b', 'b', '+', 'p');
    await until('#mode').toBe('ready');
    expect(await page.getByLabel('Speed').inputValue()).toBe('2');
    await page.getByLabel('Player 1').selectOption('marcher');
    await until('#hud').toMatch(/walked [6-9]\d|walked \d{3}/);
  });

  test('whatever replaces a run can be undone, and a reload loses nothing', async () => {
    const { page, until, press, download, open, button, seek, tick } = await visit('?tick=5');
    await press('Space', 'n', 'n', 'n', 'n', 'n');
    await seek(8);
    const original = await download('replay');
    const replacements = [
      [() => press('r'), '0', () => button('Bring back the last run').click()],
      [() => press('t'), '8', () => press('u')],
      [() => open('f.json', formatReplay(recording('3 right'))), '3', () => page.goBack()],
      [() => button('Random').click(), '0', () => press('Control+z')],
    ];
    for (const [replace, lastTick, undo] of replacements) {
      await replace();
      await until('#last-tick').toBe(lastTick);
      await undo();
      await until('#last-tick').toBe('10');
      expect(await tick()).toBe(8);
    }
    await page.getByLabel('sign', { exact: true }).fill('not applied');
    await page.reload();
    await until('#position').toBe('tick 8 / 10');
    expect(await download('replay')).toBe(original);
    expect(await page.getByLabel('sign', { exact: true }).inputValue()).toBe('not applied');
  });

  test('the address keeps the paused tick and the first players, and a person takes over at normal speed', async () => {
    const { page, until, press, seek } = await visit('?bot=marcher&tick=60');
    const query = () => expect.poll(() => page.url().slice(server.url.length), { timeout: 60_000 });
    await query().toBe('?game=walker&seed=1&bot=marcher&tick=60');
    await seek(40);
    await query().toBe('?game=walker&seed=1&bot=marcher&tick=40');
    await press('+', '+', '+', '+', 't');
    await until('#caveat').toContain('The players changed at tick 40');
    await query().toBe('?game=walker&seed=1&bot=marcher');
    expect(await page.getByLabel('Speed').inputValue()).toBe('1');
  });

  test('Cancel on a long link keeps its seed and options', async () => {
    const { page, until, button } = await openArcade(
      await newPage(),
      `${server.url}?seed=7&set.sign=far&bot=random&tick=9999999`,
    );
    await button('Cancel').click();
    await until('#hud').toContain('far');
    expect(page.url()).toBe(`${server.url}?game=walker&seed=7&bot=random&set.sign=far`);
  });

  test('the form starts a run that the address brings back, even with a long text', async () => {
    const { page, until, button } = await visit();
    const sign = `<img src=x onerror=alert(1)>\n${'&#'.repeat(9000)}`;
    await page.getByLabel('Examples of sign').selectOption({ index: 2 });
    expect(await page.getByLabel('sign', { exact: true }).inputValue()).toBe('two\nlines');
    await page.getByLabel('sign', { exact: true }).fill(sign);
    await page.getByLabel('Seed', { exact: true }).fill('a b');
    await page.getByLabel('players', { exact: true }).selectOption('2');
    await page.getByLabel('end tick').fill('20');
    await page.getByLabel('night').check();
    await button('New game').click();
    await page.getByLabel('Player 2').selectOption('idle');
    await until('#keys').toBe('Player 1→drightspacehop');

    await page.reload();
    const options = { sign, players: 2, endTick: 20, night: true };
    await until('#hash').toBe(createSimulation(walker, { seed: 'a b', options }).hash());
    await until('#hud').toBe(`walked 0 hops 0\n${sign}`);
    expect(await page.getByLabel('Player 2').inputValue()).toBe('idle');
    expect(await page.getByLabel('night').isChecked()).toBe(true);
    await page.keyboard.press('d');
    await until('#message').toBe('Outcome: won');
    await button('Play again').click();
    await until('#last-tick').toBe('0');
  });

  test('a reload keeps the run even if the browser drops the state of its entry, and a new address does not', async () => {
    const { page, until, press } = await visit('?seed=4');
    await press('Space', 'Space');
    await until('#hud').toContain('hops 2');
    await page.addInitScript(() => history.replaceState(null, ''));
    await page.reload();
    await until('#hud').toContain('hops 2');
    await page.goto(`${server.url}?seed=5`);
    await until('#hash').toBe(createSimulation(walker, { seed: 5 }).hash());
  });

  test('a broken file or option shows its cause as text, and the game runs on', async () => {
    const { page, until, button, open, runs, tick } = await visit('?bot=marcher&seed=3');
    const replay = formatReplay(recording('5 right'));
    const cases: [string | Buffer, RegExp][] = [
      ['', /^f\.json: the file is empty/],
      [replay.slice(0, 80), /^f\.json line \d+, column \d+: .*cut short/],
      [Buffer.from([137, 80, 0, 0, 0, 0, 1]), /^f\.json line 1: this is not text/],
      [replay.replace('walker', '<b>other</b>'), /^f\.json: its game "<b>other<\/b>" is not in this arcade/],
      [replay.replace('5 right', '5 fly'), /^f\.json.*unknown action "fly"/],
    ];
    await runs();
    const before = await tick();
    for (const [content, cause] of cases) {
      await open('f.json', content);
      await until('#run-notices').toMatch(cause);
    }
    await page.getByLabel('sign', { exact: true }).fill('<i>no!</i>');
    await button('New game').click();
    await until('#run-notices').toContain('sign line 1: no shouting: <i>no!</i>');
    await page.getByLabel('end tick').fill('1.5');
    await button('New game').click();
    await until('#run-notices').toContain('endTick must be a whole number from 0 to 9999');
    expect(await tick()).toBeGreaterThan(before);
    await runs();
    expect(page.url()).toBe(`${server.url}?game=walker&seed=3&bot=marcher`);
  });

  test('a broken address shows its cause, stays as typed, and only its wrong parts are left out', async () => {
    const { page, until } = await visit();
    for (const [query, cause] of [
      ['?game=nope', 'unknown game "nope"; use one of walker'],
      ['?set.players=3', 'players must be one of 1, 2'],
      ['?bot=constructor', 'unknown bot "constructor"'],
      ['?tick=-1', 'tick must be a whole number'],
    ]) {
      await page.goto(server.url + query);
      await until('#run-notices').toContain(cause);
      await until('#mode').toBe('ready');
      expect(page.url()).toBe(server.url + query);
    }
    await page.goto(`${server.url}?seed=2&set.endTick=-1&set.sign=kept&set.night=true#seed=9`);
    await until('#hud').toContain('kept');
    expect(await page.getByLabel('Seed', { exact: true }).inputValue()).toBe('9');
    await page.goto(`${server.url}?set.sign=no!&set.players=2`);
    await until('#run-notices').toContain('no shouting');
    await until('#keys').toContain('Player 2');
  });

  test('an opened replay plays to its end and says whether it matches, and a save goes on', async () => {
    const { until, text, open, button } = await visit();
    await open('good.json', Buffer.from(`\ufeff${formatReplay(recording('9 right\n1 hop'))}`, 'utf16le'));
    await until('#message').toBe('End of the replay');
    expect(await text('#hud')).toContain('walked 9 hops 1');
    expect(await text('#run-notices')).toContain('good.json is verified');

    const stumble = ({ state, tick }) => Object.assign(state, tick === 70 && { hops: 5 });
    const older = { ...walker, version: 0, systems: [...walker.systems, stumble] };
    await open('old.json', formatReplay(recording('200 right', older)));
    await until('#run-notices').toMatch(/made with version 0 of the rules.*diverged between ticks 61 and 120/);
    await button('Go to tick 61').click();
    await until('#mode').toBe('paused');
    expect(await text('#hud')).toContain('walked 61 ');

    const saved = play(createSimulation(walker, { seed: 8 }), '33 right');
    await open('save.json', formatSave(saved));
    await until('#hash').toBe(saved.hash());
    await until('#mode').toBe('ready');
  });

  test('a long replay can be cancelled while it opens, and the game runs on', async () => {
    const { page, open, runs } = await visit('?bot=marcher');
    // From inside the page, so that the click comes in time on a machine of any speed.
    const cancelled = page.evaluate(async () => {
      const cancel = document.getElementById('cancel');
      while (!cancel.checkVisibility()) await new Promise(requestAnimationFrame);
      cancel.click();
    });
    await open('long.json', formatReplay({ ...recording('1'), inputs: [{ ticks: 10_000_000, actions: [] }] }));
    await cancelled;
    await runs();
    expect(await page.getByRole('progressbar').isVisible()).toBe(false);
    expect(page.url()).toContain('seed=1&bot=marcher');
  });

  test('a system that throws is named, and the run up to it can be wound back and downloaded', async () => {
    const { until, press, seek, download, button, text } = await visit('?bot=marcher&set.faultTick=12');
    const message = 'walker, tick 12, system walk: tripped';
    const line =
      readFileSync(WALKER, 'utf8')
        .split('\n')
        .findIndex((code) => code.includes('tripped')) + 1;
    const placed = `${message} (test/browser/walker.ts:${line})`;
    await until('#message').toBe(placed);
    expect(parseReplay(await download('replay')).error).toBe(message);
    await button('Download save').click();
    await until('#run-notices').toContain('cannot save');
    await seek(11);
    expect([await text('#mode'), await text('#hud')]).toEqual(['paused', 'walked 11 hops 0\nhello']);
    await download('save');
    await until('#run-notices').toBe('');
    await press('n');
    await until('#message').toBe(placed);
  });

  test('the inspector shows the state and entities of the playhead, and filters them', async () => {
    const { page, until, seek } = await visit('?bot=marcher&tick=30');
    await seek(7);
    await until('#state').toBe('walked7hops0');
    await until('#entities').toMatch(/^1Position x=0 y=0Walker2Position x=\d+ y=0Stone$/);
    await page.getByLabel('Filter entities').fill('sto');
    await until('#entities').toMatch(/^2Position/);
    await until('#entity-count').toBe('1 of 2');
    await page.getByText('Inspector').click();
    await seek(9);
    await until('#hash').toBe(play(createSimulation(walker), '9 right').hash());
  });

  test('on a phone the page fits, and buttons made from the keys play', async () => {
    const phone = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };
    const { page, until, button } = await visit('', phone);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    await button('hop').tap();
    await button('hop').tap();
    await button('right').tap();
    await until('#hud').toMatch(/walked [1-9]\d* hops 2/);
  });
});
