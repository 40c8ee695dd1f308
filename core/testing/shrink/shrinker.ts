import { InputError } from '../../errors.js';
import { type Hold, mergeHolds } from '../../holds.js';
import type { OptionValue } from '../../options.js';
import type { Audit } from '../audit/audit.js';
import { SHRINK_WORK } from '../harness/budget.js';
import { type Counterexample, counterexampleOf, type Fault, faultOf, type TestCase } from '../harness/fault.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import { hasDrawn, PropertyRunner } from '../harness/property-runner.js';
import type { Property, Settings } from '../harness/settings.js';
import { keyOf, Statistics } from '../harness/statistics.js';
import { editsFor, isSmaller, sizeOf } from '../inputs/edits.js';
import { Search } from '../search/search.js';
import { shrinkNumber } from './shrink-number.js';

/** How much work other seeds get, and a new search, before they are given up. */
const SEED_WORK = SHRINK_WORK / 16;
const SHORTCUT_WORK = SHRINK_WORK / 8;

const SHORTCUT_WORK_PER_TICK = 8000;
/** The share of the failing run's ticks that a guided search is given. */
const GUIDED_SHORTCUT = 0.75;
/** These are tried in every round, since a short seed is easier to quote. */
const SHORT_SEEDS = 9;
/** A fault of determinism need not show in every playing. */
const REPEAT_TRIES = 4;

/** Makes a failing run as small as it can while the same property fails. */
export class Shrinker {
  /** The settings with only the failing property, so that no other hides it. */
  private readonly settings: Settings;
  private readonly lastWork: number;
  private runner: PropertyRunner | undefined = undefined;
  private nextSeed = SHORT_SEEDS + 1;

  constructor(
    private readonly instrumented: InstrumentedGame,
    private readonly audit: Audit,
    settings: Settings,
    private readonly statistics: Statistics,
    private best: Counterexample,
  ) {
    const { always, steps, sometimes } = settings.properties;
    const only = (properties: readonly Property[]): Property[] =>
      properties.filter(({ name }) => name === best.fault.property);
    this.settings = {
      ...settings,
      properties: { always: only(always), steps: only(steps), sometimes: only(sometimes) },
    };
    this.lastWork = instrumented.budget.spent + SHRINK_WORK;
  }

  /** The counterexample as it comes out when its run is played again, if it does. */
  repeat(): Counterexample | undefined {
    let counterexample: Counterexample | undefined;
    for (let left = REPEAT_TRIES; left > 0 && counterexample === undefined; left--)
      counterexample = this.test(this.best.testCase);
    return counterexample;
  }

  shrink(): Counterexample {
    const repeated = this.repeat();
    if (repeated === undefined) return this.best;
    this.best = repeated;
    // A recording keeps its seed, so that what comes back is still the game that its player saw.
    const isRecording = this.settings.replay !== undefined;
    let mayHaveShortcut = !isRecording;
    for (let before: Counterexample | undefined; before !== this.best && this.hasWork(); ) {
      before = this.best;
      if (before.testCase.start === undefined) this.shrinkOptions();
      // On a long run the edits could use up all the work, so the first rounds leave some for the rest.
      this.shrinkInputs(mayHaveShortcut ? this.instrumented.budget.spent + SHRINK_WORK / 8 : this.lastWork);
      if (!isRecording) this.trySeeds();
      if (!mayHaveShortcut) continue;
      mayHaveShortcut = this.findShortcuts();
      before = undefined;
    }
    return this.best;
  }

  private hasWork(lastWork = this.lastWork): boolean {
    this.statistics.announce('shrinking');
    return (
      !this.instrumented.deadline.isInterrupted && this.instrumented.budget.spent < Math.min(lastWork, this.lastWork)
    );
  }

  private shrinkInputs(lastWork: number): void {
    const holds = (): readonly Hold[] => this.best.testCase.inputs;
    const isImprovedBy = (candidates: Iterable<readonly Hold[]>): boolean => {
      for (const inputs of candidates) {
        if (!this.hasWork(lastWork)) break;
        if (this.offer({ inputs })) return true;
      }
      return false;
    };
    for (const { stride, at } of editsFor(holds().length, this.settings.game.schema)) {
      for (let index = 0; index < holds().length && this.hasWork(lastWork); ) {
        if (!isImprovedBy(at(holds(), index))) index += stride;
      }
    }
  }

  private shrinkOptions(): void {
    for (const [name, spec] of Object.entries(this.settings.game.schema.options)) {
      const value = (): OptionValue => this.best.testCase.options[name];
      const offer = (other: OptionValue): boolean =>
        this.offer({ options: { ...this.best.testCase.options, [name]: other } });
      if (Object.hasOwn(this.settings.fixedOptions, name) || value() === spec.default || offer(spec.default)) continue;
      if ('min' in spec)
        shrinkNumber(
          value() as number,
          spec.default,
          spec.fractional === true,
          (other) => this.hasWork() && offer(other),
        );
    }
  }

