// Runs in the browser, for bench/renderers.ts.
import { Application, type Container, type WebGLRenderer } from 'pixi.js';
import type { Renderer, Scene, Shape, Sprite } from 'tickproof';
import { createCanvasRenderer } from 'tickproof/canvas';
import { createPixiRenderer } from 'tickproof/pixi';

const SIZE = { width: 960, height: 540 };
const SPRITE: Sprite = { palette: { a: '#ffd166', b: '#ef476f' }, rows: ['.aa.', 'abba', 'abba', '.aa.'] };
/** In each frame this many sprites leave, and as many new ones enter. */
const TURNOVER = 10;
const WARM_UP_FRAMES = 20;

function sceneAt(frame: number, sprites: number): Scene {
  const shapes = Array.from({ length: sprites }, (_, index): Shape => {
    const id = index + frame * TURNOVER;
    const [x, y] = [(id * 37 + frame * (1 + (id % 3))) % SIZE.width, (id * 53 + frame) % SIZE.height];
    return { kind: 'sprite', id, sprite: SPRITE, x, y, width: 8, height: 8 };
  });
  return { ...SIZE, background: '#101826', shapes, hud: [] };
}

/** Milliseconds for each frame, until the renderer returns and until the pixels can be read. */
export interface Timings {
  readonly script: number[];
  readonly whole: number[];
}

export interface Measures {
  readonly device: string;
  readonly canvas: Timings;
  readonly pixi: Timings;
  /** PixiJS's display objects, and the ids that they stood for. */
  readonly objects: { ids: number; made: number; alive: number; aliveAfterClose: number };
}

export async function measure(sprites: number, frames: number): Promise<Measures> {
  const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), SIZE));
  const app = new Application<WebGLRenderer>();
  await app.init({ ...SIZE, preference: 'webgl', autoStart: false });
  document.body.append(app.canvas);
  const { gl } = app.renderer;
  const contestant = (renderer: Renderer<unknown>, render: () => void, readPixel: () => void) => ({
    renderer,
    render,
    readPixel,
    timings: { script: [], whole: [] } as Timings,
  });
  // Read through a copy, since a canvas that is read often is moved off the GPU.
  const copy = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  const plain = contestant(
    createCanvasRenderer(canvas),
    () => {},
    () => {
      copy?.drawImage(canvas, 0, 0);
      copy?.getImageData(0, 0, 1, 1);
    },
  );
  const pixi = contestant(
    createPixiRenderer(app.stage),
    () => app.render(),
    () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)),
  );

  const made = new Set<Container>();
  for (let frame = 0; frame < WARM_UP_FRAMES + frames; frame++) {
    const scene = sceneAt(frame, sprites);
    for (const { renderer, render, readPixel, timings } of [plain, pixi]) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      renderer.draw(scene, undefined);
      render();
      const drawn = performance.now();
      readPixel();
      if (frame < WARM_UP_FRAMES) continue;
      timings.script.push(drawn - start);
      timings.whole.push(performance.now() - start);
    }
    for (const object of app.stage.children[0].children[1].children) made.add(object);
  }
  const countAlive = (): number => [...made].filter(({ destroyed }) => !destroyed).length;
  const alive = countAlive();
  pixi.renderer.close();
  const ids = sprites + (WARM_UP_FRAMES + frames - 1) * TURNOVER;
  return {
    device: gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER),
    canvas: plain.timings,
    pixi: pixi.timings,
    objects: { ids, made: made.size, alive, aliveAfterClose: countAlive() },
  };
}
