import { engineOf } from '../engine/create-simulation.js';
import { messageOf } from '../errors.js';
import type { Hold } from '../holds.js';
import { clamp } from '../library/clamp.js';
import type { Simulation } from '../simulation.js';
import { sceneOf } from '../view/attach.js';
import { presenterOf } from '../view/presenter.js';
import type { Controller } from './controllers.js';
import { type Clock, createLoop, type Loop } from './loop.js';
import { playHolds } from './run-loop.js';
import type { Timeline } from './timeline.js';

/** Who gives the input of new ticks. */
export interface Players {
  readonly controllers: readonly Controller[];
  /** Whether the next tick is up to a person, who should not be thrown into it unready. */
  needsPerson(): boolean;
  /** Drops what was typed while the game took no keys. */
  forgetPresses(): void;
  /** Whether something that was typed still waits for its tick. */
  hasPresses(): boolean;
}

export interface SessionSettings {
  readonly simulation: Simulation;
  readonly timeline: Timeline;
  readonly clock: Clock;
  /** The speeds to choose from, ascending, with 1 among them. */
  readonly speeds: readonly number[];
  /** A replay stops at its end, until someone takes over. */
  readonly isReplay?: boolean;
  readonly isPaused?: boolean;
  readonly onFrame?: () => void;
  /** Receives what a system, a bot or the view throws, after the session has paused. */
  readonly onError?: (error: unknown) => void;
}

const NOBODY: Players = { controllers: [], needsPerson: () => false, forgetPresses: () => {}, hasPresses: () => false };

/** A run in real time, with pause, step, seek, speed, restart and take-over. Every front end steers one of these. */
export class Session {
  readonly simulation: Simulation;
  readonly timeline: Timeline;
  isReplay: boolean;
  /** Paused until a person presses one of the game's keys. */
  isWaiting = false;
  /** What a system, a bot or the view threw at the playhead. */
  error: string | undefined;
  /** The same, as it was thrown. */
  thrown: unknown;
  private readonly loop: Loop;
  private players = NOBODY;
  private isClosed = false;
  /** The result is asked for in every frame, and takes a scene to work out. */
  private ending: { readonly result: string | undefined } | undefined;
  private wantedTick: number | undefined;
  /** The last run that a restart dropped. */
  private dropped: readonly Hold[] = [];

  constructor(private readonly settings: SessionSettings) {
    const { simulation, timeline, clock, isReplay = false, isPaused = false, onFrame } = settings;
    this.simulation = simulation;
    this.timeline = timeline;
    this.isReplay = isReplay;
    this.thrown = engineOf(simulation).failure;
    this.error = engineOf(simulation).failure?.message;
    this.loop = createLoop(simulation, {
      clock,
      timeline,
      onFrame: () => {
        this.settle();
        onFrame?.();
      },
      onError: (error) => this.fail(error),
    });
    this.loop.paused = isPaused || this.error !== undefined;
  }

  /** Whether the next tick is a new one, and not a recorded one. */
  get isLive(): boolean {
    return !this.isReplay && this.simulation.tick >= this.timeline.lastTick;
  }

  /** Whether the game cannot go on from the playhead. */
  get isOver(): boolean {
    return this.simulation.outcome !== undefined || engineOf(this.simulation).failure !== undefined;
  }

  get isAtEnd(): boolean {
    return this.isOver || (this.isReplay && this.simulation.tick === this.timeline.lastTick);
  }

  get isPaused(): boolean {
    return this.loop.paused || this.isAtEnd;
  }

  /** How the game ended in its view's own words, which can say more than the outcome, such as who won. */
  get result(): string | undefined {
    if (this.simulation.outcome === undefined || this.error !== undefined) return undefined;
    this.ending ??= { result: sceneOf(this.simulation).result };
    return this.ending.result;
  }

  get playhead(): number {
    return this.wantedTick ?? this.simulation.tick;
  }

  get speed(): number {
    return this.loop.speed;
  }

  set speed(value: number) {
    this.loop.speed = value;
  }