  /** Under another seed, the chance event that the failure needs may come sooner. */
  private trySeeds(): void {
    for (let seed = 1; seed <= SHORT_SEEDS && !this.instrumented.deadline.isInterrupted; seed++) this.offer({ seed });
    if (this.best.fault.rerun !== undefined || !this.runner || !hasDrawn(this.runner.engine)) return;
    for (let lastWork = this.instrumented.budget.spent + SEED_WORK; this.hasWork(lastWork); ) {
      if (this.best.fault.tick <= 1 && seedRank(this.best.testCase) <= this.nextSeed) return;
      if (this.offer({ seed: this.nextSeed++ })) lastWork = this.instrumented.budget.spent + SEED_WORK;
    }
  }

  /** Searches again for the same failure in fewer ticks, by a route that no edit would find. Says if there was one. */
  private findShortcuts(): boolean {
    const first = this.best;
    if (first.fault.rerun !== undefined || first.fault.tick <= 1 || !this.hasWork()) return false;
    const budget = Math.min(SHORTCUT_WORK, SHORTCUT_WORK_PER_TICK * first.fault.tick);
    this.findUnguidedShortcuts(budget, '');
    if (this.best !== first || this.instrumented.probes === undefined) return this.best !== first;
    this.findGuidedShortcuts(budget);
    // One search misses a shortcut now and then, and probes make a check slow enough for a second not to show.
    if (this.best === first) this.findUnguidedShortcuts(budget, ' again');
    return this.best !== first;
  }

  /** The archive keeps the earliest way into each situation, so one search finds shorter and shorter ones. */
  private findUnguidedShortcuts(budget: number, seedEnding: string): void {
    const bounded = this.settingsUpTo(this.best.fault.tick - 1);
    const settings = { ...bounded, seed: `${bounded.seed}${seedEnding}`, isUnguided: true };
    const search = new Search(this.instrumented, settings, new Statistics(settings), budget);
    for (let counterexample = search.find(); counterexample && this.hasWork(); counterexample = search.find()) {
      if (this.offer(counterexample.testCase)) settings.lastTick = Math.max(0, this.best.fault.tick - 1);
    }
  }

  /** A guided search meets each goal only once, so each shortcut takes a new one, which is asked for a clear gain. */
  private findGuidedShortcuts(budget: number): void {
    for (let hasGained = true; hasGained && this.best.fault.tick > 1 && this.hasWork(); ) {
      const settings = this.settingsUpTo(Math.floor(GUIDED_SHORTCUT * this.best.fault.tick));
      const counterexample = new Search(this.instrumented, settings, new Statistics(settings), budget).find();
      hasGained = counterexample !== undefined && this.offer(counterexample.testCase);
    }
  }

  private settingsUpTo(lastTick: number): Settings {
    return {
      ...this.settings,
      seed: `${this.settings.seed} ${this.best.fault.tick}`,
      lastTick,
      hasLength: false,
      fixedOptions: this.best.testCase.options,
      required: [],
      runs: undefined,
      until: undefined,
      onProgress: () => this.statistics.announce('shrinking'),
    };
  }

  /** Takes a changed run as the best so far if it fails in the same way and is smaller. */
  private offer(change: Partial<TestCase>): boolean {
    const counterexample = this.test({ ...this.best.testCase, ...change });
    if (
      counterexample === undefined ||
      !isSmaller(this.sizeOf(counterexample.testCase), this.sizeOf(this.best.testCase))
    )
      return false;
    this.best = counterexample;
    return true;
  }

  private sizeOf(testCase: TestCase): number[] {
    const distances = Object.entries(this.settings.game.schema.options).map(([name, spec]) => {
      const value = testCase.options[name];
      return 'min' in spec ? Math.abs((value as number) - spec.default) : Number(value !== spec.default);
    });
    return [...distances, ...sizeOf(testCase.inputs, this.settings.game.schema), seedRank(testCase)];
  }

  private test(given: TestCase): Counterexample | undefined {
    const { rerun } = this.best.fault;
    let testCase = given;
    let fault: Fault | undefined;
    try {
      fault = faultOf(() => {
        const runner = this.runnerFor(given);
        const { players } = runner.engine;
        // Other options may seat fewer players.
        const seated = (hold: Hold): Hold =>
          hold.actions.length > players ? { ticks: hold.ticks, actions: hold.actions.slice(0, players) } : hold;
        testCase = { ...given, inputs: mergeHolds(given.inputs.map(seated)) };
        this.instrumented.budget.chargeItems('editedHold', testCase.inputs.length);
        if (rerun === undefined) runner.play(testCase);
      });
      if (rerun !== undefined) fault ??= this.audit.retry(testCase, rerun);
    } catch (thrown) {
      // The game refuses these options.
      if (!(thrown instanceof InputError)) throw thrown;
    }
    return fault?.repeats(this.best.fault) ? counterexampleOf(fault, testCase) : undefined;
  }

  private runnerFor({ options }: TestCase): PropertyRunner {
    const { runner } = this;
    if (runner && (runner.engine.options === options || keyOf(runner.engine.options) === keyOf(options))) return runner;
    this.runner = new PropertyRunner(this.instrumented, this.settings.properties, options);
    return this.runner;
  }
}

const seedRank = ({ seed }: TestCase): number => (typeof seed === 'number' && seed > 0 ? seed : Number.MAX_VALUE);
