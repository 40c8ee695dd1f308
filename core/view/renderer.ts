import type { Scene } from '../scene.js';
import type { ReadonlyWorld } from '../world.js';

/** Where a picture lies between two ticks. */
export interface Frame<W = ReadonlyWorld> {
  /** From 0, at `previous`, to 1, at the present world. It is 1 except under a smooth loop. */
  readonly alpha: number;
  /** The world of the tick before, without events. Where there is none to slide from, it is the present world. */
  readonly previous: W;
}

interface Listener<W> {
  /** Called once for each tick that is played, with its events, and not for ticks that a seek passes over. */
  onTick?(world: W): void;
  close(): void;
}

/** Shows scenes somewhere. It needs to know no game. */
export interface Renderer<W = ReadonlyWorld> extends Listener<W> {
  /** `attach` always gives `frame`. */
  draw(scene: Scene, world: W, frame?: Frame<W>): void;
}

/** A renderer that reads only the world. No scene is made for it. */
export interface WorldRenderer<W = ReadonlyWorld> extends Listener<W> {
  drawWorld?(world: W, frame: Frame<W>): void;
}

export interface AnyRenderer<W = ReadonlyWorld> extends WorldRenderer<W> {
  draw?(scene: Scene, world: W, frame: Frame<W>): void;
}
