import { drawFrom, type Random, RandomStream } from '../random.js';
import { drawer, seeds, styles } from './arbitraries.js';
import type { Audit } from './audit.js';
import { type Finding, faultOf, findingOf } from './fault.js';
import { playInStyle, type Style, someTicks, take } from './hands.js';
import type { Plan } from './plan.js';
import type { Probe } from './probe.js';
import type { Region, Stretch } from './region.js';
import { Regions } from './regions.js';
import { SpotChecks } from './spot-checks.js';
import type { Tally } from './tally.js';
import { closeLookWork, OVERTIME, RUN_WORK } from './work.js';

/** The kinds of run, and each one's share of the work. The kind that is furthest behind its share goes next. */
const SHARES = {
  /** From setup. */
  fresh: 14,
  /** A bot plays from setup or from a late situation. */
  bot: 40,
  /** From a rarely tried situation. */
  branch: 34,
  /** From setup, under newly drawn options. */
  passing: 10,
  /** One style for as long as the game lasts. */
  marathon: 5,
} as const;
type Kind = keyof typeof SHARES;

/** The most of the budget that one run may take, unless the caller has set the length of runs. */
const RUN_SHARE = 0.04;
/** The runs that the audit opens with are this long, or shorter if the game is large. */
const OPENING_TICKS = 240;
const OPENING_WORK = 2000;

/** Looks for a run that breaks a property. */
export class Search {
  private readonly random: Random;
  private readonly drawSeed: () => number;
  private readonly drawStyle: () => Style;
  private readonly regions: Regions;
  private readonly lanes: { readonly kind: Kind; work: number }[];
  private workAtStart: number;
  private readonly spotChecks: SpotChecks | undefined;

  constructor(
    private readonly probe: Probe,
    private readonly plan: Plan,
    private readonly tally: Tally,
    private readonly budget: number,
    private readonly audit?: Audit,
  ) {
    this.random = drawFrom(new RandomStream(`check ${plan.seed}`));
    this.drawSeed = drawer(seeds, this.random);
    this.drawStyle = drawer(styles, this.random);
    this.regions = new Regions(probe, plan, tally, this.random);
    this.lanes = (Object.keys(SHARES) as Kind[])
      .filter((kind) => (kind !== 'bot' || plan.bots.length > 0) && (kind !== 'passing' || this.regions.hasChoice))
      .map((kind) => ({ kind, work: 0 }));
    this.workAtStart = probe.work;
    this.spotChecks = audit && new SpotChecks(probe, audit);
  }

  /** The next failing run. Called again, it goes on with what is left of the budget. */
  find(): Finding | undefined {
    let finding: Finding | undefined;
    // Faults within a run come back as findings, so this one comes from putting options to the game.
    const fault = faultOf(() => {
      finding = this.audit && this.open(this.audit);
      while (!finding && !this.isOver()) finding = this.playNext();
    });
    return fault ? { fault, attempt: { seed: 1, options: this.regions.latest, inputs: [] } } : finding;
  }

  private get spent(): number {
    return this.probe.work - this.workAtStart;
  }

  private readonly isOver = (): boolean => {
    const { plan, tally, spent, budget } = this;
    tally.announce('searching');
    if (plan.runs !== undefined || plan.until) return tally.runs >= (plan.runs ?? Infinity) || plan.until?.() === true;
    return spent >= budget && (spent >= OVERTIME * budget || tally.missing() === undefined);
  };

  /** Audits a silent run and two busy ones before anything else has played the game. */
  private open(audit: Audit): Finding | undefined {
    const { engine } = this.regions.home().referee;
    const { options, players, game } = engine;
    const busy = (manner: 'taps' | 'nudges'): Style => ({ ...this.drawStyle(), manners: [manner], breadth: Infinity });
    const ticks = Math.min(this.plan.lastTick, OPENING_TICKS, Math.ceil(OPENING_WORK / closeLookWork(engine)));
    for (const style of [{ ...busy('taps'), breadth: 0 }, busy('taps'), busy('nudges')]) {
      const inputs = take(playInStyle(style, game.schema.actions, players), ticks);
      const finding = audit.open({ seed: this.drawSeed(), options, inputs });
      if (finding) return finding;
    }
    // However large the game, the search has its whole budget still to spend.
    this.workAtStart = this.probe.work;
    return undefined;
  }

  private playNext(): Finding | undefined {
    const { probe, tally, regions } = this;
    const lane = this.lanes.reduce((a, b) => (b.work / SHARES[b.kind] < a.work / SHARES[a.kind] ? b : a));
    const workBefore = probe.work;
    const region = lane.kind === 'passing' ? regions.passing() : regions.pick();
    const { referee, archive } = region;
    const { discoveries } = archive;
    const fault = faultOf(() => {
      this.play(lane.kind, region);
      if (archive.discoveries > discoveries || tally.runs % 8 === 0) region.draw();
    });
    const isNotable = archive.discoveries > discoveries || referee.reached.some((index) => tally.reached[index] === 0);
    tally.add(referee, region.firstTick);
    tally.situations += archive.discoveries - discoveries;
    probe.work += RUN_WORK;
    const runWork = probe.work - workBefore;
    lane.work += runWork;
    return fault ? findingOf(fault, region.attempt()) : this.spotChecks?.review(region, runWork, isNotable);
  }

  private play(kind: Kind, region: Region): void {
    const { random, plan, probe } = this;
    const { archive, referee } = region;
    const lastWork = plan.hasLength ? Infinity : probe.work + RUN_SHARE * Math.max(this.budget, this.spent);
    const isOver = (): boolean => this.isOver() || probe.work > lastWork;
    const play = (ticks: number, bots: Stretch['bots'] = []): void =>
      region.play({ ticks, style: this.drawStyle(), bots }, isOver);

    const mayBranch = kind === 'branch' || (kind === 'bot' && random.chance(0.85));
    const isBranch = mayBranch && region.branch(kind === 'bot' && random.chance(0.6));
    if (!isBranch) region.begin(this.drawSeed());
    region.noteIn(this.spotChecks?.traceFrom(region.firstTick));
    if (kind === 'bot') {
      // A bot does the same from the same moment, so a little made-up play comes first.
      if (isBranch) play(someTicks(random, 4));
      const bots = this.seatBots(referee.engine.players);
      // It goes on for as long as it gets somewhere new.
      for (let seen = -1; seen < archive.discoveries && !isOver(); ) {
        seen = archive.discoveries;
        play(64 * someTicks(random, 4), bots);
      }
      if (random.chance(0.5)) play(someTicks(random, 8));
    } else if (kind === 'passing') {
      // These options may get no other run, so this one tries a little of everything.
      for (let left = 4; left > 0; left--) play(16 * someTicks(random, 4));
      if (plan.bots.length > 0) play(16 * someTicks(random, 4), this.seatBots(referee.engine.players));
    } else if (isBranch) play(4 * someTicks(random, 7));
    else play(kind === 'marathon' || plan.hasLength ? plan.lastTick : 128 * someTicks(random, 3));
  }

  private seatBots(players: number): Stretch['bots'] {
    const { random } = this;
    const { bots } = this.plan;
    const leader = random.int(0, Math.max(0, players - 1));
    return Array.from({ length: players }, (_, player) => {
      if (player !== leader && random.chance(0.3)) return undefined;
      return random.chance(0.7) ? bots[0] : random.pick(bots);
    });
  }
}
