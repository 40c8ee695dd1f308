import { sceneOf } from 'tickproof';
import type { SeatStatus } from '../../relay-protocol.js';
import type { OnlineSession } from './online-session.js';

/** The word beside the lamp, and why the game stands still. */
export interface MatchStatus {
  readonly mode: 'live' | 'ready' | 'ended' | 'error';
  readonly message: string;
}

const CAUSES: Partial<Record<SeatStatus['presence'], string>> = {
  hidden: ', whose tab is hidden',
  disconnected: ', who is disconnected',
};

function waitingMessage(players: readonly number[], seats: readonly SeatStatus[]): string {
  const names = players.map((player) => `player ${player + 1}${CAUSES[seats[player].presence] ?? ''}`);
  const secondsLeft = Math.min(...players.map((player) => seats[player].secondsLeft ?? Number.POSITIVE_INFINITY));
  return `Waiting for ${names.join(' and ')}${Number.isFinite(secondsLeft) ? `. The match ends in ${secondsLeft} s.` : ''}`;
}

const results = new WeakMap<OnlineSession, string>();

/** It is asked for in every frame, and takes a scene to work out. */
function resultOf(session: OnlineSession): string {
  const result = results.get(session) ?? sceneOf(session.simulation).result ?? `Outcome: ${session.match.outcome}`;
  results.set(session, result);
  return result;
}

export function statusOf(session: OnlineSession): MatchStatus {
  const { match, connection, error, waitingFor } = session;
  const { status, ending } = connection;
  if (match.desync) return { mode: 'error', message: `Desync: ${match.desync.message}` };
  if (error !== undefined) return { mode: 'error', message: error };
  if (match.outcome !== undefined) return { mode: 'ended', message: resultOf(session) };
  if (ending !== undefined) return { mode: 'ended', message: ending };
  if (status === undefined) return { mode: 'ready', message: 'Connecting to the server' };
  const { seats, secondsToStart } = status;
  if (secondsToStart) return { mode: 'ready', message: `Starting in ${secondsToStart}` };
  const missing = [...seats.keys()].filter((player) => seats[player].presence !== 'connected');
  const awaited = session.hasStarted ? waitingFor : missing;
  if (awaited.length > 0) return { mode: 'ready', message: waitingMessage(awaited, seats) };
  return { mode: session.hasStarted ? 'live' : 'ready', message: '' };
}
