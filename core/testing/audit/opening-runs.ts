import type { Engine } from '../../engine/engine.js';
import { drawFrom, RandomStream } from '../../engine/random-stream.js';
import { WORLD_COSTS } from '../harness/budget.js';
import type { TestCase } from '../harness/fault.js';
import type { Settings } from '../harness/settings.js';
import { sampler, seeds, styles } from '../inputs/arbitraries.js';
import { holdsInStyle, type Style } from '../inputs/styles.js';

/** The runs are this long, or shorter if the game is large. */
const OPENING_TICKS = 240;
const OPENING_WORK = 2000;

/** A silent run and two busy ones, for a simulation of this shape. */
export function openingRuns(engine: Engine, { seed, lastTick }: Settings): TestCase[] {
  const { options, players, game } = engine;
  const random = drawFrom(new RandomStream(`audit ${seed}`));
  const [drawSeed, drawStyle] = [sampler(seeds, random), sampler(styles, random)];
  const busy = (pattern: 'taps' | 'nudges'): Style => ({ ...drawStyle(), patterns: [pattern], breadth: Infinity });
  const ticks = Math.min(lastTick, OPENING_TICKS, Math.ceil(OPENING_WORK / WORLD_COSTS.tracedTick(engine)));
  return [{ ...busy('taps'), breadth: 0 }, busy('taps'), busy('nudges')].map((style) => ({
    seed: drawSeed(),
    options,
    inputs: holdsInStyle(style, game.schema, players, ticks),
  }));
}
