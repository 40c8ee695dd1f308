import { quote } from '../errors.js';
import type { Replay } from '../files/replay.js';
import { startReplay } from '../files/run-replay.js';
import type { Game } from '../game.js';
import type { Schema } from '../schema.js';
import { Audit, unrepeatable } from './audit.js';
import { DETERMINISM, type Finding, faultOf, findingOf, SOMETHING_PLAYED } from './fault.js';
import { formatReport } from './format-report.js';
import { type CheckSettings, type Plan, planCheck } from './plan.js';
import { Probe } from './probe.js';
import { Referee } from './referee.js';
import { type Failure, failureOf, type Report } from './report.js';
import { Search } from './search.js';
import { Shrinker } from './shrink.js';
import { keyOf, Tally } from './tally.js';
import { Traps } from './traps.js';
import { SEARCH_WORK } from './work.js';

/** Searches a game for a run that breaks a property, shrinks it to a small replay, and reports. */
export function checkGame<S extends Schema>(game: Game<S>, settings: NoInfer<CheckSettings<S>> = {}): Report {
  return checkWithTraps(game, settings as CheckSettings, new Traps());
}

/** Like `checkGame`, but a failure is thrown as an error that holds the report, as text and as `report`. */
export function assertGame<S extends Schema>(game: Game<S>, settings: NoInfer<CheckSettings<S>> = {}): Report {
  const report = checkGame(game, settings);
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
export function checkWithTraps(game: unknown, settings: CheckSettings, traps: Traps): Report {
  const plan = planCheck(game, settings);
  const removeTraps = traps.set();
  try {
    return new Check(plan, new Probe(plan.game, traps)).report();
  } finally {
    removeTraps();
  }
}

class Check {
  private readonly audit: Audit;
  private readonly tally: Tally;

  constructor(
    private readonly plan: Plan,
    private readonly probe: Probe,
  ) {
    this.audit = new Audit(probe, plan);
    this.tally = new Tally(plan);
  }

  report(): Report {
    const { plan, probe, tally, audit } = this;
    const { always, steps, sometimes } = plan.claims;
    const finding = plan.replay
      ? this.playRecording(plan.replay)
      : (new Search(probe, plan, tally, SEARCH_WORK, audit).find() ?? audit.close());
    return {
      game: plan.game.name,
      seed: plan.seed,
      failure: finding ? this.explain(finding) : this.shortfall(),
      runs: tally.runs,
      ticks: tally.ticks,
      longestRun: tally.longestRun,
      auditedTicks: audit.ticks,
      situations: tally.situations,
      optionSets: tally.optionSets.size,
      refusals: [...new Set(tally.refusals.values())],
      properties: [...always, ...steps].map(({ name }) => name),
      sometimes: Object.fromEntries(sometimes.map(({ name }, index) => [name, tally.reached[index]])),
      outcomes: Object.fromEntries(tally.outcomes),
    };
  }

  private playRecording(replay: Replay): Finding | undefined {
    const { plan, probe, tally } = this;
    const { seed, start, inputs } = replay;
    let attempt = { seed, start, inputs, options: replay.options };
    const fault = faultOf(() => {
      // This refuses a replay that does not fit the game. Without `setup` and `outcome`, it cannot fail as a run can.
      const { options } = startReplay({ ...plan.game, setup: () => {}, outcome: undefined }, replay);
      attempt = { ...attempt, options };
      const referee = new Referee(probe, plan.claims, options);
      tally.optionSets.add(keyOf(options));
      try {
        referee.play(attempt);
      } finally {
        tally.add(referee, start?.tick ?? 0);
      }
    });
    return fault ? findingOf(fault, attempt) : this.audit.examine(attempt);
  }

  /** Makes sure of a finding, and shrinks it. */
  private explain(found: Finding): Failure {
    const { plan, probe, audit, tally } = this;
    const shrinkerOf = (finding: Finding): Shrinker => new Shrinker(probe, audit, plan, tally, finding);
    let finding = found;
    if (found.fault.property !== DETERMINISM) {
      // A property that fails in a game that is not deterministic may be only a symptom.
      const audited = audit.examine(found.attempt);
      if (audited?.fault.property === DETERMINISM) finding = audited;
      else if (shrinkerOf(found).repeat() === undefined) {
        const { property, tick } = found.fault;
        const evidence = `${quote(property)} failed at tick ${tick}, but not in a replay of the same run`;
        finding = audit.close() ?? { ...found, fault: unrepeatable(evidence, tick) };
      }
    }
    return failureOf(plan.game, shrinkerOf(finding).shrink(), finding.fault.tick);
  }

  /** The failure of a check in which no run broke anything. */
  private shortfall(): Failure | undefined {
    const { tally } = this;
    // A replay without input is the regression test of a bug in `setup`.
    if (tally.ticks === 0 && this.plan.replay === undefined) {
      const reason = tally.outcomes.size > 0 ? 'the game has an outcome from the start' : 'the settings allow none';
      return { property: SOMETHING_PLAYED, message: `no tick was played: ${reason}` };
    }
    const property = tally.missing();
    const message =
      'no run reached it; if it can happen, lead the search there with explore or a bot, or search longer';
    return property === undefined ? undefined : { property, message };
  }
}
