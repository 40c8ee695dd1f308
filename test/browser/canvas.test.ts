import { createSimulation, run } from 'tickproof';
import { games } from 'tickproof/games';
import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.js';
import { withLibrary } from './library-page.js';

const [RED, GREEN, BLUE, BLACK] = ['#ff0000', '#00ff00', '#0000ff', '#000000'];
const sprite = { palette: { r: RED, g: GREEN }, rows: ['rg', 'r.'] };
const sceneWith = (shapes, hud = []) => ({ width: 10, height: 10, background: BLACK, shapes, hud });

const EVERY_SHAPE = sceneWith([
  { kind: 'rectangle', x: 0, y: 0, width: 2, height: 2, color: RED },
  { kind: 'rectangle', x: 1, y: 1, width: 1, height: 1, color: BLUE },
  { kind: 'ellipse', x: 4, y: 0, width: 6, height: 4, color: GREEN },
  { kind: 'sprite', x: 0, y: 4, width: 2, height: 2, sprite },
  { kind: 'sprite', x: 4, y: 4, width: 2, height: 2, sprite, flipX: true },
  { kind: 'polygon', points: JSON.parse('[[0, 7], [3, 10], [0, 10]]'), color: BLUE },
  { kind: 'rectangle', x: 9, y: 5, width: 1, height: 1, color: RED, opacity: 0.2 },
  { kind: 'label', text: '█<&', x: 5, y: 8.5, size: 2, align: 'left', color: GREEN },
]);
/** The colour in the middle of some of its unit squares. */
const EXPECTED = [
  [0, 0, RED],
  [1, 1, BLUE],
  [7, 2, GREEN],
  [4, 0, BLACK],
  [0, 5, RED],
  [1, 4, GREEN],
  [1, 5, BLACK],
  [4, 4, GREEN],
  [4, 5, BLACK],
  [0, 9, BLUE],
  [2, 7, BLACK],
  [9, 5, '#330000'],
  [5, 8, GREEN],
  [4, 8, BLACK],
];

