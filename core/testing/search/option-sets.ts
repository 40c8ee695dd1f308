import { InputError } from '../../errors.js';
import { type OptionSpec, type OptionValue, resolveOptions } from '../../options.js';
import type { Random } from '../../random.js';
import type { OptionSet } from '../harness/fault.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import type { Settings } from '../harness/settings.js';
import { keyOf, type Statistics } from '../harness/statistics.js';
import { allowedOptions, notableValues, sampler } from '../inputs/arbitraries.js';
import { Explorer, type Findings } from './explorer.js';

/** For all snapshots together. */
const ARCHIVE_BYTES = 128 * 1024 * 1024;
/** How many sets of options are searched in depth: the defaults, some that differ in one value, and some drawn. */
const MOST_IN_DEPTH = 16;
const MOST_VARIATIONS = 10;
/** And how many more, of those that were drawn for one run and took a new branch in it. */
const MOST_PROMOTED = 4;
/** The options under which the last so many new branches were taken get this share of the runs. */
const [RECENT_FINDS, RECENT_SHARE] = [6, 0.5];
/** A large world is searched in depth under fewer sets of options, so that each has room for this many snapshots. */
const LEAST_SNAPSHOTS = 64;
/** Likewise a game with much data, so that making it over and over takes no more than this. */
const MAKING_WORK = 300_000;
/** Of the runs, and of the memory. */
const DEFAULTS_SHARE = 0.3;
/** A longer range is left to chance. */
const LONGEST_CYCLE = 1000;

/** Goes through an option's values in a random order, so that each comes up before any comes twice. */
function valueCycle(spec: OptionSpec, random: Random): () => OptionValue | undefined {
  let values = notableValues(spec);
  if ('min' in spec) {
    const least = Math.ceil(spec.min);
    const length = Math.floor(spec.max) - least + 1;
    if (spec.fractional || !(length <= LONGEST_CYCLE)) return () => undefined;
    values = Array.from({ length }, (_, index) => least + index);
  }
  let left: OptionValue[] = [];
  return () => {
    if (left.length === 0) left = [...values];
    return left.splice(random.int(0, left.length - 1), 1)[0];
  };
}

/** Decides under which options each run is played. */
export class OptionSets {
  /** The options that were last put to the game, in case they were what broke it. */
  latest: OptionSet;
  /** Whether there is more than one set of options to try. */
  readonly hasChoice: boolean;
  private readonly defaultOptions: OptionSet;
  private readonly draw: () => OptionSet;
  private readonly cycles: readonly (readonly [name: string, next: () => OptionValue | undefined])[];
  private readonly candidates: OptionSet[];
  private readonly inDepth: (Explorer | undefined)[] = [];
  private readonly recent: OptionSet[] = [];
  private promotions = 0;
  private revisited: Explorer | undefined = undefined;

  constructor(
    private readonly instrumented: InstrumentedGame,
    private readonly settings: Settings,
    private readonly statistics: Statistics,
    private readonly random: Random,
    private readonly findings: Findings,
  ) {
    const { game, fixedOptions } = settings;
    const defaults = resolveOptions(game.schema.options, fixedOptions);
    const free = Object.entries(game.schema.options).filter(([name]) => !Object.hasOwn(fixedOptions, name));
    const variations = free.flatMap(([name, spec]) =>
      notableValues(spec)
        .slice(1)
        .map((value) => ({ ...defaults, [name]: value })),
    );
    while (variations.length > MOST_VARIATIONS) variations.splice(random.int(0, variations.length - 1), 1);
    this.defaultOptions = defaults;
    this.latest = defaults;
    this.draw = sampler(allowedOptions(game, fixedOptions), random);
    const drawn = Array.from({ length: 4 * MOST_IN_DEPTH }, this.draw);
    const distinct = [...new Map([defaults, ...variations, ...drawn].map((set) => [keyOf(set), set])).values()];
    this.candidates = distinct.slice(1, MOST_IN_DEPTH);
    this.hasChoice = distinct.length > 1;
    this.cycles = free.map(([name, spec]) => [name, valueCycle(spec, random)]);
  }

