import { configure } from '../../engine/configure.js';
import { quote } from '../../errors.js';
import type { Replay } from '../../files/replay.js';
import type { Game } from '../../game.js';
import { settingsOfReplay } from '../../play/run-replay.js';
import { Audit, unrepeatable } from '../audit/audit.js';
import { counted } from '../format-report.js';
import { SEARCH_WORK } from '../harness/budget.js';
import {
  type Counterexample,
  counterexampleOf,
  DETERMINISM,
  Fault,
  faultOf,
  SOMETHING_PLAYED,
} from '../harness/fault.js';
import type { Host } from '../harness/host.js';
import { PropertyRunner } from '../harness/property-runner.js';
import type { RunObserver } from '../harness/run-observer.js';
import { type CheckSettings, resolveSettings, type Settings } from '../harness/settings.js';
import { keyOf, Statistics } from '../harness/statistics.js';
import type { Warning } from '../harness/warnings.js';
import { type Failure, failureOf, type Report } from '../report.js';
import { Search } from '../search/search.js';
import { StartSweep } from '../search/start-sweep.js';
import { Shrinker } from '../shrink/shrinker.js';
import { blameDifference } from './blame-difference.js';
import { ComparedGame, SAME_AS_BEFORE } from './compared-game.js';
import { refusalDifference } from './refusals.js';
import { asRunOf, optionsFor, requireComparable } from './require-comparable.js';

/** The search keeps to a time limit only if it has an observer. */
const ONLOOKER: RunObserver = { start: () => {}, tick: (_, advance) => advance(), end: () => undefined };

/**
 * Searches for a run that tells a game from its old version, shrinks it, and reports. The game's `sometimes`, `explore`
 * and bots lead the search. Its other properties and its view are left out, and there is no audit.
 */
export function compareVersions(game: Game, old: Game, given: CheckSettings, host: Host): Report {
  const resolved = resolveSettings(game, given, host);
  const settings = { ...resolved, properties: { ...resolved.properties, always: [], steps: [] } };
  // What `--strict` fails is what was left uncompared, and not what both versions do.
  const compared = new ComparedGame({ ...game, view: undefined }, old, { ...host, isStrict: false });
  const removeTraps = compared.traps.set();
  try {
    return new Comparison(settings, compared).report(host.isStrict === true);
  } finally {
    removeTraps();
  }
}

class Comparison {
  private readonly statistics: Statistics;
  /** The runs that ended in an error which is no difference. */
  private cutShort: { first: Counterexample; count: number } | undefined = undefined;

  constructor(
    private readonly settings: Settings,
    private readonly compared: ComparedGame,
  ) {
    this.statistics = new Statistics(settings);
  }

  report(isStrict: boolean): Report {
    const { settings, statistics, compared } = this;
    const found = compared.watching(() => (settings.replay ? this.playRecording(settings.replay) : this.search()));
    const warnings = this.warnings();
    const [warning] = isStrict ? warnings : [];
    return {
      game: settings.game.name,
      seed: settings.seed,
      failure: found
        ? this.explain(found)
        : (this.shortfall() ?? (warning && { property: warning.kind, message: warning.message })),
      warnings,
      seeds: statistics.seeds,
      runs: statistics.runs,
      ticks: statistics.ticks,
      longestRun: statistics.longestRun,
      auditedTicks: 0,
      situations: statistics.situations,
      optionSets: statistics.optionSets.size,
      refusals: [...new Set(statistics.refusals.values())],
      properties: [SAME_AS_BEFORE],
      sometimes: Object.fromEntries(
        settings.properties.sometimes.map(({ name }, index) => [name, statistics.reached[index]]),
      ),
      outcomes: Object.fromEntries(statistics.outcomes),
    };
  }

  private search(): Counterexample | undefined {
    const { settings, compared, statistics } = this;
    requireComparable(settings.game, compared.old, settings.fixedOptions);
    const search = new Search(
      compared,
      settings,
      statistics,
      SEARCH_WORK,
      ONLOOKER,
      new StartSweep(compared, statistics),
    );
    const found = compared.deadline.within(1, () => {
      let next = search.find();
      while (next && this.passesOver(next)) next = search.find();
      return next;
    });
    return (
      found ?? refusalDifference(compared, statistics) ?? (statistics.ticks > 0 ? undefined : this.cutShort?.first)
    );
  }

