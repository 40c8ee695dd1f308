import type { Seed, Simulation } from 'tickproof';
import { print, printJson, table } from './output.js';

/** Where a run stands, as `--json` prints it. */
export interface Result {
  readonly game: string;
  readonly seed: Seed;
  readonly tick: number;
  readonly outcome: string | null;
  readonly hash: string;
  readonly state: Readonly<Record<string, number>>;
}

export function resultOf(simulation: Simulation): Result {
  const { game, seed, tick, outcome = null, world } = simulation;
  return { game: game.name, seed, tick, outcome, hash: simulation.hash(), state: { ...world.state } };
}

export function printResult(simulation: Simulation, asJson: boolean | undefined): void {
  const result = resultOf(simulation);
  if (asJson) {
    printJson(result);
    return;
  }
  const { game, seed, tick, outcome, hash, state } = result;
  const values = Object.entries(state).map(([name, value]) => `${name}=${value}`);
  const rows = Object.entries({ game, seed, tick, outcome: outcome ?? 'still running', hash, state: values.join(' ') });
  print(...table(rows.filter(([, value]) => value !== '').map(([name, value]) => [name, String(value)])));
}
