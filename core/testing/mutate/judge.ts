import { messageOf } from '../../errors.js';
import type { Game } from '../../game.js';
import { Guard } from '../harness/guard.js';
import type { Host } from '../harness/host.js';
import type { Report } from '../report.js';
import type { Variant } from '../traps/nudges.js';
import { installedProbes } from '../traps/probes.js';
import type { Traps } from '../traps/traps.js';
import { Baseline } from './baseline.js';
import type { Goal } from './goals.js';
import { Reach } from './reach.js';
import { Trial } from './trial.js';
import { TurnLimit } from './turn-limit.js';
import type { Verdict } from './verdict.js';

/** A game's mutants, which have the numbers from 0. Each of its functions runs the game's modules anew. */
export interface Mutants {
  readonly count: number;
  /** The unmutated game, telling `reach` wherever a mutant would have done something else. */
  survey(reach: Reach): Promise<{ game: Game; variants?: readonly Variant[]; traps?: Traps }>;
  /** The game with one mutant switched on, or with none for -1. */
  load(mutant: number): Promise<Game>;
}

/** What a watchdog reads, and how long one call may take. */
export type Watch = Required<Pick<Host, 'calls'>> & Pick<Host, 'timeoutSeconds'>;

/** Judges any of a game's mutants, in any order, against one baseline. */
export class Judge {
  /** By effort. */
  private readonly goals = new Map<number, readonly Goal[]>();

  private constructor(
    private readonly mutants: Mutants,
    private readonly baseline: Baseline,
    private readonly turnLimit: TurnLimit,
    private readonly components: Game['schema']['components'],
  ) {}

  /** Checks the unmutated game. If `report` has a failure, no mutant can be judged. */
  static async open(mutants: Mutants, given: Baseline['given'], watch: Watch): Promise<Judge> {
    const [reach, turnLimit] = [new Reach(mutants.count), new TurnLimit()];
    const { game, ...loaded } = await mutants.survey(reach);
    const { schema } = await loadGuarded(mutants, -1, turnLimit, watch);
    const onSearch = (): void => turnLimit.watch(watch.calls);
    const baseline = new Baseline(game, given, { ...watch, ...loaded }, reach, mutants.count, onSearch);
    turnLimit.fix();
    return new Judge(mutants, baseline, turnLimit, schema.components);
  }

  get report(): Report {
    return this.baseline.report;
  }

  async judge(mutant: number, effort: number, watch: Watch): Promise<Verdict> {
    const { baseline, turnLimit } = this;
    if (!baseline.isReached(mutant)) return { status: 'quiet', reason: 'no run came to where it does something else' };
    const trialOf = async (one: number): Promise<Trial> =>
      new Trial({ baseline, turnLimit, effort, host: watch }, await this.load(-1, watch), await this.load(one, watch));
    const goals = this.goals.get(effort) ?? (await trialOf(-1)).findGoals();
    this.goals.set(effort, goals);
    try {
      return (await trialOf(mutant)).judge(mutant, goals);
    } catch (error) {
      // Such as a module that throws, or `data` that refuses the default options. A check would end with this error.
      return { status: 'caught', reason: `the game cannot be played: ${messageOf(error)}` };
    }
  }

  /** Worlds of one table of components share their hidden classes. With new ones for each mutant, all code would slow down. */
  private async load(mutant: number, watch: Watch): Promise<Game> {
    const { components } = this;
    const game = await loadGuarded(this.mutants, mutant, this.turnLimit, watch);
    const isSame = JSON.stringify(game.schema.components) === JSON.stringify(components);
    return isSame ? { ...game, schema: { ...game.schema, components } } : game;
  }
}

async function loadGuarded(mutants: Mutants, mutant: number, turnLimit: TurnLimit, watch: Watch): Promise<Game> {
  const guard = new Guard(watch, installedProbes());
  const stopGuarding = guard.watch();
  try {
    turnLimit.watch(watch.calls);
    guard.enter('a module');
    return await mutants.load(mutant);
  } finally {
    stopGuarding();
  }
}
