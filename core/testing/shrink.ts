import type { Engine } from '../engine.js';
import { InputError } from '../errors.js';
import type { Hold } from '../files/script.js';
import type { OptionValue } from '../options.js';
import { RandomStream } from '../random.js';
import type { Audit } from './audit.js';
import { editsFor, halves, isSmaller, sizeOf } from './edits.js';
import { type Attempt, type Fault, type Finding, faultOf, findingOf } from './fault.js';
import { tidy } from './hands.js';
import type { Claim, Plan } from './plan.js';
import type { Probe } from './probe.js';
import { Referee } from './referee.js';
import { Search } from './search.js';
import { keyOf, Tally } from './tally.js';
import { SHRINK_WORK } from './work.js';

/** How much work other seeds get, and a new search, before they are given up. */
const SEED_WORK = SHRINK_WORK / 16;
const SHORTCUT_WORK = SHRINK_WORK / 8;

const SHORTCUT_WORK_PER_TICK = 8000;
/** These are tried in every round, since a short seed is easier to quote. */
const TIDY_SEEDS = 9;
/** A fault of determinism need not show in every playing. */
const REPEAT_TRIES = 4;

/** Makes a failing run as small as it can while the same property fails. */
export class Shrinker {
  /** The plan with only the failing property, so that no other hides it. */
  private readonly plan: Plan;
  private readonly lastWork: number;
  private referee: Referee | undefined = undefined;
  private nextSeed = TIDY_SEEDS + 1;

  constructor(
    private readonly probe: Probe,
    private readonly audit: Audit,
    plan: Plan,
    private readonly tally: Tally,
    private best: Finding,
  ) {
    const { always, steps, sometimes } = plan.claims;
    const only = (claims: readonly Claim[]): Claim[] => claims.filter(({ name }) => name === best.fault.property);
    this.plan = { ...plan, claims: { always: only(always), steps: only(steps), sometimes: only(sometimes) } };
    this.lastWork = probe.work + SHRINK_WORK;
  }

  /** The finding as it comes out when its run is played again, if it does. */
  repeat(): Finding | undefined {
    let finding: Finding | undefined;
    for (let left = REPEAT_TRIES; left > 0 && finding === undefined; left--) finding = this.test(this.best.attempt);
    return finding;
  }

  shrink(): Finding {
    const repeated = this.repeat();
    if (repeated === undefined) return this.best;
    this.best = repeated;
    // A recording keeps its seed, so that what comes back is still the game that its player saw.
    const isRecording = this.plan.replay !== undefined;
    let mayHaveShortcut = !isRecording;
    for (let before: Finding | undefined; before !== this.best && this.hasWork(); ) {
      before = this.best;
      if (before.attempt.start === undefined) this.shrinkOptions();
      // On a long run the edits could use up all the work, so the first rounds leave some for the rest.
      this.shrinkInputs(mayHaveShortcut ? this.probe.work + SHRINK_WORK / 8 : this.lastWork);
      if (!isRecording) this.trySeeds();
      if (!mayHaveShortcut) continue;
      mayHaveShortcut = this.findShortcuts();
      before = undefined;
    }
    return this.best;
  }

  private hasWork(lastWork = this.lastWork): boolean {
    this.tally.announce('shrinking');
    return this.probe.work < Math.min(lastWork, this.lastWork);
  }

  private shrinkInputs(lastWork: number): void {
    const holds = (): readonly Hold[] => this.best.attempt.inputs;
    const isImprovedBy = (candidates: Iterable<readonly Hold[]>): boolean => {
      for (const inputs of candidates) {
        if (!this.hasWork(lastWork)) break;
        if (this.offer({ inputs })) return true;
      }
      return false;
    };
    for (const { stride, at } of editsFor(holds().length)) {
      for (let index = 0; index < holds().length && this.hasWork(lastWork); ) {
        if (!isImprovedBy(at(holds(), index))) index += stride;
      }
    }
  }

  private shrinkOptions(): void {
    for (const [name, spec] of Object.entries(this.plan.game.schema.options)) {
      const value = (): OptionValue => this.best.attempt.options[name];
      const offer = (other: OptionValue): boolean =>
        this.offer({ options: { ...this.best.attempt.options, [name]: other } });
      if (Object.hasOwn(this.plan.fixedOptions, name) || value() === spec.default || offer(spec.default)) continue;
      if (!('min' in spec)) continue;
      for (let isNearer = true; isNearer && this.hasWork(); ) {
        const from = value() as number;
        const gap = spec.default - from;
        isNearer = [...halves(Math.abs(gap))].some((step) => offer(from + Math.sign(gap) * step));
      }
    }
  }

