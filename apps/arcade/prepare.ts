// Each way into a run is a generator that yields its progress from 0 to 1, so that a long one can share the page.
import {
  createBotController,
  createSimulation,
  createTimeline,
  type Game,
  InputError,
  type Replay,
  type Simulation,
  SystemError,
  startReplay,
  type Timeline,
} from 'tickproof';
import { type Header, openSave, parseFile, versionWarning } from '../../core/files/internal.js';
import { quote } from '../../core/internal.js';
import { verifyInParts } from '../../core/play/internal.js';
import type { Seats, Wish } from './address.js';
import type { Notice } from './notices.js';

/** A run that is ready to be shown. */
export interface Run {
  readonly simulation: Simulation;
  readonly timeline: Timeline;
  readonly seats?: Seats;
  readonly isReplay?: boolean;
  readonly isPaused?: boolean;
  /** What there is to say about its file. One with a tick offers to go there. */
  readonly remarks?: readonly (Notice & { readonly tick?: number })[];
}

export type Preparation = Generator<number, Run>;

export function* prepareWish({ game, seed, options, seats = [], tick }: Wish): Preparation {
  const simulation = createSimulation(game, { seed, options });
  const timeline = createTimeline(simulation);
  const controllers = [createBotController(simulation, seats)];
  try {
    while (tick !== undefined && simulation.tick < tick && simulation.outcome === undefined) {
      timeline.advance(controllers);
      yield simulation.tick / tick;
    }
  } catch (error) {
    // The session shows it, at its tick.
    if (!(error instanceof SystemError)) throw error;
  }
  return { simulation, timeline, seats, isPaused: tick !== undefined };
}

/** Opens the text of a save or a replay. It can name one of these games and nothing else, so it runs no code. */
export function* prepareFile(text: string, name: string, games: readonly Game[]): Preparation {
  const gameOf = (file: Header): Game => {
    const game = games.find((known) => known.name === file.game);
    if (game) return game;
    throw new InputError(`its game ${quote(file.game)} is not in this arcade; run tickproof serve with that game`);
  };
  const file = parseFile(text, name);
  if (file.kind === 'replay') return yield* prepareReplay(gameOf(file.content), file.content, name);
  const save = file.content;
  const simulation = openSave(gameOf(save), save);
  const warning = versionWarning(save, simulation.game);
  const remarks: Run['remarks'] = warning ? [{ tone: 'warning', text: `${name}: ${warning}` }] : [];
  return { simulation, timeline: createTimeline(simulation), remarks };
}

function* prepareReplay(game: Game, replay: Replay, name: string): Preparation {
  const simulation = startReplay(game, replay);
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
  return { simulation, timeline, isReplay: true, remarks };
}