  set smooth(value: boolean) {
    this.loop.smooth = value;
  }

  /** Goes this many places up or down the list of speeds. */
  changeSpeed(by: number): void {
    const { speeds } = this.settings;
    this.speed = speeds[speeds.indexOf(this.speed) + by] ?? this.speed;
  }

  /** Hands the game to other players, from the next new tick on. */
  setPlayers(players: Players): void {
    this.players = players;
    this.slowDownForPerson();
    this.loop.controllers = [];
    if (this.isWaiting) this.play();
    this.settle();
  }

  /** Nobody can play at a speed that was chosen for watching. */
  slowDownForPerson(): void {
    if (this.players.needsPerson()) this.speed = Math.min(this.speed, 1);
  }

  play(): void {
    this.loop.paused = false;
    this.isWaiting = false;
    if (!this.isOver) this.error = undefined;
  }

  pause(): void {
    this.loop.paused = true;
    this.isWaiting = false;
  }

  /** Pauses or plays. At the end, it plays the recording from its start. */
  togglePause(): void {
    this.settle();
    if (!this.isPaused) this.pause();
    else {
      if (this.isAtEnd) this.jump(this.timeline.firstTick);
      this.players.forgetPresses();
      this.play();
    }
  }

  /** Stops a game that a person is playing, until that person's next key. */
  wait(): void {
    if (this.isPaused || !this.isLive || !this.players.needsPerson()) return;
    this.loop.paused = true;
    this.isWaiting = true;
  }

  /**
   * Pauses, and runs one tick with the keys that were pressed since the last. It runs more if they need more, as a
   * second press of one key does: an action must rest for a tick before it is pressed again.
   */
  step(): void {
    this.pause();
    this.settle();
    if (this.isOver) return;
    this.error = undefined;
    const { loop } = this;
    const canGoOn = (): boolean => !this.isOver && !this.isClosed && this.error === undefined;
    do loop.step();
    while (canGoOn() && loop.controllers.length > 0 && this.players.hasPresses());
  }

  /** Moves the playhead. Of several wishes in one frame, as from a dragged slider, only the last is worked out. */
  seek(tick: number): void {
    this.wantedTick = clamp(Math.floor(tick), this.timeline.firstTick, this.timeline.lastTick);
  }

  /** Forgets what follows the playhead, and plays on from there. */
  takeOver(players = this.players): void {
    this.settle();
    this.timeline.takeOver();
    this.isReplay = false;
    this.play();
    this.setPlayers(players);
  }

  /** Plays a replay from its start, and any other run anew. */
  restart(): void {
    const { timeline } = this;
    if (!this.isReplay && timeline.lastTick > timeline.firstTick) this.dropped = timeline.replay().inputs;
    this.jump(timeline.firstTick);
    if (this.isReplay) this.play();
    else this.takeOver();
  }

  /** If nothing has been played since a restart, brings back the run before it, at its end. */
  undoRestart(): void {
    const { simulation, timeline, dropped } = this;
    if (timeline.lastTick > timeline.firstTick) return;
    presenterOf(simulation).repeating(() =>
      playHolds(simulation, dropped, (input) => timeline.advance([{ read: () => input }])),
    );
  }

  /** Carries out a seek that waits. Without controllers the loop stops at the end of the recording. */
  settle(): void {
    const { loop, players } = this;
    if (this.wantedTick !== undefined) this.jump(this.wantedTick);
    if (this.isAtEnd || !this.isLive || loop.controllers.length > 0) return;
    loop.controllers = players.controllers;
    players.forgetPresses();
    this.wait();
  }

  close(): void {
    this.isClosed = true;
    this.loop.stop();
  }

  private jump(tick: number): void {
    this.wantedTick = undefined;
    this.ending = undefined;
    this.error = undefined;
    this.loop.controllers = [];
    try {
      this.timeline.seek(tick);
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    this.pause();
    this.error = messageOf(error);
    this.thrown = error;
    this.settings.onError?.(error);
  }
}
