import { quote } from '../errors.js';
import type { Replay } from '../files/replay.js';
import type { Game } from '../game.js';
import { startReplay } from '../play/run-replay.js';
import type { Schema } from '../schema.js';
import { Audit, unrepeatable } from './audit/audit.js';
import { AuditSampler } from './audit/audit-sampler.js';
import { formatReport } from './format-report.js';
import { SEARCH_WORK } from './harness/budget.js';
import { type Counterexample, counterexampleOf, DETERMINISM, faultOf, SOMETHING_PLAYED } from './harness/fault.js';
import { InstrumentedGame } from './harness/instrumented-game.js';
import { PropertyRunner } from './harness/property-runner.js';
import { type CheckSettings, resolveSettings, type Settings } from './harness/settings.js';
import { keyOf, Statistics } from './harness/statistics.js';
import { Traps } from './harness/traps.js';
import { type Failure, failureOf, type Report } from './report.js';
import { Search } from './search/search.js';
import { Shrinker } from './shrink/shrinker.js';

/** Searches a game for a run that breaks a property, shrinks it to a small replay, and reports. */
export function checkGame<S extends Schema>(game: Game<S>, given: NoInfer<CheckSettings<S>> = {}): Report {
  return checkWithTraps(game, given as CheckSettings, new Traps());
}

/** Like `checkGame`, but a failure is thrown as an error that holds the report, as text and as `report`. */
export function assertGame<S extends Schema>(game: Game<S>, given: NoInfer<CheckSettings<S>> = {}): Report {
  const report = checkGame(game, given);
  if (report.failure === undefined) return report;
  const { replay, cause } = report.failure;
  const watch = `
To watch it, write formatReplay(error.report.failure.replay) to failure.json and run:
  tickproof replay failure.json --watch --game GAME`;
  const error = new Error(`${formatReport(report)}${replay ? watch : ''}`, cause === undefined ? {} : { cause });
  // Not enumerable, or test runners would print the whole replay again.
  throw Object.defineProperty(error, 'report', { value: report });
}

/** `checkGame` for a caller that had these traps set while the game's module loaded, in case it kept a function. */
export function checkWithTraps(game: unknown, given: CheckSettings, traps: Traps): Report {
  const settings = resolveSettings(game, given);
  const removeTraps = traps.set();
  try {
    return new Check(settings, new InstrumentedGame(settings.game, traps)).report();
  } finally {
    removeTraps();
  }
}

class Check {
  private readonly audit: Audit;
  private readonly statistics: Statistics;

  constructor(
    private readonly settings: Settings,
    private readonly instrumented: InstrumentedGame,
  ) {
    this.audit = new Audit(instrumented, settings);
    this.statistics = new Statistics(settings);
  }

  report(): Report {
    const { settings, statistics, audit } = this;
    const { always, steps, sometimes } = settings.properties;
    const counterexample = settings.replay
      ? this.playRecording(settings.replay)
      : (audit.open() ?? this.search() ?? audit.close());
    return {
      game: settings.game.name,
      seed: settings.seed,
      failure: counterexample ? this.explain(counterexample) : this.shortfall(),
      runs: statistics.runs,
      ticks: statistics.ticks,
      longestRun: statistics.longestRun,
      auditedTicks: audit.ticks,
      situations: statistics.situations,
      optionSets: statistics.optionSets.size,
      refusals: [...new Set(statistics.refusals.values())],
      properties: [...always, ...steps].map(({ name }) => name),
      sometimes: Object.fromEntries(sometimes.map(({ name }, index) => [name, statistics.reached[index]])),
      outcomes: Object.fromEntries(statistics.outcomes),
    };
  }

  private search(): Counterexample | undefined {
    const { settings, instrumented, statistics, audit } = this;
    return new Search(instrumented, settings, statistics, SEARCH_WORK, new AuditSampler(instrumented, audit)).find();
  }

  private playRecording(replay: Replay): Counterexample | undefined {
    const { settings, instrumented, statistics } = this;
    const { seed, start, inputs } = replay;
    let testCase = { seed, start, inputs, options: replay.options };
    const fault = faultOf(() => {
      // This refuses a replay that does not fit the game. Without `setup` and `outcome`, it cannot fail as a run can.
      const { options } = startReplay({ ...settings.game, setup: () => {}, outcome: undefined }, replay);
      testCase = { ...testCase, options };
      const runner = new PropertyRunner(instrumented, settings.properties, options);
      statistics.optionSets.add(keyOf(options));
      try {
        runner.play(testCase);
      } finally {
        statistics.add(runner, start?.tick ?? 0);
      }
    });
    return fault ? counterexampleOf(fault, testCase) : this.audit.examine(testCase);
  }

  /** Makes sure of a counterexample, and shrinks it. */
  private explain(found: Counterexample): Failure {
    const { settings, instrumented, audit, statistics } = this;
    const shrinkerOf = (counterexample: Counterexample): Shrinker =>
      new Shrinker(instrumented, audit, settings, statistics, counterexample);
    let counterexample = found;
    if (found.fault.property !== DETERMINISM) {
      // A property that fails in a game that is not deterministic may be only a symptom.
      const audited = audit.examine(found.testCase);
      if (audited?.fault.property === DETERMINISM) counterexample = audited;
      else if (shrinkerOf(found).repeat() === undefined) {
        const { property, tick } = found.fault;
        const evidence = `${quote(property)} failed at tick ${tick}, but not in a replay of the same run`;
        counterexample = audit.close() ?? { ...found, fault: unrepeatable(evidence, tick) };
      }
    }
    return failureOf(settings.game, shrinkerOf(counterexample).shrink(), counterexample.fault.tick);
  }

  /** The failure of a check in which no run broke anything. */
  private shortfall(): Failure | undefined {
    const { statistics } = this;
    // A replay without input is the regression test of a bug in `setup`.
    if (statistics.ticks === 0 && this.settings.replay === undefined) {
      const reason =
        statistics.outcomes.size > 0 ? 'the game has an outcome from the start' : 'the settings allow none';
      return { property: SOMETHING_PLAYED, message: `no tick was played: ${reason}` };
    }
    const property = statistics.missing();
    const message =
      'no run reached it; if it can happen, lead the search there with explore or a bot, or search longer';
    return property === undefined ? undefined : { property, message };
  }
}
