import {
  attach,
  createBotController,
  formatReplay,
  type Input,
  type KeyBinding,
  keysOf,
  type Renderer,
} from 'tickproof';
import {
  type CanvasGamepad,
  type CanvasKeyboard,
  type CanvasPointer,
  canvasClock,
  createCanvasGamepad,
  createCanvasKeyboard,
  createCanvasPointer,
  createSoundRenderer,
  type SoundRenderer,
} from 'tickproof/canvas';
import { type Players, Session } from '../../core/play/internal.js';
import type { Seats } from './address.js';
import { byId } from './dom.js';
import { FrameRate } from './frame-rate.js';
import type { KeptRun, Run } from './prepare.js';
import { type Link, partingAt, queryOfLink, withSeats } from './run-link.js';

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

interface Listeners {
  onFrame(): void;
  /** Called before recorded ticks are dropped. */
  onDrop(): void;
}

type Device = CanvasKeyboard | CanvasPointer | CanvasGamepad;

/** The run on the screen, with a bot or a person in each seat. It knows nothing of the page's controls. */
export class ArcadeSession extends Session {
  /** Replaced, with `keys` and `keyboard`, whenever a seat changes hands. */
  seats: Seats = [];
  /** The bindings of the seats that people have. */
  keys: readonly KeyBinding[] = [];
  keyboard: CanvasKeyboard = createCanvasKeyboard([]);
  /** Whether a person has a key, the pointer or a gamepad to play with. */
  hasPerson = false;
  readonly sound: SoundRenderer;
  link: Link;
  /** See `Run`. It ends when the run is restarted or taken over. */
  isCutShort: boolean;
  private devices: readonly Device[] = [];
  private readonly detach: () => void;
  private readonly onDrop: () => void;

  constructor(
    { seats = [], link, isCutShort = false, ...run }: Run,
    screen: Pick<Renderer, 'draw'>,
    listeners: Listeners,
  ) {
    // First, so that a view that throws leaves no loop running.
    const detach = attach(run.simulation, { draw: screen.draw, close: () => {} });
    const rate = new FrameRate();
    const onFrame = (): void => {
      // Sliding shows the game a little late, which pays only where a tick lasts longer than a frame.
      this.smooth = rate.exceeds(this.speed * this.simulation.game.ticksPerSecond);
      listeners.onFrame();
    };
    super({ ...run, clock: rate.measuring(canvasClock), speeds: SPEEDS, onFrame });
    this.sound = createSoundRenderer(run.simulation.game.sounds);
    const detachSound = attach(run.simulation, this.sound);
    this.detach = () => {
      detach();
      detachSound();
    };
    this.onDrop = listeners.onDrop;
    this.isCutShort = isCutShort;
    super.setPlayers(this.playersFor(seats));
    this.link = link ?? { seats: this.seats };
  }

  /** The query of the run's address. */
  get query(): string {
    return queryOfLink(this.simulation, this.link, this.isPaused && !this.isWaiting ? this.playhead : undefined);
  }

  /** All that it takes to bring the run back. */
  keep(): KeptRun {
    const { timeline, playhead, seats, link, isReplay } = this;
    const isPaused = this.isPaused && !this.isWaiting;
    return { replay: formatReplay(timeline.replay()), playhead, seats, link, isReplay, isPaused };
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
    if (!this.canTakeOver) return;
    const { seats } = this;
    this.dropAfter(this.playhead);
    this.takeOver(this.playersFor(seats.every(Boolean) ? [undefined, ...seats.slice(1)] : seats));
  }

  override restart(): void {
    if (!this.isReplay) this.dropAfter(this.timeline.firstTick);
    super.restart();
  }

  override setPlayers(players: Players): void {
    this.link = withSeats(this.link, this.seats, this.timeline.lastTick);
    super.setPlayers(players);
  }

  pauseAt(tick: number): void {
    this.pause();
    this.seek(tick);
  }

  override close(): void {
    super.close();
    for (const device of this.devices) device.close();
    this.detach();
  }

  private dropAfter(tick: number): void {
    if (tick < this.timeline.lastTick) this.onDrop();
    this.isCutShort = false;
  }

  private read(device: Device): Input {
    const input = device.read();
    if (input.some((actions) => actions.length > 0)) this.link = partingAt(this.link, this.simulation.tick, 'keys');
    return input;
  }

  private playersFor(seats: Seats): Players {
    const { simulation } = this;
    this.seats = Array.from({ length: simulation.players }, (_, player) => seats[player]);
    this.keys = keysOf(simulation).filter(({ player = 0 }) => this.seats[player] === undefined);
    const players = [...this.seats.keys()].filter((player) => this.seats[player] === undefined);
    const { pointer = [], gamepad = [] } = simulation.game;
    this.hasPerson = [...this.keys, ...pointer, ...gamepad].some(({ player = 0 }) => players.includes(player));
    const onPress = (): unknown => this.isWaiting && this.play();
    for (const device of this.devices) device.close();
    this.keyboard = createCanvasKeyboard(this.keys, { onPress });
    // The last to give an axis sets it, and a pointer gives one even while it rests.
    this.devices = [
      createCanvasPointer(simulation, byId('screen'), { players, onPress }),
      createCanvasGamepad(simulation, { players, onPress }),
      this.keyboard,
    ];
    return {
      controllers: [
        createBotController(simulation, this.seats),
        ...this.devices.map((device) => ({ read: () => this.read(device) })),
      ],
      needsPerson: () => this.hasPerson,
      forgetPresses: () => this.forgetPresses(),
      hasPresses: () => this.devices.some((device) => device.hasPresses()),
    };
  }

  /** Unlike the keyboard's `clear`, this leaves a key that is still down held. */
  private forgetPresses(): void {
    for (const device of this.devices) {
      while (device.hasPresses()) device.read();
      // The last of them is let go, so that the next press need not wait a tick.
      device.read();
    }
  }
}
