import { attach, createLoop, createSimulation, keysOf } from 'tickproof';
import { canvasClock, createCanvasKeyboard, createCanvasRenderer } from 'tickproof/canvas';
import orchard from './orchard.js';

/** Plays the game on a canvas of your page. Returns the way to take it down. */
export function embed(canvas: HTMLCanvasElement): () => void {
  const simulation = createSimulation(orchard, { seed: 7 });
  const detach = attach(simulation, createCanvasRenderer(canvas));
  const keyboard = createCanvasKeyboard(keysOf(simulation));
  const loop = createLoop(simulation, { clock: canvasClock, controllers: [keyboard] });
  return () => {
    loop.stop();
    keyboard.close();
    detach();
  };
}
