import { attach, type Renderer, type Simulation } from 'tickproof';
import { canvasClock, createSoundRenderer, type SoundRenderer } from 'tickproof/canvas';
import { joinMatch, type Match } from 'tickproof/net';
import { messageOf } from '../../../core/internal.js';
import { Pacer } from '../../../core/play/internal.js';
import { withoutPredictedEnding } from './confirmed-ending.js';
import type { Connection } from './connection.js';
import { createSeatControls, type SeatControls } from './seat-controls.js';

const INPUT_DELAY_SECONDS = 2 / 60;
const PREDICTION_SECONDS = 12 / 60;
const MOST_CATCH_UP_MS = 250;
/** A shorter wait is a hiccup: nothing is said of it, and what was pressed in it still counts. */
const NOTICED_WAIT_MS = 400;

/** One page's side of a match, in real time. It knows nothing of the page's controls. */
export class OnlineSession {
  readonly match: Match;
  readonly controls: SeatControls;
  readonly sound: SoundRenderer;
  /** What a system, a view or a sound threw. */
  error: string | undefined = undefined;
  hasStarted = false;
  private readonly present: () => void;
  private readonly pacer = new Pacer();
  private owedTicks = 0;
  private waitedMs = 0;
  /** Input that was read, and that the match has not taken yet. */
  private move: readonly string[] | undefined = undefined;

  constructor(
    readonly simulation: Simulation,
    /** Undefined for a spectator. */
    readonly seat: number | undefined,
    readonly connection: Connection,
    screen: Pick<Renderer, 'draw'>,
  ) {
    const ticksIn = (seconds: number, most: number): number =>
      Math.min(most, Math.round(seconds * simulation.game.ticksPerSecond));
    this.match = joinMatch(simulation, {
      player: seat ?? 'spectator',
      link: connection,
      inputDelay: ticksIn(INPUT_DELAY_SECONDS, 30),
      maxPrediction: Math.max(2, ticksIn(PREDICTION_SECONDS, 60)),
    });
    this.controls = createSeatControls(simulation, seat);
    this.sound = createSoundRenderer(simulation.game.sounds);
    const { renderer, present } = withoutPredictedEnding(simulation, this.match, screen, this.sound);
    attach(simulation, renderer);
    this.present = present;
  }

  /** The players who have held the match up for long enough to say so. */
  get waitingFor(): readonly number[] {
    return this.waitedMs > NOTICED_WAIT_MS ? this.match.waitingFor : [];
  }

  run(onFrame: () => void): void {
    let lastMs: number | undefined;
    canvasClock.everyFrame((nowMs) => {
      try {
        this.playFor(Math.min(nowMs - (lastMs ?? nowMs), MOST_CATCH_UP_MS));
        this.present();
      } catch (error) {
        this.error ??= messageOf(error);
      }
      lastMs = nowMs;
      onFrame();
    });
  }

  private playFor(elapsedMs: number): void {
    const { connection, controls, match } = this;
    const tickMs = 1000 / this.simulation.game.ticksPerSecond;
    this.hasStarted ||= connection.status?.secondsToStart === 0;
    // Past the end a player would only add input that nobody gets, but a spectator may have some left to watch.
    const isOn = this.hasStarted && (connection.ending === undefined || this.seat === undefined);
    for (this.owedTicks += this.pacer.ticksIn(elapsedMs, tickMs); this.owedTicks >= 1 - 1e-6; this.owedTicks--) {
      const isStale = !isOn || this.waitedMs > NOTICED_WAIT_MS;
      const move = isStale || this.move === undefined ? controls.read() : this.move;
      if (!isOn) continue;
      const isTaken = match.advance(move);
      this.move = isTaken ? undefined : move;
      this.waitedMs = isTaken ? 0 : this.waitedMs + tickMs;
    }
  }
}