  /** An error that both versions have is for `check` to report, and must not hide a difference elsewhere. */
  private passesOver(found: Counterexample): boolean {
    const { property, stall, system } = found.fault;
    if (property === SAME_AS_BEFORE || property === DETERMINISM || stall || system === 'data') return false;
    this.cutShort ??= { first: found, count: 0 };
    this.cutShort.count++;
    return true;
  }

  private playRecording(recording: Replay): Counterexample | undefined {
    const { settings, compared, statistics } = this;
    const { game } = settings;
    const isOld = recording.game === compared.old.name;
    const replay = isOld
      ? { ...asRunOf(game, recording), start: recording.start && asRunOf(game, recording.start) }
      : recording;
    const { options } = settingsOfReplay(game, replay);
    requireComparable(game, compared.old, options);
    const testCase = { seed: replay.seed, start: replay.start, inputs: replay.inputs, options };
    const runner = new PropertyRunner(compared, settings.properties, options);
    const fault = faultOf(() => runner.play(testCase));
    statistics.optionSets.add(keyOf(options));
    statistics.add(runner, replay.start?.tick ?? 0);
    const found = fault && counterexampleOf(fault, testCase);
    return found && this.passesOver(found) ? undefined : found;
  }

  private explain(found: Counterexample): Failure {
    const { settings, compared } = this;
    const shrunk = found.fault.stall ? found : compared.watching(() => this.shrink(found));
    const { fault, testCase } = shrunk;
    compared.traps.isReplaying = true;
    try {
      const failure = failureOf(settings, shrunk, found.fault.tick);
      const culprit =
        fault.property === SAME_AS_BEFORE &&
        compared.differences.length > 0 &&
        blameDifference(settings.game, compared.old, testCase, fault.tick, compared.differences);
      if (!culprit) return failure;
      const { system, isGone, source } = culprit;
      const message = `${isGone ? "without the old version's" : 'in'} ${system}, ${fault.message}`;
      return { ...failure, message, system, ...(source && { source }) };
    } finally {
      compared.traps.isReplaying = false;
    }
  }

  /** The result is played last, so that the differences which `compared` holds are its own. */
  private shrink(found: Counterexample): Counterexample {
    const { settings, compared, statistics } = this;
    const { fault, testCase } = found;
    if (fault.system === 'data') return this.ofData(found);
    // Options that the new version refuses make no run.
    if (statistics.refusals.has(keyOf(testCase.options))) return found;
    const shrinkerOf = (one: Counterexample): Shrinker =>
      new Shrinker(compared, new Audit(compared, settings), settings, statistics, one);
    const evidence = `${quote(fault.property)} failed at tick ${fault.tick}, but not in a replay of the same run`;
    return shrinkerOf(shrinkerOf(found).shrink()).repeat() ?? { testCase, fault: unrepeatable(evidence, fault.tick) };
  }

  private ofData({ fault, testCase }: Counterexample): Counterexample {
    const { old } = this.compared;
    try {
      configure(old, optionsFor(old, testCase.options));
    } catch {
      return { fault, testCase };
    }
    return { fault: new Fault(SAME_AS_BEFORE, `only in the new version, ${fault.message}`, 0, fault), testCase };
  }

  private shortfall(): Failure | undefined {
    const { statistics, settings, compared } = this;
    const isPlayed = statistics.ticks > 0 || settings.replay || (settings.lastTick === 0 && statistics.runs > 0);
    return isPlayed || compared.deadline.isInterrupted
      ? undefined
      : { property: SOMETHING_PLAYED, message: 'no tick was played' };
  }

  private warnings(): Warning[] {
    const { compared, cutShort, settings } = this;
    const { onlyNew, onlyOld } = compared.parts;
    const resting = Object.keys(compared.old.schema.options).filter(
      (name) => !Object.hasOwn(settings.game.schema.options, name),
    );
    return [
      onlyNew.length > 0 && `only the new version has ${onlyNew.join(', ')}`,
      onlyOld.length > 0 && `only the old version has ${onlyOld.join(', ')}`,
      ...resting.map((name) => `only the old version has the option ${name}, which stayed at its default`),
      cutShort &&
        `${counted(cutShort.count, 'run')} ended in an error that is no difference, the first as ${cutShort.first.fault.message}`,
    ].flatMap((message) => (message ? { kind: 'not compared' as const, message } : []));
  }
}
