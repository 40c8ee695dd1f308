import {
  attach,
  type Controller,
  clamp,
  createBotController,
  createLoop,
  type KeyBinding,
  keysOf,
  type Loop,
  type Renderer,
  type Simulation,
  type Timeline,
} from 'tickproof';
import { type CanvasKeyboard, canvasClock, createCanvasKeyboard } from 'tickproof/canvas';
import { messageOf } from '../../core/errors.js';
import { engineOf } from '../../core/simulation.js';
import type { Seats } from './address.js';
import type { Run } from './prepare.js';

/** The run on the screen: who plays it, and where its playhead is. It knows nothing of the page's controls. */
export class Session {
  readonly simulation: Simulation;
  readonly timeline: Timeline;
  readonly loop: Loop;
  /** Replaced, with `keys` and `keyboard`, whenever a seat changes hands. */
  seats: Seats = [];
  /** The bindings of the seats that people have. */
  keys: readonly KeyBinding[] = [];
  keyboard: CanvasKeyboard = createCanvasKeyboard([]);
  /** An opened replay stops at its end, until someone takes over. */
  isReplay: boolean;
  /** Paused until a person presses one of the game's keys. */
  isWaiting = false;
  /** What a system, a bot or the view threw at the playhead. */
  error: string | undefined;
  private players: readonly Controller[] = [];
  private wantedTick: number | undefined;
  private readonly detach: () => void;

  constructor(run: Run, screen: Pick<Renderer, 'draw'>, onFrame: () => void) {
    const { simulation, timeline, seats = [], isReplay = false, isPaused = false } = run;
    this.simulation = simulation;
    this.timeline = timeline;
    this.isReplay = isReplay;
    this.error = engineOf(simulation).failure?.message;
    this.detach = attach(simulation, { draw: screen.draw, close: () => this.keyboard.close() });
    this.loop = createLoop(simulation, {
      clock: canvasClock,
      timeline,
      onFrame: () => {
        this.settle();
        onFrame();
      },
      onError: (error) => {
        this.error = messageOf(error);
      },
    });
    this.loop.paused = isPaused;
    this.seat(seats);
  }

  /** Whether the next tick is a new one, and not a recorded one. */
  get isLive(): boolean {
    return !this.isReplay && this.simulation.tick === this.timeline.lastTick;
  }

  /** Whether the game cannot go on from the playhead. */
  get isOver(): boolean {
    return this.simulation.outcome !== undefined || engineOf(this.simulation).failure !== undefined;
  }

  get isAtEnd(): boolean {
    return this.isOver || (this.isReplay && this.simulation.tick === this.timeline.lastTick);
  }

  get canTakeOver(): boolean {
    return !this.isOver && (!this.isLive || (this.seats.length > 0 && this.seats.every(Boolean)));
  }

  /** Hands each player to a bot or a person, from the next new tick on. */
  seat(seats: Seats): void {
    const { simulation, loop } = this;
    this.seats = Array.from({ length: simulation.players }, (_, player) => seats[player]);
    this.keys = keysOf(simulation).filter(({ player = 0 }) => this.seats[player] === undefined);
    this.keyboard.close();
    this.keyboard = createCanvasKeyboard(this.keys, { onPress: () => this.isWaiting && this.go() });
    this.players = [createBotController(simulation, this.seats), this.keyboard];
    loop.controllers = [];
    if (this.isWaiting) this.go();
    this.settle();
  }

  /** Pauses or plays. At the end, it plays the recording from its start. */
  togglePause(): void {
    this.settle();
    if (!this.loop.paused) this.pause();
    else {
      if (this.isAtEnd) this.jump(this.timeline.firstTick);
      this.forgetPresses();
      this.go();
    }
  }

  /** Runs one tick, with the keys that were pressed since the last. */
  step(): void {
    this.pause();
    this.settle();
    if (this.isOver) return;
    this.error = undefined;
    this.loop.step();
  }

  /** Pauses at a tick. Of several wishes in one frame, as from a dragged slider, only the last is worked out. */
  seek(tick: number): void {
    this.pause();
    this.wantedTick = clamp(tick, this.timeline.firstTick, this.timeline.lastTick);
  }

  skip(ticks: number): void {
    this.seek(this.playhead + ticks);
  }

  get playhead(): number {
    return this.wantedTick ?? this.simulation.tick;
  }

  /** Forgets what follows the playhead and lets a person play on. */
  takeOver(): void {
    this.settle();
    if (!this.canTakeOver) return;
    this.playFromHere(this.seats.every(Boolean) ? [undefined, ...this.seats.slice(1)] : this.seats);
  }

  restart(): void {
    this.jump(this.timeline.firstTick);
    if (this.isReplay) this.go();
    else this.playFromHere(this.seats);
  }

  /** Stops a game that a person is playing, until that person's next key. */
  wait(): void {
    if (this.loop.paused || !this.isLive || this.keys.length === 0) return;
    this.loop.paused = true;
    this.isWaiting = true;
  }

  close(): void {
    this.loop.stop();
    this.detach();
  }

  private go(): void {
    this.loop.paused = false;
    this.isWaiting = false;
    if (!this.isOver) this.error = undefined;
  }

  private pause(): void {
    this.loop.paused = true;
    this.isWaiting = false;
  }

  /** Drops what was typed while the game took no keys. Unlike `clear`, this leaves a key that is still down held. */
  private forgetPresses(): void {
    const read = (): string => JSON.stringify(this.keyboard.read());
    // Each reading differs from the last for as long as a press waits.
    for (let last = '', next = read(); next !== last; next = read()) last = next;
  }

  private playFromHere(seats: Seats): void {
    this.timeline.takeOver();
    this.isReplay = false;
    this.go();
    this.seat(seats);
  }

  private jump(tick: number): void {
    this.wantedTick = undefined;
    this.error = undefined;
    try {
      this.timeline.seek(tick);
    } catch (error) {
      this.error = messageOf(error);
    }
    this.loop.controllers = [];
  }

  /** Without controllers the loop stops at the end of the recording, so a person is never thrown into live play. */
  private settle(): void {
    const { loop } = this;
    if (this.wantedTick !== undefined) this.jump(this.wantedTick);
    if (this.isAtEnd) this.pause();
    else if (this.isLive && loop.controllers.length === 0) {
      loop.controllers = this.players;
      this.forgetPresses();
      this.wait();
    }
  }
}
