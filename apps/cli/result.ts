import type { Seed, Simulation } from 'tickproof';
import { formatValue } from '../../core/internal.js';
import { engineOf } from '../../core/play/internal.js';
import { print, printJson, table } from './output.js';

/** Where a run stands, as `--json` prints it. */
export interface Result {
  readonly game: string;
  readonly seed: Seed;
  readonly tick: number;
  readonly outcome: string | null;
  readonly hash: string;
  readonly state: Readonly<Record<string, unknown>>;
}

export function resultOf(simulation: Simulation): Result {
  const { game, seed, tick, outcome = null } = simulation;
  return { game: game.name, seed, tick, outcome, hash: simulation.hash(), state: engineOf(simulation).state.inspect() };
}

export function printResult(simulation: Simulation, asJson: boolean | undefined): void {
  const result = resultOf(simulation);
  if (asJson) {
    printJson(result);
    return;
  }
  const { game, seed, tick, outcome, hash, state } = result;
  const values = Object.entries(state).map(([name, value]) => `${name}=${formatValue(value)}`);
  const rows = Object.entries({ game, seed, tick, outcome: outcome ?? 'still running', hash, state: values.join(' ') });
  print(...table(rows.filter(([, value]) => value !== '').map(([name, value]) => [name, String(value)])));
}
