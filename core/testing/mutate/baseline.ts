import { Engine } from '../../engine/engine.js';
import type { Game } from '../../game.js';
import { takeTicks } from '../../holds.js';
import { playHolds } from '../../play/run-loop.js';
import { checkInHost } from '../check.js';
import { SEARCH_WORK } from '../harness/budget.js';
import type { Host } from '../harness/host.js';
import type { RunObserver } from '../harness/run-observer.js';
import { type CheckSettings, resolveSettings } from '../harness/settings.js';
import type { Report } from '../report.js';
import { type Moment, MomentSampler, type Moments } from './moment-sampler.js';
import type { Reach } from './reach.js';

/** How long before a `sometimes` comes true a mutant takes over, since what makes it true may come earlier. */
const RUN_UP_TICKS = 200;
const MOST_WITNESSES = 6;

const momentsIn = ({ earliest, sample }: Moments): Moment[] => [...new Set(earliest ? [earliest, ...sample] : [])];

/** A default check of the unmutated game, and the moments of its runs at which each mutant is worth trying. */
export class Baseline {
  readonly report: Report;
  /** A moment for each line and each `sometimes`, the rarest first. They serve every mutant. */
  readonly common: readonly Moment[];
  /** All that were kept: each line's first, then each line's second, and so on. */
  readonly all: readonly Moment[];
  private readonly moments: readonly Moments[];
  private readonly ticks: number;
  private readonly reachedOnLoading: Uint8Array;
  private readonly witnesses = new Map<number, readonly Moment[]>();

  /** `reach` is the one that the game was loaded with. It has room for the mutants and then for each `sometimes`. */
  constructor(
    private readonly game: Game,
    readonly given: Pick<CheckSettings, 'seed' | 'options'>,
    host: Host,
    private readonly reach: Reach,
    private readonly mutants: number,
    onSearch: () => void,
  ) {
    const settings = resolveSettings(game, given);
    this.reachedOnLoading = reach.isReached.slice();
    reach.resize(mutants + settings.properties.sometimes.length);
    let sampler: MomentSampler | undefined;
    const observe = (audit: RunObserver): RunObserver => {
      onSearch();
      sampler = new MomentSampler(settings, reach, audit);
      return sampler;
    };
    this.report = checkInHost(game, given, host, observe);
    this.moments = sampler?.moments ?? [];
    this.ticks = sampler?.ticks ?? 0;
    const firsts = this.moments.flatMap(({ sample }) => sample.slice(0, 2));
    this.common = [...new Set(firsts)].sort((one, other) => other.rank - one.rank);
    const placed = this.moments.flatMap(({ sample }) => sample.map((moment, place) => ({ moment, place })));
    this.all = [...new Set(placed.sort((one, other) => one.place - other.place).map(({ moment }) => moment))];
  }

  /** If it is not, the same check of the mutated game would play the very same runs. */
  isReached(mutant: number): boolean {
    return this.reach.isReached[mutant] === 1;
  }

  /** Whether it changes what a module computes as it loads, such as a constant. */
  isOfModule(mutant: number): boolean {
    return this.reachedOnLoading[mutant] === 1;
  }

  /** The earliest first. */
  momentsOf(mutant: number): readonly Moment[] {
    return momentsIn(this.moments[mutant]);
  }

  /** About how much work the search had done when it first reached a `sometimes`, if it did. */
  workToReach(sometimes: number): number | undefined {
    const { earliest, ticksToFirst } = this.moments[this.mutants + sometimes];
    return earliest && (SEARCH_WORK * ticksToFirst) / this.ticks;
  }

  /** Moments from which the unmutated game reaches a `sometimes` within `ticks`. */
  witnessesOf(sometimes: number): { moments: readonly Moment[]; ticks: number } {
    const moments =
      this.witnesses.get(sometimes) ??
      momentsIn(this.moments[this.mutants + sometimes])
        .slice(0, MOST_WITNESSES)
        .map((moment) => this.earlier(moment));
    this.witnesses.set(sometimes, moments);
    return { moments, ticks: RUN_UP_TICKS + 1 };
  }

  private earlier(moment: Moment): Moment {
    const tick = moment.tick - RUN_UP_TICKS;
    if (tick <= 1) return { ...moment, tick: 0, before: undefined };
    const { seed, options, inputs } = moment.run.testCase;
    const engine = new Engine(this.game, options);
    engine.reset(seed);
    playHolds(engine, takeTicks(inputs, tick - 1));
    return { ...moment, tick, before: engine.snapshot() };
  }
}