describeInBrowser('the canvas renderer', (newPage) => {
  const drawn = async (scene, style: string, device = {}) => {
    const page = await withLibrary(await newPage(device), `<canvas id="c" style="${style}"></canvas><p id="hud"></p>`);
    await page.evaluate((shown) => {
      window.renderer = lib.createCanvasRenderer(c);
      renderer.draw(shown);
      return settled();
    }, scene);
    return page;
  };

  test('every kind of shape is painted in its place, and the SVG renderer of the docs agrees', async () => {
    const page = await drawn(EVERY_SHAPE, 'width: 200px');
    const sample = () =>
      page.evaluate(
        (points) => points.map(([x, y]) => [x, y, ...colorsIn(c, x * 20 + 10, y * 20 + 10, 1, 1)]),
        EXPECTED,
      );
    expect(await sample()).toEqual(EXPECTED);

    await page.evaluate(async (scene) => {
      const image = new Image();
      lib
        .createSvgRenderer((svg) => image.setAttribute('src', `data:image/svg+xml,${encodeURIComponent(svg)}`))
        .draw(scene);
      await image.decode();
      c.getContext('2d').clearRect(0, 0, 200, 200);
      c.getContext('2d').drawImage(image, 0, 0, 200, 200);
    }, EVERY_SHAPE);
    expect(await sample()).toEqual(EXPECTED);
  });

  test('at any scale sprites stay crisp, and neighbouring shapes leave no seam', async () => {
    const tiles = Array.from({ length: 100 }, (_, i) => ({ x: i % 10, y: Math.floor(i / 10), width: 1, height: 1 }));
    const page = await drawn(sceneWith([]), 'width: 217px');
    const colorsOf = (shapes) =>
      page.evaluate((scene) => {
        renderer.draw(scene);
        return colorsIn(c);
      }, sceneWith(shapes));
    const solid = { ...sprite, rows: ['rgr', 'grg'] };
    expect(await colorsOf(tiles.map((box) => ({ kind: 'sprite', ...box, sprite: solid })))).toEqual([GREEN, RED]);
    expect(await colorsOf(tiles.map((box) => ({ kind: 'rectangle', ...box, color: RED })))).toEqual([RED]);
    const halves = ['[[-1, -2], [12, 11], [-1, 11]]', '[[-1, -2], [12, 11], [12, -2]]'];
    const [darkest] = await colorsOf(halves.map((list) => ({ kind: 'polygon', points: JSON.parse(list), color: RED })));
    // Without an outline, the seam has three quarters of the colour.
    expect(Number.parseInt(darkest.slice(1, 3), 16)).toBeGreaterThan(0xf0);
  });

  test('the canvas has a pixel for each of the screen, follows its size without a draw, and keeps proportions', async () => {
    const page = await drawn(sceneWith([]), '', { deviceScaleFactor: 2 });
    const sizes = () => page.evaluate(() => settled().then(() => [c.clientWidth, c.clientHeight, c.width, c.height]));
    expect(await sizes()).toEqual([300, 300, 600, 600]);
    await page.evaluate(() => Object.assign(c.style, { width: '200px', height: '100px' }).width);
    expect(await sizes()).toEqual([200, 100, 400, 200]);
    const strips = () =>
      page.evaluate(() => [colorsIn(c, 0, 0, 100), colorsIn(c, 100, 0, 200), colorsIn(c, 300, 0, 100)]);
    expect(await strips()).toEqual([['clear'], [BLACK], ['clear']]);
  });

  test('a tiny label grows to 10 CSS pixels and stays in the picture, but does not cover a thumbnail', async () => {
    const label = { kind: 'label', text: 'a', x: 0, y: 0, size: 0.05, color: RED, background: RED };
    const page = await drawn(sceneWith([label]), 'width: 600px', { deviceScaleFactor: 2 });
    // Its plate is one and a half times as high as its letters.
    const around = (x, end) =>
      page.evaluate(([x, end]) => [colorsIn(c, x, 0, 1, end), colorsIn(c, x, end, 1, 9)], [x, end]);
    expect(await around(12, 30)).toEqual([[RED], [BLACK]]);
    await page.evaluate(() => Object.assign(c.style, { width: '120px' }) && settled());
    expect(await around(5, 12)).toEqual([[RED], [BLACK]]);
  });

  test('the HUD is painted under the picture, or else is text in the element given', async () => {
    const scene = sceneWith([], ['<b>score</b> 1', 'lives 2']);
    const page = await drawn(scene, 'width: 240px');
    expect(await page.evaluate(() => [c.height, colorsIn(c, 0, 0, 240, 240)])).toEqual([260, [BLACK]]);
    expect((await page.evaluate(() => colorsIn(c, 0, 240, 240, 20))).length).toBeGreaterThan(2);
    await page.evaluate((shown) => {
      renderer.close();
      lib.createCanvasRenderer(c, { hud }).draw(shown);
      return settled();
    }, scene);
    expect(await page.evaluate(() => [c.height, hud.textContent])).toEqual([240, '<b>score</b> 1\nlives 2']);
  });

  test('the keyboard keeps its keys from the page, and none sticks', async () => {
    const page = await withLibrary(await newPage(), '<input id="field"><div style="height: 9000px"></div>');
    await page.evaluate(() => {
      const hold = (action, ...keys) => ({ action, keys, mode: 'hold' });
      window.keyboard = lib.createCanvasKeyboard([hold('sink', 'down', 's', ','), hold('fire', 'space')]);
      window.addEventListener('keydown', (event) => Object.assign(window, { wasKept: event.defaultPrevented }));
    });
    // Each press is given a tick first, so the third tick shows what is still held.
    const held = () => page.evaluate(() => [1, 2, 3].map(() => keyboard.read().flat())[2]);
    const wasKept = () => page.evaluate(() => window.wasKept);

    await page.keyboard.down('ArrowDown');
    expect([await held(), await wasKept()]).toEqual([['sink'], true]);
    await page.evaluate(() => window.dispatchEvent(new Event('blur')));
    expect(await held()).toEqual([]);
    await page.keyboard.up('ArrowDown');

    // The key goes down as a comma and comes up as a less-than sign.
    await page.keyboard.down('Comma');
    await page.keyboard.down('Shift');
    await page.keyboard.up('Comma');
    await page.keyboard.up('Shift');
    expect(await held()).toEqual([]);

    await page.keyboard.down('Space');
    await page.focus('#field');
    await page.keyboard.up('Space');
    await page.keyboard.down('s');
    expect([await held(), await page.inputValue('#field')]).toEqual([[], 's']);
    await page.keyboard.up('s');

    await page.evaluate(() => field.blur());
    await page.keyboard.press('Alt+s');
    expect(await wasKept()).toBe(false);
    const withAltGr = { key: ',', code: 'KeyQ', ctrlKey: true, altKey: true, modifierAltGraph: true, bubbles: true };
    await page.evaluate((init) => document.body.dispatchEvent(new KeyboardEvent('keydown', init)), withAltGr);
    expect(await held()).toEqual(['sink']);
    await page.evaluate(() => keyboard.close());
    await page.keyboard.down('s');
    expect([await held(), await wasKept()]).toEqual([[], false]);
  });

  test('with a target, the keyboard takes keys only in that element, and their release anywhere', async () => {
    const page = await withLibrary(await newPage(), '<canvas id="c" tabindex="0"></canvas>');
    await page.evaluate(() => {
      window.keyboard = lib.createCanvasKeyboard([{ action: 'sink', keys: ['s'], mode: 'hold' }], { target: c });
    });
    const read = () => page.evaluate(() => keyboard.read().flat());
    await page.keyboard.press('s');
    expect(await read()).toEqual([]);
    await page.focus('#c');
    await page.keyboard.down('s');
    expect([await read(), await read()]).toEqual([['sink'], ['sink']]);
    await page.evaluate(() => c.blur());
    await page.keyboard.up('s');
    expect(await read()).toEqual([]);
  });

  test('the embedding example of the docs plays, and stops when it is taken down', async () => {
    const page = await withLibrary(await newPage(), '<canvas id="c" style="width: 160px"></canvas>');
    await page.evaluate(() => Object.assign(window, { stop: lib.embed(c) }) && settled());
    const corner = () => page.evaluate(() => colorsIn(c, 5, 155, 1, 1));
    const ground = await corner();
    await page.keyboard.down('ArrowLeft');
    await expect.poll(corner, { timeout: 60_000 }).not.toEqual(ground);
    const picture = await page.evaluate(() => stop() ?? c.toDataURL());
    await page.waitForTimeout(250);
    expect(await page.evaluate(() => c.toDataURL())).toBe(picture);
  });

  test.each(Object.keys(games))('%s has the same hashes with no renderer, with each, and with both', async (name) => {
    const settings = { bots: Object.keys(games[name].bots).slice(0, 1), ticks: 90 };
    const headless = createSimulation(games[name], { seed: 3 });
    const hashes: string[] = [];
    headless.subscribe(() => hashes.push(headless.hash()));
    run(headless, settings);

    const page = await withLibrary(await newPage(), '<canvas id="c"></canvas>');
    const inPage = ([game, how, kinds]) => {
      const simulation = lib.createSimulation(lib.games[game], { seed: 3 });
      const seen = { hashes: [], hasText: false, hasPixels: false };
      const output = { write: (text) => Object.assign(seen, { hasText: /\S/.test(text) }) };
      c.width = 300;
      const make = {
        canvas: () => lib.createCanvasRenderer(c),
        terminal: () => lib.createTerminalRenderer({ output }),
      };
      const detachers = kinds.map((kind) => lib.attach(simulation, make[kind]()));
      simulation.subscribe(() => seen.hashes.push(simulation.hash()));
      lib.run(simulation, how);
      for (const detach of detachers) detach();
      return { ...seen, hasPixels: colorsIn(c).length > 2 };
    };
    for (const kinds of [[], ['canvas'], ['terminal'], ['canvas', 'terminal']]) {
      const drew = { hasPixels: kinds.includes('canvas'), hasText: kinds.includes('terminal') };
      expect(await page.evaluate(inPage, [name, settings, kinds])).toEqual({ hashes, ...drew });
    }
  });
});
