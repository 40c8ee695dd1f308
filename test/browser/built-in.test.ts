import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createSimulation, formatSave, loadSave } from 'tickproof';
import { pepita, underwater } from 'tickproof/games';
import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.js';
import { ROOT } from '../support/cli.js';
import { openArcade } from './arcade-page.js';

const ARCADE = pathToFileURL(join(ROOT, 'dist/arcade/index.html')).href;
const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

describeInBrowser('the arcade of the built-in games', (newPage) => {
  test('Back brings back the run before another game, and a broken save names its cause', async () => {
    const query = '?game=underwater&seed=42&bot=hunter&tick=90';
    const { page, until, text, button, open } = await openArcade(await newPage(), ARCADE + query);
    await until('#tick').toBe('90');
    await until('#goal').toBe(underwater.description);
    const hash = await text('#hash');
    await button('underwater').click();
    await button('pepita').click();
    await until('#goal').toBe(pepita.description);
    await page.goBack();
    await until('#hash').toBe(hash);
    expect(page.url()).toBe(ARCADE + query);

    const save = JSON.parse(formatSave(createSimulation(underwater)));
    await open('s.json', JSON.stringify({ ...save, state: { ...save.state, level: 7 } }));
    await until('#run-notices').toContain('s.json: state.level is 7, which underwater cannot show');
  });

  test('each step takes the key pressed before it, even after a list was closed unchanged', async () => {
    const { page, until, press, download } = await openArcade(
      await newPage(),
      `${ARCADE}?game=pepita&set.phase=1&tick=0`,
    );
    await until('#message').toBe('Paused at tick 0');
    await press(
      ...['Up', 'Up', 'Right', 'Right', 'Right', 'Right', 'Up', 'Up', 'Up'].flatMap((way) => [`Arrow${way}`, 'n']),
    );
    await page.getByLabel('Player 1').click();
    await press('Escape');
    await press('ArrowUp', 'n');
    expect(await page.getByLabel('Player 1').inputValue()).toBe('');
    const { Position, Pepita, single } = loadSave(pepita, await download('save')).world;
    expect([Position.x[single(Pepita)], Position.y[single(Pepita)]]).toEqual([4, 6]);
  });

  test("keys keep their place on AZERTY and Cyrillic layouts, and the help shows the person's letters", async () => {
    const { page, until, download, frames } = await openArcade(await newPage(), `${ARCADE}?game=poobert&tick=0`);
    await until('#keys').toContain(',↓down left.→down right');
    const type = async (...keys) => {
      await page.evaluate((list) => {
        for (const [key, code] of list) {
          for (const kind of ['keydown', 'keyup']) {
            document.body.dispatchEvent(new KeyboardEvent(kind, { key, code, bubbles: true, cancelable: true }));
          }
        }
      }, keys);
      await frames(2);
    };
    await type([';', 'Comma'], ['n', 'KeyN']);
    await until('#keys').toContain(';↓down left:→down right');
    await type(['ю', 'Period'], ['т', 'KeyN']);
    await until('#keys').toContain('б↓down leftю→down right');
    expect(JSON.parse(await download('replay')).inputs).toEqual(['1 downLeft', '1 downRight']);
  });

  test('a thumb that slides takes the next button, the other swims, and the pad stays put and in sight', async () => {
    const { page, until, button, download, runs } = await openArcade(
      await newPage(phone(390, 844)),
      `${ARCADE}?game=underwater`,
    );
    await until('#mode').toBe('ready');
    const middleOf = async (name) => {
      const { x, y, width, height } = await button(name).boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    };
    const [left, right, swim] = [await middleOf('left'), await middleOf('right'), await middleOf('swim')];
    expect([right.x < 195, swim.x > 195]).toEqual([true, true]);
    const device = await page.context().newCDPSession(page);
    const touch = (type, ...points) =>
      device.send('Input.dispatchTouchEvent', { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
    await touch('touchStart', left, swim);
    await runs();
    await touch('touchMove', right, swim);
    await runs();
    await touch('touchEnd');
    expect(JSON.parse(await download('replay')).inputs.join()).toMatch(/left swim.*\d right swim/);

    await page.evaluate(() => {
      scrollTo(0, 0);
      document.getElementById('status').style.height = '80px';
    });
    expect(await middleOf('left')).toEqual(left);
    await page.setViewportSize({ width: 844, height: 390 });
    const bar = await page.locator('#bar').boundingBox();
    expect(bar.y + bar.height).toBeLessThanOrEqual(390);
  });
});