  /** The default options, with those that the caller fixed. */
  defaults(): Explorer {
    if (this.inDepth.length === 0) {
      this.candidates.splice(this.countAffordable());
      const share = this.candidates.length > 0 ? DEFAULTS_SHARE : 1;
      this.inDepth.push(this.explore(this.defaultOptions, share * ARCHIVE_BYTES));
    }
    return this.inDepth[0] as Explorer;
  }

  /** One of those that are searched in depth. */
  pick(): Explorer {
    const { candidates, random } = this;
    const defaults = this.defaults();
    if (candidates.length === 0) return defaults;
    if (this.recent.length > 0 && random.chance(RECENT_SHARE)) return this.under(random.pick(this.recent));
    if (random.chance(DEFAULTS_SHARE)) return defaults;
    return this.candidate(random.int(0, candidates.length - 1));
  }

  /** For a run that has been played before. If the game now refuses its options, it gets the defaults. */
  under(options: OptionSet): Explorer {
    const defaults = this.defaults();
    const key = keyOf(options);
    if (key === keyOf(this.defaultOptions)) return defaults;
    const index = this.candidates.findIndex((candidate) => keyOf(candidate) === key);
    if (index >= 0) return this.candidate(index);
    if (this.revisited === undefined || keyOf(this.revisited.engine.options) !== key) {
      this.revisited = this.tryToExplore(options, 0);
    }
    return this.revisited ?? defaults;
  }

  /** Notes that a run under these options has taken a new branch, since more may lie behind it. */
  favor(options: OptionSet): void {
    const { candidates, recent } = this;
    const key = keyOf(options);
    if (![this.defaultOptions, ...candidates].some((known) => keyOf(known) === key)) {
      if (!this.canPromote) return;
      const index = MOST_IN_DEPTH - 1 + (this.promotions++ % MOST_PROMOTED);
      candidates[index] = options;
      this.inDepth[index + 1] = undefined;
    }
    if (recent.push(options) > RECENT_FINDS) recent.shift();
  }

  /** Newly drawn options, for one run. */
  oneOff(): Explorer {
    const options = { ...this.draw() };
    for (const [name, next] of this.cycles) options[name] = next() ?? options[name];
    return this.tryToExplore(options, 0) ?? this.defaults();
  }

  /** Otherwise there are no other options to speak of, or no room for them. */
  private get canPromote(): boolean {
    return this.candidates.length >= MOST_IN_DEPTH - 1;
  }

  private candidate(index: number): Explorer {
    const { candidates, inDepth } = this;
    const count = this.canPromote ? MOST_IN_DEPTH - 1 + MOST_PROMOTED : candidates.length;
    const archiveBytes = ((1 - DEFAULTS_SHARE) * ARCHIVE_BYTES) / count;
    const explorer = inDepth[index + 1] ?? this.tryToExplore(candidates[index], archiveBytes) ?? this.defaults();
    inDepth[index + 1] = explorer;
    return explorer;
  }

  /** How many other sets of options fit the memory and the budget, going by the size of the game under the defaults. */
  private countAffordable(): number {
    const { instrumented, defaultOptions } = this;
    const workBefore = instrumented.budget.spent;
    const engine = instrumented.create(defaultOptions);
    instrumented.guardData(engine);
    const worldBytes = engine.store.arena.bytes.length;
    return Math.floor(
      Math.min(ARCHIVE_BYTES / (LEAST_SNAPSHOTS * worldBytes), MAKING_WORK / (instrumented.budget.spent - workBefore)),
    );
  }

  private explore(options: OptionSet, archiveBytes: number): Explorer {
    this.latest = options;
    const explorer = new Explorer(this.instrumented, this.settings, options, this.random, archiveBytes, this.findings);
    this.statistics.optionSets.add(keyOf(options));
    return explorer;
  }

  private tryToExplore(options: OptionSet, archiveBytes: number): Explorer | undefined {
    try {
      return this.explore(options, archiveBytes);
    } catch (thrown) {
      if (!(thrown instanceof InputError)) throw thrown;
      this.instrumented.budget.chargeItems('refusedOptions');
      this.statistics.refusals.set(keyOf(options), thrown.message);
      return undefined;
    }
  }
}
