// Each way into a run is a generator that yields its progress from 0 to 1, so that a long one can share the page.
import {
  type Controller,
  createBotController,
  createSimulation,
  createTimeline,
  type Game,
  InputError,
  parseReplay,
  type Replay,
  type Simulation,
  SystemError,
  startReplay,
  type Timeline,
} from 'tickproof';
import { type Header, openSave, parseFile, versionWarning } from '../../core/files/internal.js';
import { quote } from '../../core/internal.js';
import { HoldReader, ticksOf, verifyInParts } from '../../core/play/internal.js';
import { requireViewable } from '../require-viewable.js';
import type { Seats, Wish } from './address.js';
import type { Notice } from './notices.js';
import type { Link } from './run-link.js';

/** A run that is ready to be shown. */
export interface Run {
  readonly simulation: Simulation;
  readonly timeline: Timeline;
  readonly seats?: Seats;
  readonly isReplay?: boolean;
  readonly isPaused?: boolean;
  /** By default, the address names the whole run. */
  readonly link?: Link;
  /** It ended before the tick that was wanted, as after a faulty edit, so what it came from must stay as it is. */
  readonly isCutShort?: boolean;
  /** What there is to say about its file. One with a tick offers to go there. */
  readonly remarks?: readonly (Notice & { readonly tick?: number })[];
}

/** A run that left the screen, as plain data. */
export interface KeptRun extends Required<Pick<Run, 'seats' | 'isReplay' | 'isPaused' | 'link'>> {
  readonly replay: string;
  readonly playhead: number;
}

export type Preparation = Generator<number, Run>;

/** A system's error is shown by the session, at its tick. */
function untilSystemError(work: () => void): boolean {
  try {
    work();
    return true;
  } catch (error) {
    if (!(error instanceof SystemError)) throw error;
    return false;
  }
}

/** Records so many ticks, or those up to an outcome or an error. Tells whether there was no error. */
function* record({ simulation, timeline }: Run, controller: Controller, ticks: number): Generator<number, boolean> {
  for (let done = 0; done < ticks && simulation.outcome === undefined; done++) {
    if (!untilSystemError(() => timeline.advance([controller]))) return false;
    yield done / ticks;
  }
  return true;
}

export function* prepareWish({ game, seed, options, seats = [], tick }: Wish): Preparation {
  const simulation = createSimulation(game, { seed, options });
  const run = { simulation, timeline: createTimeline(simulation), seats, isPaused: tick !== undefined };
  const isWhole = yield* record(run, createBotController(simulation, seats), tick ?? 0);
  return { ...run, isCutShort: !isWhole && simulation.tick !== tick };
}

/** Plays a kept run's input again, under the rules as they are now. */
export function* prepareKept({ replay: text, playhead, ...kept }: KeptRun, games: readonly Game[]): Preparation {
  const replay = parseReplay(text);
  const simulation = startReplay(gameOf(replay, games), replay);
  // JSON has made null of a person's seat.
  const seats = kept.seats.map((seat) => seat ?? undefined);
  // Refuses a bot that is gone.
  createBotController(simulation, seats);
  const timeline = createTimeline(simulation);
  const run = { ...kept, simulation, timeline, seats };
  const ticks = ticksOf(replay.inputs);
  yield* record(run, new HoldReader(replay.inputs), ticks);
  if (playhead < simulation.tick) timeline.seek(playhead);
  return { ...run, isCutShort: timeline.lastTick - timeline.firstTick < ticks };
}

function gameOf(file: Header, games: readonly Game[]): Game {
  const game = games.find((known) => known.name === file.game);
  if (game) return game;
  throw new InputError(`its game ${quote(file.game)} is not in this arcade; run tickproof serve with that game`);
}

const linkOfFile = (isFromSave: boolean): Link => ({ seats: [], lastTick: isFromSave ? -1 : 0, cause: 'file' });

/** Opens the text of a save or a replay. It can name one of these games and nothing else, so it runs no code. */
export function* prepareFile(text: string, name: string, games: readonly Game[]): Preparation {
  const file = parseFile(text, name);
  if (file.kind === 'replay') return yield* prepareReplay(gameOf(file.content, games), file.content, name);
  const save = file.content;
  const simulation = openSave(gameOf(save, games), save);
  requireViewable(simulation, name);
  const warning = versionWarning(save, simulation.game);
  const remarks: Run['remarks'] = warning ? [{ tone: 'warning', text: `${name}: ${warning}` }] : [];
  return { simulation, timeline: createTimeline(simulation), link: linkOfFile(true), remarks };
}

function* prepareReplay(game: Game, replay: Replay, name: string): Preparation {
  const simulation = startReplay(game, replay);
  if (replay.start) requireViewable(simulation, name);
  const timeline = createTimeline(simulation);
  const { divergence, error, warning } = yield* verifyInParts(simulation, replay, (script) =>
    timeline.advance([script]),
  );
  timeline.seek(timeline.firstTick);

  const remarks: NonNullable<Run['remarks']>[number][] = [];
  if (warning) remarks.push({ tone: 'warning', text: `${name}: ${warning}` });
  if (divergence) remarks.push({ tone: 'error', text: `${name}: ${divergence.message}`, tick: divergence.fromTick });
  else remarks.push({ tone: 'good', text: `${name} is verified: every hash matches.` });
  if (error) remarks.push({ tone: 'warning', text: `It ends in an error: ${error.message}`, tick: error.tick - 1 });
  return { simulation, timeline, isReplay: true, link: linkOfFile(replay.start !== undefined), remarks };
}
