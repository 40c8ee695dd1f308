import { engineOf } from '../engine/create-simulation.js';
import type { Engine } from '../engine/engine.js';
import type { Schema } from '../schema.js';
import type { Simulation } from '../simulation.js';
import type { AnyRenderer, Frame } from './renderer.js';
import { TickPair } from './tick-pair.js';

/** Hears of each step, restore and reset before any renderer does. */
type Follower = (isStep: boolean) => void;

/** Decides when a simulation's renderers draw, and which of its ticks they hear. */
export class Presenter {
  private readonly ticks: TickPair;
  /** In boxes, since one renderer may be attached twice. */
  private readonly attached = new Set<{ readonly renderer: AnyRenderer }>();
  private readonly followers = new Set<Follower>();
  private unsubscribe: (() => void) | undefined;
  private openFrames = 0;
  private isRepeating = false;
  private isStale = false;
  private alpha = 1;

  constructor(private readonly engine: Engine) {
    this.ticks = new TickPair(engine);
  }

  attach(renderer: AnyRenderer): () => void {
    // Nothing told of the changes while nothing listened.
    if (!this.unsubscribe) this.ticks.noteChange(false);
    this.draw(renderer);
    const leave = this.join(this.attached, { renderer });
    return () => {
      if (leave()) renderer.close();
    };
  }

  follow(follower: Follower): () => void {
    if (!this.unsubscribe) this.ticks.noteChange(false);
    return this.join(this.followers, follower);
  }

  /** Runs any number of steps and restores, then lets each renderer draw once if there is anything new. */
  inOneFrame(work: () => void): void {
    this.openFrames++;
    try {
      work();
    } finally {
      this.openFrames--;
    }
    this.drawIfDue();
  }

  /** The same for ticks that are only passed over or played again, as by a seek. No `onTick` hears them. */
  repeating(work: () => void): void {
    const { isRepeating } = this;
    this.inOneFrame(() => {
      this.isRepeating = true;
      try {
        work();
      } finally {
        this.isRepeating = isRepeating;
      }
    });
  }

  /** Call this before a step, to let frames after it lie between the two ticks. */
  keepTick(): void {
    if (this.attached.size > 0) this.ticks.keep();
  }

  /** Within a frame, says how far past the tick before it lies. At 1, nothing slides until another tick is kept. */
  placeFrame(alpha: number): void {
    if (alpha === 1) this.ticks.forgetPrevious();
    const placed = this.ticks.hasPrevious ? alpha : 1;
    this.isStale ||= placed !== this.alpha || placed < 1;
    this.alpha = placed;
  }

  /** A simulation with nothing attached has no subscriber, and so pays nothing. */
  private join<Member>(members: Set<Member>, member: Member): () => boolean {
    this.unsubscribe ??= this.engine.subscribe(() => this.onChange());
    members.add(member);
    return () => {
      const wasMember = members.delete(member);
      if (this.attached.size + this.followers.size > 0) return wasMember;
      this.unsubscribe?.();
      this.unsubscribe = undefined;
      return wasMember;
    };
  }

  private onChange(): void {
    const { engine } = this;
    const isStep = engine.hasStepped;
    this.ticks.noteChange(isStep);
    this.alpha = 1;
    this.isStale = true;
    for (const follower of this.followers) follower(isStep);
    if (isStep && !this.isRepeating) for (const { renderer } of this.attached) renderer.onTick?.(engine.world);
    this.drawIfDue();
  }

  private drawIfDue(): void {
    if (this.openFrames > 0 || !this.isStale) return;
    this.isStale = false;
    for (const { renderer } of this.attached) this.draw(renderer);
  }

  private draw(renderer: AnyRenderer): void {
    const { ticks } = this;
    const { world } = this.engine;
    const alpha = ticks.hasPrevious ? this.alpha : 1;
    const frame: Frame = {
      alpha,
      get previous() {
        return ticks.previous;
      },
    };
    renderer.draw?.(ticks.sceneAt(alpha), world, frame);
    renderer.drawWorld?.(world, frame);
  }
}

const presenters = new WeakMap<Engine, Presenter>();

export function presenterOf<S extends Schema>(simulation: Simulation<S>): Presenter {
  const engine = engineOf(simulation);
  const presenter = presenters.get(engine) ?? new Presenter(engine);
  presenters.set(engine, presenter);
  return presenter;
}
