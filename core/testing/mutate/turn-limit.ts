import { installedProbes } from '../traps/probes.js';

/** A call whose loops go round this often, and this many times as often as in any of the baseline's calls, has hung. */
const LEAST_TURNS = 2_000_000;
const SLOWDOWN = 100;
/** The guard asks to hear of about so many turns at a time. */
const TURNS = 1024;

/**
 * Stops a mutant's endless loops by counting their turns. The guard's clock would take seconds for each, and its answer
 * would depend on the machine.
 */
export class TurnLimit {
  private mostInCall = 0;
  private limit = Number.POSITIVE_INFINITY;

  /** From now on there is a limit, which goes by the calls that were watched so far. */
  fix(): void {
    this.limit = Math.max(LEAST_TURNS, SLOWDOWN * this.mostInCall);
  }

  /** Listens ahead of a guard that is watching, until that guard stops. `calls` is the guard's count. */
  watch(calls: Float64Array): void {
    const probes = installedProbes();
    const guard = probes?.listeners.onTurns;
    let [call, turns] = [-1, 0];
    probes?.listen({
      onTurns: (site) => {
        turns = call === calls[0] ? turns + TURNS : 0;
        call = calls[0];
        this.mostInCall = Math.max(this.mostInCall, turns);
        if (turns <= this.limit) return guard?.(site);
        // A game that catches the error and goes on gets it again at once.
        probes.turnsLeft = 0;
        throw new Error('it did not end');
      },
    });
  }
}
