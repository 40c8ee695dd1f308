import type { Hold } from '../../holds.js';
import type { Random } from '../../random.js';
import type { Settings } from '../harness/settings.js';
import { someTicks } from '../inputs/styles.js';
import type { Explorer, Segment } from './explorer.js';
import type { OptionSets } from './option-sets.js';

/** What a strategy may do in one run. It starts with `begin`, `branch` or `startTrial`, and then plays. */
export interface Turn {
  readonly settings: Settings;
  readonly random: Random;
  readonly explorer: Explorer;
  /** Starts from setup, under a new seed. */
  begin(): void;
  /** Starts from a rarely tried situation or, if `isLate`, from one far into the game. With none, begins and says so. */
  branch(isLate: boolean): boolean;
  /** Starts from where the explorer has been put. Of a run's trials all ticks are counted, but only the last is audited. */
  startTrial(hasSignals?: boolean): void;
  /** Gives up a trial for another. */
  endTrial(): void;
  playHolds(holds: readonly Hold[]): void;
  /** Whether the run has reached a `sometimes` or an outcome that no earlier one has. */
  hasNews(): boolean;
  /** Plays in a newly drawn style, with bots in the seats that are given one. */
  play(ticks: number, bots?: Segment['bots']): void;
  /** Whether this run has had its share of the budget. */
  isOver(): boolean;
}

/** One way of making runs. */
export interface Strategy {
  /** Its share of the work. The strategy that is furthest behind its share goes next. */
  readonly share: number;
  /** Whether it has anything to do in this check. By default it has. */
  readonly applies?: (settings: Settings, optionSets: OptionSets) => boolean;
  /** Whether it has anything to do now. By default it has. */
  readonly isReady?: () => boolean;
  /** Under which options it plays. By default, one of the sets that are searched in depth. */
  readonly explorer?: (optionSets: OptionSets) => Explorer;
  readonly run: (turn: Turn) => void;
}

function playFromSetup({ settings, random, play }: Turn): void {
  play(settings.hasLength ? settings.lastTick : 128 * someTicks(random, 3));
}

function seatBots({ settings: { bots }, random, explorer }: Turn): Segment['bots'] {
  const { players } = explorer.engine;
  const leader = random.int(0, Math.max(0, players - 1));
  return Array.from({ length: players }, (_, player) => {
    if (player !== leader && random.chance(0.3)) return undefined;
    return random.chance(0.7) ? bots[0] : random.pick(bots);
  });
}

const fromSetup: Strategy = {
  share: 14,
  run: (turn) => {
    turn.begin();
    playFromSetup(turn);
  },
};

const withBots: Strategy = {
  share: 40,
  applies: ({ bots }) => bots.length > 0,
  run: (turn) => {
    const { random, play } = turn;
    const { archive } = turn.explorer;
    if (!random.chance(0.85)) turn.begin();
    // A bot does the same from the same moment, so a little made-up play comes first.
    else if (turn.branch(random.chance(0.6))) play(someTicks(random, 4));
    const bots = seatBots(turn);
    // It goes on for as long as it gets somewhere new.
    for (let seen = -1; seen < archive.discoveries && !turn.isOver(); ) {
      seen = archive.discoveries;
      play(64 * someTicks(random, 4), bots);
    }
    if (random.chance(0.5)) play(someTicks(random, 8));
  },
};

const fromRareSituation: Strategy = {
  share: 34,
  run: (turn) => (turn.branch(false) ? turn.play(4 * someTicks(turn.random, 7)) : playFromSetup(turn)),
};

const underNewOptions: Strategy = {
  share: 10,
  applies: (_, optionSets) => optionSets.hasChoice,
  explorer: (optionSets) => optionSets.oneOff(),
  run: (turn) => {
    const { settings, random, play } = turn;
    turn.begin();
    // These options may get no other run, so this one tries a little of everything.
    for (let left = 4; left > 0; left--) play(16 * someTicks(random, 4));
    if (settings.bots.length > 0) play(16 * someTicks(random, 4), seatBots(turn));
  },
};

const oneStyleToTheEnd: Strategy = {
  share: 5,
  run: (turn) => {
    turn.begin();
    turn.play(turn.settings.lastTick);
  },
};

export const STRATEGIES: readonly Strategy[] = [
  fromSetup,
  withBots,
  fromRareSituation,
  underNewOptions,
  oneStyleToTheEnd,
];
