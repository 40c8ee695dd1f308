import * as fc from 'fast-check';
import { configure } from '../../engine/configure.js';
import { checkCount, InputError } from '../../errors.js';
import type { Game } from '../../game.js';
import { type Hold, mergeHolds } from '../../holds.js';
import type { Controls } from '../../input.js';
import { LIMITS } from '../../limits.js';
import type { OptionSpec, OptionValue } from '../../options.js';
import type { Random } from '../../random.js';
import type { Schema } from '../../schema.js';
import type { Options } from '../../world.js';
import type { OptionSet } from '../harness/fault.js';
import { fixOptions } from '../harness/settings.js';
import { editsFor, isSmaller, sizeOf } from './edits.js';
import { holdsInStyle, PATTERNS, type Style } from './styles.js';

const DEFAULT_TICKS = 600;
const BATCH = 32;

export const seeds = fc.noBias(fc.integer({ min: 1, max: 999_999_999 }));

export const styles: fc.Arbitrary<Style> = fc.noBias(
  fc.record({
    seed: seeds,
    patterns: fc.oneof(
      fc.constantFrom(...PATTERNS.filter((pattern) => pattern !== 'silence').map((pattern) => [pattern])),
      fc.constantFrom(...PATTERNS.flatMap((one, index) => PATTERNS.slice(0, index).map((other) => [one, other]))),
      fc.constant(PATTERNS),
    ),
    breadth: fc.constantFrom(1, 2, 3, 5, LIMITS.actions, LIMITS.actions, LIMITS.actions),
    coordination: fc.constantFrom('apart', 'apart', 'in step', 'in step', 'mirrored', 'one alone'),
  }),
);

/** The way to draw value after value from an arbitrary. */
export function sampler<Value>(arbitrary: fc.Arbitrary<Value>, random: Random): () => Value {
  let batch: Value[] = [];
  return () => {
    if (batch.length === 0) batch = sample(arbitrary, random.int(0, 0x7fff_ffff));
    return batch.pop() as Value;
  };
}

/** What a user has set for their own tests of fast-check must not change a seed's report. */
function sample<Value>(arbitrary: fc.Arbitrary<Value>, seed: number): Value[] {
  const configured = fc.readConfigureGlobal();
  fc.resetConfigureGlobal();
  try {
    return fc.sample(arbitrary, { seed, numRuns: BATCH });
  } finally {
    fc.configureGlobal(configured);
  }
}

/** An option's default, and then its other listed values or its bounds. */
export function notableValues(spec: OptionSpec): OptionValue[] {
  const others = (): readonly OptionValue[] => {
    if ('values' in spec) return spec.values;
    if ('min' in spec) return spec.fractional ? [spec.min, spec.max] : [Math.ceil(spec.min), Math.floor(spec.max)];
    return typeof spec.default === 'boolean' ? [!spec.default] : ((spec as { examples?: string[] }).examples ?? []);
  };
  return [...new Set([spec.default, ...others()])];
}

/** fast-check's own integers never return from a range that is too long to count. */
function wholeNumbers(min: number, max: number): fc.Arbitrary<number> {
  if ([min, max, max - min].every(Number.isSafeInteger)) return fc.integer({ min, max });
  return fc.bigInt({ min: BigInt(finite(min)), max: BigInt(finite(max)) }).map(Number);
}

const finite = (bound: number): number => (Number.isFinite(bound) ? bound : Math.sign(bound) * Number.MAX_SAFE_INTEGER);

function valuesOf(spec: OptionSpec): fc.Arbitrary<OptionValue> {
  const notable = fc.constantFrom(...notableValues(spec));
  if (!('min' in spec)) return notable;
  const { min, max } = spec;
  // fast-check's doubles crowd around 0, since that is where most doubles are.
  const between = spec.fractional
    ? fc.nat(1000).map((step) => Math.min(max, min + ((max - min) * step) / 1000))
    : wholeNumbers(Math.ceil(min), Math.floor(max));
  return fc.oneof({ withCrossShrink: true }, { arbitrary: notable, weight: 1 }, { arbitrary: between, weight: 3 });
}

/** Allowed values for every option. The game's `data` may still refuse them. */
export function allowedOptions({ schema }: Game, fixed: OptionSet): fc.Arbitrary<OptionSet> {
  const entries = Object.entries(schema.options).map(([name, spec]) => [
    name,
    Object.hasOwn(fixed, name) ? fc.constant(fixed[name]) : valuesOf(spec),
  ]);
  return fc.record(Object.fromEntries(entries), { noNullPrototype: true }) as fc.Arbitrary<OptionSet>;
}

/** A fast-check arbitrary of options that a game accepts, with those given held fixed. It shrinks to the defaults. */
export function arbitraryOptions<S extends Schema>(
  game: Game<S>,
  fixed?: NoInfer<Partial<Options<S>>>,
): fc.Arbitrary<Options<S>> {
  const loose = game as unknown as Game;
  // If the defaults were refused too, the filter might never find a value.
  configure(loose, fixed);
  return allowedOptions(loose, fixOptions(loose, fixed)).filter((options) => {
    try {
      configure(loose, options);
      return true;
    } catch (thrown) {
      if (thrown instanceof InputError) return false;
      throw thrown;
    }
  }) as fc.Arbitrary<Options<S>>;
}

/** A fast-check arbitrary of `ticks` ticks (600 by default) of play by every player that these options give. */
export function arbitraryInputs<S extends Schema>(
  game: Game<S>,
  { options, ticks = DEFAULT_TICKS }: NoInfer<{ readonly options?: Partial<Options<S>>; readonly ticks?: number }> = {},
): fc.Arbitrary<readonly Hold[]> {
  checkCount('ticks', ticks, LIMITS.ticks);
  const { players } = configure(game as unknown as Game, options);
  return new Inputs(game.schema, (style) => holdsInStyle(style, game.schema, players, ticks));
}

/** fast-check's own arrays are short, and shrink a tap at a time. */
class Inputs extends fc.Arbitrary<readonly Hold[]> {
  constructor(
    private readonly controls: Controls,
    private readonly play: (style: Style) => Hold[],
  ) {
    super();
  }

  generate(random: fc.Random): fc.Value<readonly Hold[]> {
    return new fc.Value(this.play(styles.generate(random, undefined).value), undefined);
  }

  canShrinkWithoutContext(value: unknown): value is readonly Hold[] {
    return Array.isArray(value) && value.every((hold) => Number.isInteger(hold?.ticks) && Array.isArray(hold.actions));
  }

  shrink(holds: readonly Hold[]): fc.Stream<fc.Value<readonly Hold[]>> {
    return fc.stream(smallerThan(holds, this.controls)).map((smaller) => new fc.Value(smaller, undefined));
  }
}

function* smallerThan(holds: readonly Hold[], controls: Controls): Generator<readonly Hold[]> {
  const size = sizeOf(holds, controls);
  for (const { stride, at } of editsFor(holds.length, controls)) {
    for (let index = 0; index < holds.length; index += stride) {
      for (const edited of at(holds, index)) {
        const merged = mergeHolds(edited);
        if (isSmaller(sizeOf(merged, controls), size)) yield merged;
      }
    }
  }
}
