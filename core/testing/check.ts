import { quote } from '../errors.js';
import type { Replay } from '../files/replay.js';
import type { Game } from '../game.js';
import { settingsOfReplay } from '../play/run-replay.js';
import type { Schema } from '../schema.js';
import { Audit, unrepeatable } from './audit/audit.js';
import { AuditSampler } from './audit/audit-sampler.js';
import { type CheckPart, unreachedSometimes } from './check-part.js';
import { formatReport } from './format-report.js';
import { SEARCH_WORK } from './harness/budget.js';
import { type Coverage, coverageOf, unreachedOf } from './harness/coverage.js';
import { type Counterexample, counterexampleOf, DETERMINISM, faultOf, SOMETHING_PLAYED } from './harness/fault.js';
import type { Host } from './harness/host.js';
import { InstrumentedGame } from './harness/instrumented-game.js';
import { PropertyRunner } from './harness/property-runner.js';
import type { RunObserver } from './harness/run-observer.js';
import { type CheckSettings, resolveSettings, type Settings } from './harness/settings.js';
import { keyOf, Statistics } from './harness/statistics.js';
import { warnIfLittlePlayed } from './little-played.js';
import { type Failure, failureOf, type Report } from './report.js';
import { Search } from './search/search.js';
import { StartSweep } from './search/start-sweep.js';
import { Shrinker } from './shrink/shrinker.js';
import { ExhaustivePass } from './solve/exhaustive-pass.js';
import { installedProbes } from './traps/probes.js';

