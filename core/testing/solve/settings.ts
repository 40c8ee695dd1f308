import { checkNames, InputError, quote } from '../../errors.js';
import { checkHints, type Game, type Hints } from '../../game.js';
import { LIMITS } from '../../limits.js';
import { resolveOptions } from '../../options.js';
import type { Seed } from '../../random.js';
import type { Schema } from '../../schema.js';
import type { Options, ReadonlyWorld } from '../../world.js';
import { resolveSettings, type Settings } from '../harness/settings.js';
import type { Limits, Problem } from './problem.js';

/** What to solve, and when to give up. */
export interface SolveSettings<S extends Schema = Schema> {
  /** The run's seed, 1 by default. */
  readonly seed?: Seed;
  readonly options?: Partial<Options<S>>;
  /** An outcome, the name of one of the game's `sometimes`, or a test of a world. `'won'` by default. */
  readonly goal?: string | ((world: ReadonlyWorld<S>) => boolean);
  /** Goes on past the goal, to visit every state and find those that cannot reach it. */
  readonly all?: boolean;
  /** What the search may assume: `true` for the game's own `hints`. Nothing by default. */
  readonly hints?: boolean | Hints<S>;
  /** 10,000,000 by default. */
  readonly maxStates?: number;
  /** For all that the search keeps, 1,500 by default. */
  readonly maxMegabytes?: number;
  /** Asked often. The search gives up when it returns true. */
  readonly until?: () => boolean;
  /** Called many times a second. */
  readonly onProgress?: (progress: { states: number; depth: number; megabytes: number }) => void;
}

const NAMES = ['seed', 'options', 'goal', 'all', 'hints', 'maxStates', 'maxMegabytes', 'until', 'onProgress'];
const MEGABYTE = 1_000_000;

export function resolveProblem(
  given: unknown,
  asked: SolveSettings,
): { settings: Settings; problem: Problem; limits: Limits } {
  checkNames('setting', asked, NAMES);
  const { goal = 'won', all = false, maxStates = 10_000_000, maxMegabytes = 1500, until, onProgress } = asked;
  const settings = resolveSettings(given, { seed: asked.seed });
  const { game, seed, properties } = settings;
  need('goal', goal, ['string', 'function'].includes(typeof goal), 'an outcome or a function');
  need('all', all, typeof all === 'boolean', 'true or false');
  for (const [name, value] of Object.entries({ maxStates, maxMegabytes })) {
    need(name, value, value >= 1 && (Number.isInteger(value) || value === Infinity), 'a whole number from 1');
  }
  for (const [name, value] of Object.entries({ until, onProgress })) {
    need(name, value, value === undefined || typeof value === 'function', 'a function');
  }
  const { key, period, estimate } = hintsOf(game, asked.hints);
  const name = typeof goal === 'string' ? goal : undefined;
  const sometimes = properties.sometimes.find((property) => property.name === name)?.test;
  const isNamed = (world: ReadonlyWorld): unknown => world.outcome === name || (sometimes?.(world, world) ?? false);
  const problem: Problem = {
    game,
    seed,
    options: resolveOptions(game.schema.options, asked.options),
    properties: { ...properties, sometimes: [] },
    goal: typeof goal === 'function' ? goal : isNamed,
    isAll: all,
    key,
    period,
    estimate: all ? undefined : estimateFor(name, estimate),
  };
  const isOver: Limits['isOver'] = (states, depth, bytes) => {
    onProgress?.({ states, depth, megabytes: bytes / MEGABYTE });
    return until?.() === true;
  };
  const limits = { states: maxStates, bytes: maxMegabytes * MEGABYTE, lastTick: LIMITS.ticks, isOver };
  return { settings, problem, limits };
}

function need(name: string, value: unknown, isMet: boolean, expected: string): void {
  if (!isMet) throw new InputError(`${name} must be ${expected}, not ${quote(value)}`);
}

function hintsOf(game: Game, asked: SolveSettings['hints'] = false): Hints {
  if (asked === false) return {};
  const hints = asked === true ? game.hints : asked;
  if (hints === undefined) throw new InputError('it has no hints to use', { source: `game ${quote(game.name)}` });
  checkHints(hints);
  return hints;
}

/** An estimate is of the way to one goal, and would mislead the search for another. */
function estimateFor(goal: string | undefined, estimate: Hints['estimate']): Problem['estimate'] {
  if (typeof estimate !== 'object') return estimate;
  return goal !== undefined && Object.hasOwn(estimate, goal) ? estimate[goal] : undefined;
}
