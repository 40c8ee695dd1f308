import { pathToFileURL } from 'node:url';
import { createCanvas } from '@napi-rs/canvas';
import { createSimulation, formatSave, parseReplay, run } from 'tickproof';
import { expect, onTestFinished, test } from 'vitest';
import deckBuilder from '../../docs/examples/deck-builder.js';
import { describeInBrowser } from '../support/browser.js';
import { sandbox } from '../support/cli.js';
import { openArcade } from './arcade-page.js';
import { withLibrary } from './library-page.js';
import { serve } from './serving.js';

/** Where a point of a scene is on the page. */
async function placeOf(page, [width, height], x, y) {
  const box = await page.locator('#screen').boundingBox();
  const scale = Math.min(box.width / width, box.height / height);
  return [box.x + box.width / 2 + (x - width / 2) * scale, box.y + box.height / 2 + (y - height / 2) * scale] as const;
}
const movesIn = (replay) => parseReplay(replay).inputs.map(({ actions }) => actions.flat().join(' '));

/** A tenth of a second of sound: 8 bits, one channel, 8,000 samples a second. */
const WAV = Buffer.concat([
  Buffer.from('524946464403000057415645666d74201000000001000100401f0000401f0000010008006461746120030000', 'hex'),
  Buffer.alloc(800, 200),
]);

const CHIMES = `import { defineGame, defineSchema } from 'tickproof';
const sprite = { rows: ['x'], palette: { x: '#f00' }, image: new URL('my%20lime.png', import.meta.url).href };
// new URL('./unused.png', import.meta.url)
export default defineGame({
  name: 'chimes', schema: defineSchema({ actions: ['ring'], events: { rang: {} } }), ticksPerSecond: 60, setup() {},
  systems: [({ input, emit }) => input.pressed('ring') && emit('rang')],
  view: () => ({
    width: 1, height: 1, background: '#000', hud: [],
    shapes: [{ kind: 'sprite', sprite, x: 0, y: 0, width: 1, height: 1 }],
  }),
  sounds: { rang: [{ url: new URL('./ding.wav', import.meta.url).href }, { wave: 'square', hertz: [440], seconds: 0.1 }] },
});`;

