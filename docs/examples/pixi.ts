import { attach, createLoop, createSimulation, type Game, keysOf } from 'tickproof';
import { canvasClock, createCanvasKeyboard, createCanvasPointer, createSoundRenderer } from 'tickproof/canvas';

/** Plays any game with PixiJS, in an element of your page. */
export async function playWithPixi(game: Game, parent: HTMLElement) {
  const [{ Application }, { createPixiRenderer }] = await Promise.all([import('pixi.js'), import('tickproof/pixi')]);
  const app = new Application();
  await app.init({ resizeTo: parent, antialias: true, autoDensity: true, resolution: devicePixelRatio });
  parent.append(app.canvas);

  const simulation = createSimulation(game);
  attach(simulation, createPixiRenderer(app.stage));
  attach(simulation, createSoundRenderer(game.sounds));
  const controllers = [createCanvasPointer(simulation, app.canvas), createCanvasKeyboard(keysOf(simulation))];
  return { app, simulation, loop: createLoop(simulation, { clock: canvasClock, controllers, smooth: true }) };
}