/** Searches a game for a run that breaks a property, shrinks it to a small replay, and reports. */
export function checkGame<S extends Schema>(game: Game<S>, given: NoInfer<CheckSettings<S>> = {}): Report {
  return checkInHost(game, given as CheckSettings, installedProbes()?.hostFor?.(game) ?? {});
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

/** Gives an observer of the search's runs, which must pass each call on to the audit's. */
type Observe = (auditor: RunObserver) => RunObserver;

/** `checkGame` with what the command adds. */
export function checkInHost(game: unknown, given: CheckSettings, host: Host, observe?: Observe): Report {
  return withCheck(game, given, host, (check) => check.report(), observe);
}

/** The same, with what it takes to go on from it or to join it with others. */
export function checkPart(game: unknown, given: CheckSettings, host: Host): CheckPart {
  return withCheck(game, given, host, (check) => check.part());
}

function withCheck<Result>(
  game: unknown,
  given: CheckSettings,
  host: Host,
  work: (check: Check) => Result,
  observe?: Observe,
): Result {
  const settings = resolveSettings(game, given, host);
  const instrumented = new InstrumentedGame(settings.game, host);
  const removeTraps = instrumented.traps.set();
  try {
    return work(new Check(settings, instrumented, observe));
  } finally {
    removeTraps();
  }
}

/** Under a time limit, the shares of it by which the audit's opening, and all that follows the search, must be over. */
const OPENING_SHARE = 0.3;
const CLOSING_SHARE = 1.1;

class Check {
  private readonly audit: Audit;
  private readonly statistics: Statistics;
  private readonly exhaustivePass: ExhaustivePass;
  private firstSearch: Search | undefined = undefined;
  private coverage: Coverage = [];

  constructor(
    private readonly settings: Settings,
    private readonly instrumented: InstrumentedGame,
    private readonly observe: Observe | undefined,
  ) {
    this.audit = new Audit(instrumented, settings);
    this.statistics = new Statistics(settings);
    this.exhaustivePass = new ExhaustivePass(instrumented, settings, this.statistics);
  }

  part(): CheckPart {
    const report = this.report();
    const searched = this.firstSearch?.newRuns(this.instrumented.host.corpus ?? []) ?? [];
    const corpus = [...searched, ...this.exhaustivePass.witnesses];
    const warningSubjects = this.instrumented.warnings.subjects.slice(0, report.warnings.length);
    return { report, corpus, coverage: this.coverage, required: this.settings.required, warningSubjects };
  }

  report(): Report {
    const { settings, statistics, audit, instrumented } = this;
    const { always, steps, sometimes } = settings.properties;
    const branches = instrumented.probes?.branches;
    branches?.clear();
    const found = instrumented.watching(() => (settings.replay ? this.playRecording(settings.replay) : this.search()));
    if (branches) this.coverage = coverageOf(branches);
    instrumented.eventOrder.warn(instrumented.warnings);
    if (found === undefined) warnIfLittlePlayed(instrumented, settings, statistics);
    const warnings = instrumented.warnings.list;
    return {
      game: settings.game.name,
      seed: settings.seed,
      failure: found ? this.explain(found) : this.shortfall(),
      warnings,
      proof: this.exhaustivePass.proof,
      unreached: unreachedOf(this.coverage),
      seeds: statistics.seeds,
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
    const { deadline, host } = instrumented;
    const [auditor, sweep] = [new AuditSampler(instrumented, audit), new StartSweep(instrumented, statistics)];
    const sampler = this.observe?.(auditor) ?? auditor;
    const find = (): Counterexample | undefined => {
      const work = SEARCH_WORK * (host.budgetShare ?? 1);
      this.firstSearch = new Search(instrumented, settings, statistics, work, sampler, sweep);
      return this.firstSearch.startFrom(host.corpus ?? []) ?? this.firstSearch.find();
    };
    return (
      deadline.within(OPENING_SHARE, () => audit.open()) ??
      deadline.within(1, find) ??
      deadline.within(CLOSING_SHARE, () => audit.close()) ??
      deadline.within(CLOSING_SHARE, () => this.exhaustivePass.find())
    );
  }

  private playRecording(replay: Replay): Counterexample | undefined {
    const { settings, instrumented, statistics } = this;
    const { seed, start, inputs } = replay;
    let testCase = { seed, start, inputs, options: replay.options };
    const fault = faultOf(() => {
      const { options } = settingsOfReplay(settings.game, replay);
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

  private explain(found: Counterexample): Failure {
    const { settings, instrumented } = this;
    const sure = found.fault.stall ? found : instrumented.watching(() => this.makeSure(found));
    const shrunk = instrumented.watching(() =>
      sure.fault.stall ? this.shrinkStall(sure) : this.shrinkerOf(sure).shrink(),
    );
    instrumented.traps.isReplaying = true;
    try {
      return failureOf(settings, shrunk, sure.fault.tick);
    } finally {
      instrumented.traps.isReplaying = false;
    }
  }

  private shrinkerOf(counterexample: Counterexample): Shrinker {
    return new Shrinker(this.instrumented, this.audit, this.settings, this.statistics, counterexample);
  }

  /** A property that fails in a game that is not deterministic may be only a symptom. */
  private makeSure(found: Counterexample): Counterexample {
    if (found.fault.property === DETERMINISM) return found;
    const audited = this.audit.examine(found.testCase);
    if (audited?.fault.property === DETERMINISM) return audited;
    if (this.shrinkerOf(found).repeat() !== undefined) return found;
    const { property, tick } = found.fault;
    const evidence = `${quote(property)} failed at tick ${tick}, but not in a replay of the same run`;
    return this.audit.close() ?? { ...found, fault: unrepeatable(evidence, tick) };
  }

  /** Waiting out each try would take minutes, so the loop is stopped early, and only the result is given its full time. */
  private shrinkStall(found: Counterexample): Counterexample {
    const { guard, deadline } = this.instrumented;
    if (found.fault.stall?.site === undefined) return found;
    guard.expected = found.fault.stall;
    const shrunk = this.shrinkerOf(found).shrink();
    guard.expected = undefined;
    return (deadline.isInterrupted ? undefined : this.shrinkerOf(shrunk).repeat()) ?? found;
  }

  /** The failure of a check in which no run broke anything. */
  private shortfall(): Failure | undefined {
    const { statistics, settings, instrumented } = this;
    if (instrumented.deadline.isInterrupted) return undefined;
    const isOfStarts = settings.lastTick === 0 && statistics.runs > 0;
    // A replay without input is the regression test of a bug in `setup`.
    if (statistics.ticks === 0 && settings.replay === undefined && !isOfStarts) {
      const reason =
        statistics.outcomes.size > 0 ? 'the game has an outcome from the start' : 'the settings allow none';
      return { property: SOMETHING_PLAYED, message: `no tick was played: ${reason}` };
    }
    const property = statistics.missing();
    if (property !== undefined) return unreachedSometimes(property);
    const [warning] = instrumented.host.isStrict ? instrumented.warnings.list : [];
    return warning && { property: warning.kind, message: warning.message };
  }
}