describeInBrowser('pointer, gamepad, images and sound', (newPage) => {
  test('the twin-stick example is played with mouse and keys, and the deck-builder by clicking cards', async () => {
    const servers = await Promise.all(
      ['twin-stick', 'deck-builder'].map((name) => serve([`docs/examples/${name}.ts`])),
    );
    for (const { stop } of servers) onTestFinished(stop);
    const { page, until, runs, download, open, press } = await openArcade(await newPage(), servers[0].url);
    await until('#mode').toBe('ready');
    await page.mouse.move(...(await placeOf(page, [160, 84], 20.5, 70.5)));
    await page.keyboard.down('d');
    await runs();
    expect(movesIn(await download('replay'))[0]).toBe('moveX=100 pointX=20 pointY=70');

    const fight = createSimulation(deckBuilder);
    const wander = (world, ...rest) => (world.state.phase === 'explore' ? deckBuilder.bots.eager(world, ...rest) : []);
    run(fight, { bots: [wander], ticks: 3000 });
    await page.goto(servers[1].url);
    await until('#mode').toBe('ready');
    await open('fight.json', formatSave(fight));
    await until('#hud').toContain('Energy 3');
    for (const x of [6, 18.5]) await page.mouse.click(...(await placeOf(page, [20, 13], x, 11)));
    await page.mouse.click(...(await placeOf(page, [20, 13], 6, 4)));
    await runs(6);
    await press('p');
    expect(movesIn(await download('replay')).filter(Boolean)).toEqual(['slot2', 'end']);
  });

  test('each click between two ticks keeps its place, and gamepads keep their players', async () => {
    const page = await withLibrary(await newPage(), '<canvas style="width: 200px; height: 400px"></canvas>');
    await page.evaluate(async () => {
      const range = { min: -10, max: 30 };
      const simulation = lib.createSimulation({
        name: 'devices',
        schema: lib.defineSchema({ actions: ['fire', 'guard'], axes: { x: range, y: range } }),
        ticksPerSecond: 1,
        players: 2,
        setup() {},
        systems: [],
        // With its painted HUD it is 24 by 12, so it is 100 pixels high and starts 150 down.
        view: () => ({ width: 24, height: 11, background: '#000', shapes: [], hud: ['hud'] }),
        pointer: [
          { action: 'fire', button: 'primary', mode: 'tap' },
          { action: 'guard', button: 'secondary', mode: 'hold' },
          { axis: 'x', from: 'x' },
          { axis: 'y', from: 'y', scale: 2 },
        ],
        gamepad: [0, 1].flatMap((player) => [
          { action: 'fire', button: 'west', mode: 'tap', player },
          { axis: 'x', from: 'rightX', player },
        ]),
      });
      const canvas = document.querySelector('canvas');
      lib.attach(simulation, lib.createCanvasRenderer(canvas));
      window.pointer = lib.createCanvasPointer(simulation, canvas);
      window.gamepad = lib.createCanvasGamepad(simulation);
      await settled();
    });
    await page.mouse.click(105, 152);
    await page.mouse.click(5, 202);
    await page.mouse.down({ button: 'right' });
    expect(await page.evaluate(() => Array.from({ length: 6 }, () => pointer.read()[0].join(' ')))).toEqual([
      ...['fire x=12 y=0', 'x=12 y=0', 'fire x=0 y=12', 'x=0 y=12'],
      ...['guard x=0 y=12', 'guard x=0 y=12'],
    ]);

    const readings = await page.evaluate(async () => {
      const pad = (index, tilt, pressed, mapping = 'standard') => ({
        index,
        mapping,
        axes: [0, 0, tilt, 0],
        buttons: [{}, {}, { pressed }],
      });
      const after = async (...states) => {
        for (const pads of states) {
          navigator.getGamepads = () => pads;
          await settled();
        }
        return gamepad.read().map((move) => move.join(' '));
      };
      const odd = pad(0, 1, true, '');
      return [
        await after([odd, pad(1, 0.1, true), pad(2, -1, false)], [odd, pad(1, 0.1, false), pad(2, -1, false)]),
        await after([odd, null, pad(2, 0.575, true)]),
        await after([odd, null, pad(2, 0, true)]),
      ];
    });
    expect(readings).toEqual([
      ['fire', 'x=-10'],
      ['', 'x=20 fire'],
      ['', ''],
    ]);
  });

  test('a published game has its image and its sounds, each heard once; mute is remembered', async () => {
    const { tickproof, path, write } = sandbox({ 'game.ts': CHIMES, 'ding.wav': WAV });
    expect(tickproof('serve', 'game.ts', '--out', 'site').stderr).toMatch(/game.ts line 2.*my lime.png/);
    const lime = createCanvas(2, 2);
    Object.assign(lime.getContext('2d'), { fillStyle: '#0f0' }).fillRect(0, 0, 2, 2);
    write('my lime.png', lime.toBuffer('image/png'));
    expect(tickproof('serve', 'game.ts', '--out', 'site').status).toBe(0);

    const page = await newPage();
    await page.addInitScript(() => {
      window.heard = [];
      for (const { prototype } of [OscillatorNode, AudioBufferSourceNode]) {
        const { start } = prototype;
        prototype.start = function (at) {
          heard.push(this.type ?? this.buffer.duration.toFixed(1));
          start.call(this, at);
        };
      }
    });
    const { until, press, runs, seek, button } = await openArcade(page, pathToFileURL(path('site/index.html')).href);
    const centre = () =>
      page.locator('#screen').evaluate((canvas) =>
        canvas
          .getContext('2d')
          .getImageData(canvas.width / 2, canvas.height / 2, 1, 1)
          .data.join(),
      );
    await expect.poll(centre, { timeout: 60_000 }).toBe('0,255,0,255');
    await press('Space');
    await runs();
    await press('p');
    await seek(0);
    await seek(2);
    expect(await page.evaluate('heard')).toEqual(['0.1', 'square']);

    await press('m');
    await page.reload();
    await expect.poll(() => button('Mute').getAttribute('aria-pressed'), { timeout: 60_000 }).toBe('true');
    await press('r');
    await until('#mode').toBe('ready');
    await press('Space');
    await runs();
    expect(await page.evaluate('heard')).toEqual([]);
  });
});
