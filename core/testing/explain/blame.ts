import type { Engine } from '../../engine/engine.js';
import { formatValue } from '../../errors.js';
import { type Source, sourceOf } from '../../files/stack.js';
import type { Game } from '../../game.js';
import type { ReadonlyWorld } from '../../world.js';
import type { TestCase } from '../harness/fault.js';
import { type SystemChanges, traceTick } from './trace-tick.js';
import { affects, type Read, traceWorld, type Write } from './traced-world.js';

/** A value that a property read, as text. */
export interface ReadValue {
  readonly place: string;
  /** Absent at tick 0. */
  readonly before?: string;
  readonly after: string;
}

export interface Blame {
  readonly system: string | undefined;
  readonly source: Source | undefined;
  readonly values: readonly ReadValue[];
  readonly trace: readonly SystemChanges[];
}

/** An `always` or `steps`, on the worlds before and after a tick. */
export type Claim = (before: ReadonlyWorld, after: ReadonlyWorld) => unknown;

const MOST_VALUES = 12;
/** How many of the last reads are followed. A property tends to stop reading at the value that breaks it. */
const MOST_READS = 512;
/** How far back a write is looked for if the failing tick has none, in ticks of a world with one entity. */
const LOOK_BACK = 200_000;

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    // Between two systems, and in the world before the tick, what a property takes for granted need not hold.
    return undefined;
  }
}

/** What a claim reads, the latest first. */
function readsOf(game: Game, claim: Claim, before: Engine, after: Engine): Read[] {
  const reads = new Map<string, Read>();
  const read = (one: Read): void => {
    reads.delete(one.place);
    reads.set(one.place, one);
  };
  attempt(() => claim(traceWorld(before.world, game.schema, { read }), traceWorld(after.world, game.schema, { read })));
  return [...reads.values()].reverse();
}

/** Finds the system and the line that made a claim false in a run's last tick, given the worlds on both sides of it. */
export function blame(game: Game, testCase: TestCase, claim: Claim, before: Engine, after: Engine): Blame {
  const { tick } = after;
  const show = ({ peek }: Read, { world }: Engine): string => formatValue(attempt(() => peek(world)) ?? 'none');
  const all = readsOf(game, claim, before, after).map((read) => ({
    read,
    before: show(read, before),
    after: show(read, after),
  }));
  const changed = all.filter((value) => value.before !== value.after);
  const values = [...new Set([...changed, ...all])].slice(0, MOST_READS);

  /** By system, its last write to a value that the claim read, as an error for the sake of its stack. */
  const lastWrites = new Map<string, Error>();
  const write = (made: Write, system: string): void => {
    if (!values.some(({ read }) => affects(made, read))) return;
    lastWrites.delete(system);
    lastWrites.set(system, new Error());
  };
  let breaker: string | undefined;
  let held = false;
  const trace = traceTick(game, testCase, tick, {
    write,
    after: (system, { world }) => {
      const holds = attempt(() => claim(before.world, world)) === true;
      if (held && !holds) breaker = system;
      held = holds;
    },
  });
  // A claim such as "it moves in every tick" is false before any system has run.
  const system = tick === 0 ? 'setup' : (breaker ?? [...lastWrites.keys()].at(-1));
  if (lastWrites.size === 0 && tick > 0) {
    traceTick(game, testCase, tick, {
      write,
      firstTick: tick - LOOK_BACK / (10 + after.inspect().entities.length * values.length),
    });
  }
  const stack = lastWrites.get(system ?? '') ?? [...lastWrites.values()].at(-1);
  const shown = values
    .slice(0, MOST_VALUES)
    .map(({ read: { place }, ...texts }) => (tick === 0 ? { place, after: texts.after } : { place, ...texts }));
  return { system, source: sourceOf(stack), values: shown, trace };
}
