import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.js';
import { ROOT } from '../support/cli.js';

const contents = `
export * from 'tickproof';
export * from 'tickproof/canvas';
export * from 'tickproof/games';
export { playWithPixi } from './docs/examples/pixi.js';
export { drawInThree } from './docs/examples/three.js';
export { default as twinStick } from './docs/examples/twin-stick.js';
export { createPixiRenderer } from 'tickproof/pixi';`;
const { outputFiles } = await build({
  stdin: { contents, resolveDir: ROOT },
  bundle: true,
  write: false,
  globalName: 'lib',
});

describeInBrowser('other engines', (newPage) => {
  async function open() {
    const page = await newPage();
    await page.setContent('<body style="margin: 0"><canvas style="width: 480px; height: 320px"></canvas><p></p>');
    await page.addScriptTag({ content: outputFiles[0].text });
    await page.evaluate(() => {
      window.pixelsOf = (canvas) => {
        const context = new OffscreenCanvas(480, 320).getContext('2d');
        context.fillRect(0, 0, 480, 320);
        context.drawImage(canvas, 0, 0);
        return context.getImageData(0, 0, 480, 320).data;
      };
    });
    return page;
  }

  test('PixiJS draws nearly what the canvas does, and reuses and releases its objects', async () => {
    const page = await open();
    const { kind, unlike, objects } = await page.evaluate(async () => {
      const parent = document.body.appendChild(document.createElement('div'));
      parent.style.cssText = 'width: 480px; height: 320px';
      const { app, loop } = await lib.playWithPixi(lib.twinStick, parent);
      loop.stop();
      app.stop();
      app.stage.removeChildren();
      const canvas = document.querySelector('canvas');
      const [plain, pixi] = [
        lib.createCanvasRenderer(canvas, { hud: document.querySelector('p') }),
        lib.createPixiRenderer(app.stage),
      ];
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));

      const scenes = {};
      for (const game of Object.values(lib.games)) {
        const simulation = lib.createSimulation(game);
        lib.run(simulation, { bots: Object.keys(game.bots).slice(0, 1), ticks: 70 });
        scenes[game.name] = lib.sceneOf(simulation);
      }
      const box = { y: 2, width: 4, height: 1, color: '#fc0', rotation: 0.6 };
      const sprite = { rows: ['xx', 'x.'], palette: { x: '#0f0' } };
      const turned = [
        { kind: 'rectangle', x: 0, ...box },
        { kind: 'ellipse', x: 4, ...box, opacity: 0.5 },
        { kind: 'sprite', x: 9, ...box, sprite, flipX: true },
        {
          kind: 'polygon',
          ...box,
          points: [
            [1, 4],
            [5, 5],
            [1, 7],
          ],
        },
        { kind: 'label', ...box, x: 6, y: 6, text: 'turn', size: 1, align: 'left', background: '#00f' },
      ];
      const sceneWith = (shapes) => ({ width: 12, height: 9, background: '#234', hud: [], shapes });
      scenes.turned = sceneWith(turned);
      const unlike = {};
      const compare = (name, forCanvas, forPixi) => {
        plain.draw(forCanvas);
        pixi.draw(forPixi);
        app.render();
        const [one, other] = [canvas, app.canvas].map(pixelsOf);
        let count = 0;
        for (let at = 0; at < one.length; at += 4)
          if ([0, 1, 2].some((channel) => Math.abs(one[at + channel] - other[at + channel]) > 40)) count++;
        unlike[name] = (100 * count) / (480 * 320);
      };
      for (const [name, scene] of Object.entries(scenes)) compare(name, scene, scene);
      compare('control', sceneWith(turned.map((shape) => ({ ...shape, rotation: 0 }))), scenes.turned);

      const shown = (ids) => {
        pixi.draw(sceneWith(ids.map((id) => ({ kind: 'sprite', id, x: id, ...box, sprite }))));
        app.render();
        return [...app.stage.children[0].children[1].children];
      };
      const first = shown([1, 2, 3]);
      const second = shown([3, 1, 4]);
      const objects = {
        from: second.map((object) => first.indexOf(object)),
        gone: first.map(({ destroyed }) => destroyed),
      };
      const { texture } = second[0];
      pixi.close();
      app.render();
      objects.closed = [app.stage.children.length, texture.destroyed, second.every(({ destroyed }) => destroyed)];
      return { kind: app.renderer.name, unlike, objects };
    });
    const { control, ...percentages } = unlike;
    expect([kind, Object.keys(percentages).length]).toEqual(['webgl', 4]);
    expect(Object.entries(percentages).filter(([, percent]) => percent > 2)).toEqual([]);
    expect(control).toBeGreaterThan(5);
    expect(objects).toEqual({ from: [2, 0, -1], gone: [false, true, false], closed: [0, true, true] });
  });

  test('the three.js example keeps a mesh for each entity, between its ticks, and draws them', async () => {
    const page = await open();
    const { xs, counts, bluePixels } = await page.evaluate(() => {
      const canvas = Object.assign(document.querySelector('canvas'), { width: 480, height: 320 });
      const simulation = lib.createSimulation(lib.twinStick);
      const start = simulation.snapshot();
      lib.run(simulation, { ticks: 30 });
      const { scene } = lib.drawInThree(simulation, canvas);
      const meshes = () => scene.children.filter(({ isMesh }) => isMesh);
      const count = () => [meshes().length, simulation.inspect().entities.length];
      let frame = (_: number) => {};
      const clock = { everyFrame: (callback) => (frame = callback) && (() => {}) };
      lib.createLoop(simulation, { clock, smooth: true, controllers: [{ read: () => [['moveX=100']] }] });
      const xs = [0, 25, 237.5].map((time) => frame(time) ?? meshes()[0].position.x);
      const pixels = pixelsOf(canvas);
      const bluePixels = pixels.filter((blue, at) => at % 4 === 2 && blue > 180 && pixels[at - 2] < 150).length;
      const counts = [count()];
      simulation.restore(start);
      return { xs, bluePixels, counts: [...counts, count()] };
    });
    expect(xs).toEqual([0, 0.5, 13.25].map((ticks) => expect.closeTo(80 + 0.9 * ticks)));
    // The ship, six drones, and a bullet every seven ticks.
    expect(counts).toEqual([
      [14, 14],
      [1, 1],
    ]);
    expect(bluePixels).toBeGreaterThan(40);
  });
});
