import { captureSave } from '../files/save.js';
import { drawFrom, type Random, RandomStream } from '../random.js';
import { drawer, seeds, styles } from './arbitraries.js';
import type { Audit } from './audit.js';
import { type Finding, faultOf, findingOf } from './fault.js';
import { playInStyle, type Style, someTicks, take } from './hands.js';
import type { Plan } from './plan.js';
import type { Probe } from './probe.js';
import type { Region, Stretch } from './region.js';
import { Regions } from './regions.js';
import type { Tally } from './tally.js';
import { dataFault } from './trials.js';
import { OVERTIME, RUN_WORK, tickWork, VALUES_PER_UNIT } from './work.js';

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

const AUDIT_SHARE = 0.12;
/** About how many times an audit plays its run. */
const AUDIT_PLAYINGS = 8;
const OPENING_TICKS = 240;
const OPENING_WORK = 600;

/** Looks for a run that breaks a property. */
export class Search {
  private readonly random: Random;
  private readonly drawSeed: () => number;
  private readonly drawStyle: () => Style;
  private readonly regions: Regions;
  private readonly lanes: { readonly kind: Kind; work: number }[];
  private readonly workAtStart: number;
  private auditWork = 0;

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
      .filter((kind) => (kind !== 'bot' || plan.bots.length > 0) && (kind !== 'passing' || this.regions.hasMore))
      .map((kind) => ({ kind, work: 0 }));
    this.workAtStart = probe.work;
  }

  find(): Finding | undefined {
    let finding: Finding | undefined;
    // Faults within a run come back as findings, so this one comes from putting options to the game.
    const fault = faultOf(() => {
      finding = this.open();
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
  private open(): Finding | undefined {
    const { engine } = this.regions.home().referee;
    const { options, players, game } = engine;
    const busy = (manner: 'taps' | 'nudges'): Style => ({ ...this.drawStyle(), manners: [manner], breadth: Infinity });
    const ticks = Math.min(
      this.plan.lastTick,
      OPENING_TICKS,
      Math.ceil(OPENING_WORK / tickWork(engine, engine.store.capacity / 4)),
    );
    for (const style of [{ ...busy('taps'), breadth: 0 }, busy('taps'), busy('nudges')]) {
      const inputs = take(playInStyle(style, game.schema.actions, players), ticks);
      const finding = this.audit?.open({ seed: this.drawSeed(), options, inputs });
      if (finding) return finding;
    }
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
      if (archive.discoveries > discoveries || tally.runs % 8 === 0) probe.view(referee.engine);
    });
    const isFirstToReach = referee.reached.some((index) => tally.reached[index] === 0);
    tally.add(referee, region.firstTick);
    tally.situations += archive.discoveries - discoveries;
    probe.work += RUN_WORK;
    const runWork = probe.work - workBefore;
    lane.work += runWork;
    return fault ? findingOf(fault, region.attempt()) : this.review(region, runWork, isFirstToReach);
  }

  private play(kind: Kind, region: Region): void {
    const { random, plan } = this;
    const isBranch =
      (kind === 'branch' || (kind === 'bot' && random.chance(0.85))) &&
      region.branch(kind === 'bot' && random.chance(0.6));
    if (!isBranch) region.begin(this.drawSeed());
    const play = (ticks: number, bots: Stretch['bots'] = []): void =>
      region.play({ ticks, style: this.drawStyle(), bots }, this.isOver);

    if (kind === 'bot') {
      // A bot does the same from the same moment, so a little made-up play comes first.
      if (isBranch) play(someTicks(random, 4));
      const { archive, referee } = region;
      const bots = this.seatBots(referee.engine.players);
      // It goes on for as long as it gets somewhere new.
      for (let seen = -1; seen < archive.discoveries && !this.isOver(); ) {
        seen = archive.discoveries;
        play(64 * someTicks(random, 4), bots);
      }
      if (random.chance(0.5)) play(someTicks(random, 8));
    } else if (kind === 'marathon') play(plan.lastTick);
    else play(isBranch ? 4 * someTicks(random, 7) : 128 * someTicks(random, 3));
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

  /** Audits the run that has just ended if the audit has work to spare, or if the run seems to have written to `data`. */
  private review(region: Region, runWork: number, isNotable: boolean): Finding | undefined {
    const { probe, audit, spent } = this;
    if (audit === undefined) return undefined;
    const { engine } = region.referee;
    const allowance = (isNotable ? 2 : 1) * AUDIT_SHARE * spent - this.auditWork;
    // It may run into debt, or the short runs would always use up what the long ones need.
    const isDue = allowance > 0 && AUDIT_PLAYINGS * engine.tick * tickWork(engine) < allowance + AUDIT_SHARE * spent;
    const change = isDue || region.data.size < (runWork * VALUES_PER_UNIT) / 4 ? region.data.change() : undefined;
    if (!isDue && change === undefined) return undefined;
    const attempt = region.attempt();
    const workBefore = probe.work;
    const finding = audit.examine(attempt, change ? undefined : captureSave(engine));
    this.auditWork += probe.work - workBefore;
    return finding ?? (change ? { fault: dataFault(change, engine.tick, undefined, 'twin'), attempt } : undefined);
  }
}
