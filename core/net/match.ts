import { engineOf } from '../engine/create-simulation.js';
import { hashKey } from '../engine/hash-sum.js';
import { checkCount, checkNames, InputError } from '../errors.js';
import type { Replay } from '../files/replay.js';
import { describePlayers } from '../input.js';
import type { Schema } from '../schema.js';
import type { Simulation } from '../simulation.js';
import type { Move } from '../world.js';
import { NET_LIMITS, SPECTATOR } from './messages.js';
import { Peer } from './peer.js';

/** The way to and from all other players and spectators. It may lose, repeat and reorder messages. */
export interface Link {
  send(bytes: Uint8Array): void;
  /** The messages that have come since the last call. */
  receive(): readonly Uint8Array[];
}

export interface MatchSettings {
  /** This side's player, counting from 0, or `'spectator'`. */
  readonly player: number | 'spectator';
  readonly link: Link;
  /** How many ticks pass before this player's input takes effect: 2 by default. */
  readonly inputDelay?: number;
  /** How many ticks may be played on predicted input: 8 by default. */
  readonly maxPrediction?: number;
  /** Tells this match from others on the same link. */
  readonly id?: string;
}

/** One side of a game that is played over a network. Step its simulation only through it. */
export interface Match<S extends Schema = Schema> {
  /** Call it once a tick, also after the outcome. Returns false if it had to wait, and then the input is not taken. */
  advance(move?: Move<S>): boolean;
  /** Every player's input is known up to here, so nothing up to here will be rolled back. */
  readonly confirmedTick: number;
  /** The outcome, once its tick is confirmed. The simulation's own may be only a prediction. */
  readonly outcome: string | undefined;
  /** The players whose messages the last `advance` had to wait for. */
  readonly waitingFor: readonly number[];
  /** Set once two sides have turned out to differ, which stops the match on all sides. */
  readonly desync: { readonly tick: number; readonly message: string } | undefined;
  /** The confirmed run. */
  replay(): Replay;
  /** After a desync, the text of each player's save at its tick, as far as those have arrived. */
  desyncStates(): (string | undefined)[];
}

const MOST_DELAY = 30;
const MOST_PREDICTION = 60;

/** Joins a match with a simulation at its first tick. Every side must have made that alike. */
export function joinMatch<S extends Schema>(simulation: Simulation<S>, settings: MatchSettings): Match<S> {
  checkNames('setting', settings, ['player', 'link', 'inputDelay', 'maxPrediction', 'id']);
  const { player, link, inputDelay = 2, maxPrediction = 8, id = '' } = settings;
  const { players } = simulation;
  if (players < 2 || players > NET_LIMITS.players) {
    throw new InputError(`a match has 2 to ${NET_LIMITS.players} players, and ${describePlayers(players)}`);
  }
  if (player !== 'spectator') checkCount('player', player, players - 1);
  checkCount('inputDelay', inputDelay, MOST_DELAY);
  checkCount('maxPrediction', maxPrediction, MOST_PREDICTION);
  if (typeof link?.send !== 'function' || typeof link.receive !== 'function') {
    throw new InputError('link must be an object with the functions send and receive');
  }
  const self = player === 'spectator' ? SPECTATOR : player;
  return new Peer(engineOf(simulation), { self, link, inputDelay, maxPrediction, salt: hashKey(String(id)).b });
}
