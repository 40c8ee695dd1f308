import type { Replay } from '../files/replay.js';
import type { Game } from '../game.js';
import { changedOptions } from '../options.js';
import type { Seed } from '../random.js';
import type { Schema } from '../schema.js';
import { record } from './explain/record.js';
import { InstrumentedGame } from './harness/instrumented-game.js';
import { type Failure, failureOf } from './report.js';
import type { Problem } from './solve/problem.js';
import { resolveProblem, type SolveSettings } from './solve/settings.js';
import { Solver } from './solve/solver.js';
import { NO_NODE } from './solve/state-graph.js';
import type { Traversal } from './solve/traversal.js';

/** What a search of a game's states found, for one seed and one set of options. */
export interface Solution {
  readonly game: string;
  readonly seed: Seed;
  /** Those that are not at their defaults. */
  readonly options: Replay['options'];
  /** Of the goal, unless a `failure` ended the search. */
  readonly verdict: 'reached' | 'impossible' | 'gave up' | 'failed';
  /** A shortest way to the goal. */
  readonly replay: Replay | undefined;
  /** False if there is no way, or if the estimate was too high somewhere along it, so that a shorter one may exist. */
  readonly isShortest: boolean;
  /** Whether every reachable state was visited. */
  readonly complete: boolean;
  /** How many were, counting the first and those with an outcome. */
  readonly states: number;
  /** How far the search came. If it gave up, every way of up to this many ticks was tried or ruled out. */
  readonly depth: number;
  /** What made the search give up, even if it had reached the goal by then. */
  readonly limit: 'states' | 'memory' | 'ticks' | 'stopped' | undefined;
  /** With `all`, if complete: how many states cannot reach the goal, and a shortest way into one. */
  readonly stuck: { readonly states: number; readonly replay: Replay | undefined } | undefined;
  /** A broken property or an error, as in a check. Without an estimate, no shorter way breaks one. */
  readonly failure: Failure | undefined;
  /** How many of the states have each outcome. */
  readonly outcomes: Readonly<Record<string, number>>;
  /** What read the tick and the last input. Each is part of a state only if something did. */
  readonly reads: { readonly tick: string | undefined; readonly input: string | undefined };
  /** What the result takes on the game's word, a sentence each. */
  readonly assumptions: readonly string[];
  /** The chance that two of the states had one fingerprint, so that one of them was passed over. */
  readonly collisionChance: number;
}

/** Finds a shortest way to a goal or proves that there is none, by trying every input from every state. */
export function solveGame<S extends Schema>(game: Game<S>, settings: NoInfer<SolveSettings<S>> = {}): Solution {
  return solveWithin(game, settings as SolveSettings, (search) => search());
}

const FINGERPRINTS = 0x1_0000_0000 * 0x1_0000_0000;

/** `solveGame` for a caller that may cut the search off at any point, even in a tick that never ends. */
export function solveWithin(game: unknown, given: SolveSettings, supervise: (search: () => void) => void): Solution {
  const { settings, problem, limits } = resolveProblem(game, given);
  const instrumented = new InstrumentedGame(problem.game);
  const solver = new Solver(instrumented, problem, limits);
  const { traps } = instrumented;
  const removeTraps = traps.set();
  try {
    instrumented.watching(() => supervise(() => solver.search()));
    traps.caller = traps.caught = undefined;
    const counterexample = instrumented.watching(() => solver.counterexample());
    traps.isReplaying = true;
    return solutionOf(
      solver,
      problem,
      counterexample && failureOf(settings, counterexample, counterexample.fault.tick),
    );
  } finally {
    removeTraps();
  }
}

function solutionOf(solver: Solver, problem: Problem, failure: Failure | undefined): Solution {
  const { game, seed, options } = problem;
  const { traversal } = solver;
  const { graph, table, goal, stuck, ending = 'stopped', counted } = traversal;
  const isTrusted = failure === undefined || (ending === 'fault' && failure.property !== 'determinism');
  const way = goal !== NO_NODE && isTrusted ? graph.wayTo(goal) : undefined;
  let isShortest = way !== undefined;
  const testCase =
    way &&
    solver.play(way, (space) => {
      if (space.engine.tick + space.estimate() > way.length) isShortest = false;
    });
  const isExhausted = ending === 'exhausted' && failure === undefined;
  const wayInto = (node: number): Replay | undefined =>
    node === NO_NODE ? undefined : record(game, solver.play(graph.wayTo(node))).replay;
  return {
    game: game.name,
    seed,
    options: changedOptions(game.schema.options, options),
    verdict: failure ? 'failed' : way ? 'reached' : isExhausted ? 'impossible' : 'gave up',
    replay: testCase && record(game, testCase).replay,
    isShortest,
    complete: isExhausted && !traversal.hasPruned,
    states: table.size,
    depth: ending === 'goal' && way ? way.length : traversal.depth,
    limit:
      ending === 'goal' || ending === 'exhausted' || ending === 'fault'
        ? undefined
        : ending === 'reads'
          ? 'stopped'
          : ending,
    stuck: stuck && isExhausted ? { states: stuck.count, replay: wayInto(stuck.first) } : undefined,
    failure,
    outcomes: Object.fromEntries(traversal.outcomes),
    reads: counted,
    assumptions: assumptionsOf(way && !isShortest ? { ...problem, estimate: undefined } : problem, traversal),
    collisionChance: (table.size * Math.max(0, table.size - 1)) / 2 / FINGERPRINTS,
  };
}

function assumptionsOf({ game, key, period, estimate }: Problem, { counted }: Traversal): string[] {
  return [
    game.moves && 'players give only the inputs that moves lists',
    key && 'states with the same key play alike',
    period &&
      counted.tick &&
      (period === 1 ? 'the tick makes no difference' : `the clock repeats every ${period} ticks`),
    estimate && 'the estimate is never too high',
  ].filter((sentence) => typeof sentence === 'string');
}
