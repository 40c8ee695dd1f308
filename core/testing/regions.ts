import { configure } from '../configure.js';
import { InputError } from '../errors.js';
import { type OptionSpec, type OptionValue, resolveOptions } from '../options.js';
import type { Random } from '../random.js';
import { drawer, notableValues, optionSets } from './arbitraries.js';
import { Fault, NO_ERRORS, type OptionSet } from './fault.js';
import type { Plan } from './plan.js';
import type { Probe } from './probe.js';
import { Region } from './region.js';
import { keyOf, type Tally } from './tally.js';
import { ENGINE_WORK } from './work.js';

/** For all snapshots together. */
const ARCHIVE_BYTES = 128 * 1024 * 1024;
/** How many sets of options are searched in depth: the defaults, some that differ in one value, and some drawn. */
const MOST_SETTLED = 16;
const MOST_VARIATIONS = 10;
/** A large world is searched in depth under fewer sets of options, so that each has room for this many snapshots. */
const LEAST_SNAPSHOTS = 64;
/** Likewise a game with much data, so that making it over and over takes no more than this. */
const SETTLING_WORK = 300_000;
/** Of the runs, and of the memory. */
const HOME_SHARE = 0.3;
/** A longer range is left to chance. */
const LONGEST_DECK = 1000;

/** Deals an option's values like cards, so that each comes up before any comes twice. */
function dealer(spec: OptionSpec, random: Random): () => OptionValue | undefined {
  let values = notableValues(spec);
  if ('min' in spec) {
    const least = Math.ceil(spec.min);
    const length = Math.floor(spec.max) - least + 1;
    if (spec.fractional || length > LONGEST_DECK) return () => undefined;
    values = Array.from({ length }, (_, index) => least + index);
  }
  let deck: OptionValue[] = [];
  return () => {
    if (deck.length === 0) deck = [...values];
    return deck.splice(random.int(0, deck.length - 1), 1)[0];
  };
}

/** Decides under which options each run is played. */
export class Regions {
  /** The options that were last put to the game, in case they were what broke it. */
  latest: OptionSet;
  /** Whether there is more than one set of options to try. */
  readonly hasChoice: boolean;
  private readonly homeOptions: OptionSet;
  private readonly draw: () => OptionSet;
  private readonly dealers: readonly (readonly [name: string, deal: () => OptionValue | undefined])[];
  private readonly candidates: OptionSet[];
  private readonly settled: Region[] = [];

  constructor(
    private readonly probe: Probe,
    private readonly plan: Plan,
    private readonly tally: Tally,
    private readonly random: Random,
  ) {
    const { game, fixedOptions } = plan;
    const home = resolveOptions(game.schema.options, fixedOptions);
    const free = Object.entries(game.schema.options).filter(([name]) => !Object.hasOwn(fixedOptions, name));
    const variations = free.flatMap(([name, spec]) =>
      notableValues(spec)
        .slice(1)
        .map((value) => ({ ...home, [name]: value })),
    );
    while (variations.length > MOST_VARIATIONS) variations.splice(random.int(0, variations.length - 1), 1);
    this.homeOptions = home;
    this.latest = home;
    this.draw = drawer(optionSets(game, fixedOptions), random);
    const drawn = Array.from({ length: 4 * MOST_SETTLED }, this.draw);
    const distinct = [...new Map([home, ...variations, ...drawn].map((set) => [keyOf(set), set])).values()];
    this.candidates = distinct.slice(1, MOST_SETTLED);
    this.hasChoice = distinct.length > 1;
    this.dealers = free.map(([name, spec]) => [name, dealer(spec, random)]);
  }

  /** The default options, with those that the caller fixed. */
  home(): Region {
    if (this.settled.length === 0) {
      this.candidates.splice(this.countAffordable());
      const share = this.candidates.length > 0 ? HOME_SHARE : 1;
      this.settled.push(this.enter(this.homeOptions, share * ARCHIVE_BYTES));
    }
    return this.settled[0];
  }

  /** One of those that are searched in depth. */
  pick(): Region {
    const { candidates, settled, random } = this;
    const home = this.home();
    if (candidates.length === 0 || random.chance(HOME_SHARE)) return home;
    const index = random.int(1, candidates.length);
    settled[index] ??=
      this.tryToEnter(candidates[index - 1], ((1 - HOME_SHARE) * ARCHIVE_BYTES) / candidates.length) ?? home;
    return settled[index];
  }

  /** Newly drawn options, for one run. */
  passing(): Region {
    const options = { ...this.draw() };
    for (const [name, deal] of this.dealers) options[name] = deal() ?? options[name];
    return this.tryToEnter(options, 0) ?? this.home();
  }

  /** How many other sets of options fit the memory and the budget, going by the size of the game under the defaults. */
  private countAffordable(): number {
    const { probe, homeOptions } = this;
    const workBefore = probe.work;
    try {
      const engine = probe.create(homeOptions);
      probe.guardData(engine);
      const worldBytes = engine.store.arena.bytes.length;
      return Math.floor(
        Math.min(ARCHIVE_BYTES / (LEAST_SNAPSHOTS * worldBytes), SETTLING_WORK / (probe.work - workBefore)),
      );
    } catch (thrown) {
      // Whatever `data` throws about the caller's own options is bad input, as it is everywhere else.
      if (thrown instanceof Fault && thrown.property === NO_ERRORS) configure(this.plan.game, homeOptions);
      throw thrown;
    }
  }

  private enter(options: OptionSet, archiveBytes: number): Region {
    this.latest = options;
    const region = new Region(this.probe, this.plan, options, this.random, archiveBytes);
    this.tally.optionSets.add(keyOf(options));
    return region;
  }

  private tryToEnter(options: OptionSet, archiveBytes: number): Region | undefined {
    try {
      return this.enter(options, archiveBytes);
    } catch (thrown) {
      if (!(thrown instanceof InputError)) throw thrown;
      this.probe.work += ENGINE_WORK;
      this.tally.refusals.set(keyOf(options), thrown.message);
      return undefined;
    }
  }
}
