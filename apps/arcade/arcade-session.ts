import { attach, createBotController, type KeyBinding, keysOf, type Renderer } from 'tickproof';
import { type CanvasKeyboard, canvasClock, createCanvasKeyboard } from 'tickproof/canvas';
import { type Players, Session } from '../../core/play/internal.js';
import type { Seats } from './address.js';
import type { Run } from './prepare.js';

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

/** The run on the screen, with a bot or a person in each seat. It knows nothing of the page's controls. */
export class ArcadeSession extends Session {
  /** Replaced, with `keys` and `keyboard`, whenever a seat changes hands. */
  seats: Seats = [];
  /** The bindings of the seats that people have. */
  keys: readonly KeyBinding[] = [];
  keyboard: CanvasKeyboard = createCanvasKeyboard([]);
  private readonly detach: () => void;

  constructor({ seats = [], ...run }: Run, screen: Pick<Renderer, 'draw'>, onFrame: () => void) {
    // First, so that a view that throws leaves no loop running.
    const detach = attach(run.simulation, { draw: screen.draw, close: () => {} });
    super({ ...run, clock: canvasClock, speeds: SPEEDS, onFrame });
    this.detach = detach;
    this.seat(seats);
  }

  get canTakeOver(): boolean {
    return !this.isOver && (!this.isLive || (this.seats.length > 0 && this.seats.every(Boolean)));
  }

  /** Hands each player to a bot or a person, from the next new tick on. */
  seat(seats: Seats): void {
    this.setPlayers(this.playersFor(seats));
  }

  /** Lets a person play on from the playhead, as player 1 if only bots were playing. */
  takeOverAsPerson(): void {
    this.settle();
    const { seats } = this;
    if (this.canTakeOver) this.takeOver(this.playersFor(seats.every(Boolean) ? [undefined, ...seats.slice(1)] : seats));
  }

  pauseAt(tick: number): void {
    this.pause();
    this.seek(tick);
  }

  override close(): void {
    super.close();
    this.keyboard.close();
    this.detach();
  }

  private playersFor(seats: Seats): Players {
    const { simulation } = this;
    this.seats = Array.from({ length: simulation.players }, (_, player) => seats[player]);
    this.keys = keysOf(simulation).filter(({ player = 0 }) => this.seats[player] === undefined);
    this.keyboard.close();
    this.keyboard = createCanvasKeyboard(this.keys, { onPress: () => this.isWaiting && this.play() });
    return {
      controllers: [createBotController(simulation, this.seats), this.keyboard],
      needsPerson: () => this.keys.length > 0,
      forgetPresses: () => this.forgetPresses(),
      hasPresses: this.keyboard.hasPresses,
    };
  }

  /** Unlike the keyboard's `clear`, this leaves a key that is still down held. */
  private forgetPresses(): void {
    while (this.keyboard.hasPresses()) this.keyboard.read();
    // The last of them is let go, so that the next press need not wait a tick.
    this.keyboard.read();
  }
}