  /** Under another seed, the chance event that the failure needs may come sooner. */
  private trySeeds(): void {
    for (let seed = 1; seed <= TIDY_SEEDS; seed++) this.offer({ seed });
    if (this.best.fault.trial !== undefined || !this.referee || !hasDrawn(this.referee.engine)) return;
    for (let lastWork = this.probe.work + SEED_WORK; this.hasWork(lastWork); ) {
      if (this.best.fault.tick <= 1 && seedRank(this.best.attempt) <= this.nextSeed) return;
      if (this.offer({ seed: this.nextSeed++ })) lastWork = this.probe.work + SEED_WORK;
    }
  }

  /** Searches again for the same failure in fewer ticks, by a route that no edit would find. Says if there was one. */
  private findShortcuts(): boolean {
    const first = this.best;
    if (first.fault.trial !== undefined || first.fault.tick <= 1 || !this.hasWork()) return false;
    const plan = {
      ...this.plan,
      seed: `${this.plan.seed} ${first.fault.tick}`,
      lastTick: first.fault.tick - 1,
      hasLength: false,
      fixedOptions: first.attempt.options,
      required: [],
      runs: undefined,
      until: undefined,
      onProgress: () => this.tally.announce('shrinking'),
    };
    const budget = Math.min(SHORTCUT_WORK, SHORTCUT_WORK_PER_TICK * first.fault.tick);
    const search = new Search(this.probe, plan, new Tally(plan), budget);
    for (let finding = search.find(); finding && this.hasWork(); finding = search.find()) {
      if (this.offer(finding.attempt)) plan.lastTick = Math.max(0, this.best.fault.tick - 1);
    }
    return this.best !== first;
  }

  /** Takes a changed run as the best so far if it fails in the same way and is smaller. */
  private offer(change: Partial<Attempt>): boolean {
    const finding = this.test({ ...this.best.attempt, ...change });
    if (finding === undefined || !isSmaller(this.sizeOf(finding.attempt), this.sizeOf(this.best.attempt))) return false;
    this.best = finding;
    return true;
  }

  private sizeOf(attempt: Attempt): number[] {
    const distances = Object.entries(this.plan.game.schema.options).map(([name, spec]) => {
      const value = attempt.options[name];
      return 'min' in spec ? Math.abs((value as number) - spec.default) : Number(value !== spec.default);
    });
    return [...distances, ...sizeOf(attempt.inputs), seedRank(attempt)];
  }

  private test(given: Attempt): Finding | undefined {
    const { trial } = this.best.fault;
    let attempt = given;
    let fault: Fault | undefined;
    try {
      fault = faultOf(() => {
        const referee = this.refereeFor(given);
        const { players } = referee.engine;
        // Other options may seat fewer players.
        const seated = (hold: Hold): Hold =>
          hold.actions.length > players ? { ticks: hold.ticks, actions: hold.actions.slice(0, players) } : hold;
        attempt = { ...given, inputs: tidy(given.inputs.map(seated)) };
        this.probe.work += attempt.inputs.length / 8;
        if (trial === undefined) referee.play(attempt);
      });
      if (trial !== undefined) fault ??= this.audit.retry(attempt, trial);
    } catch (thrown) {
      // The game refuses these options.
      if (!(thrown instanceof InputError)) throw thrown;
    }
    return fault?.repeats(this.best.fault) ? findingOf(fault, attempt) : undefined;
  }

  private refereeFor({ options }: Attempt): Referee {
    const { referee } = this;
    if (referee && (referee.engine.options === options || keyOf(referee.engine.options) === keyOf(options)))
      return referee;
    this.referee = new Referee(this.probe, this.plan.claims, options);
    return this.referee;
  }
}

const hasDrawn = ({ stream, seed }: Engine): boolean => stream.words().a !== new RandomStream(seed).words().a;

const seedRank = ({ seed }: Attempt): number => (typeof seed === 'number' && seed > 0 ? seed : Number.MAX_VALUE);
