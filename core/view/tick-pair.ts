import { Engine } from '../engine/engine.js';
import type { Scene, Shape } from '../scene.js';
import type { Snapshot } from '../simulation.js';
import type { ReadonlyWorld } from '../world.js';
import { interpolate, originsIn } from './interpolate.js';
import { viewOf } from './view-of.js';

/** The present tick and the one before it. Each world and scene is made when it is first asked for, and only once. */
export class TickPair {
  /** Whether the present came by one step from the tick that was kept. */
  hasPrevious = false;
  private snapshot: Snapshot | undefined;
  private isKept = false;
  private copy: Engine | undefined;
  private isCopied = false;
  private scene: Scene | undefined;
  private previousScene: Scene | undefined;
  private origins: (Shape | undefined)[] | undefined;

  constructor(private readonly engine: Engine) {}

  get previous(): ReadonlyWorld {
    return (this.hasPrevious ? this.previousEngine() : this.engine).world;
  }

  /** Keeps the present, to be the tick before after the next step. */
  keep(): void {
    this.hasPrevious = this.isCopied = false;
    this.isKept = this.engine.failure === undefined;
    if (this.isKept) this.snapshot = this.engine.snapshot(this.snapshot);
  }

  forgetPrevious(): void {
    this.hasPrevious = this.isKept = false;
  }

  noteChange(isStep: boolean): void {
    this.hasPrevious = isStep && this.isKept;
    this.isKept = false;
    this.previousScene = this.hasPrevious ? this.scene : undefined;
    this.scene = this.origins = undefined;
  }

  sceneAt(alpha: number): Scene {
    this.scene ??= viewOf(this.engine);
    if (alpha === 1) return this.scene;
    this.origins ??= this.scene.shapes.some(({ id }) => id !== undefined)
      ? originsIn(this.previousScene ?? viewOf(this.previousEngine()), this.scene)
      : [];
    return this.origins.length === 0 ? this.scene : interpolate(this.scene, this.origins, alpha);
  }

  private previousEngine(): Engine {
    this.copy ??= new Engine(this.engine.game, this.engine.options);
    if (!this.isCopied) this.copy.restore(this.snapshot as Snapshot);
    this.isCopied = true;
    return this.copy;
  }
}
