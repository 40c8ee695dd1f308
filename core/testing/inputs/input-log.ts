import type { Hold } from '../../holds.js';
import { type Input, isSameInput } from '../../input.js';
import type { Seed } from '../../random.js';
import type { OptionSet, TestCase } from '../harness/fault.js';

/** The inputs of a run, last hold first, so that branches share what came before them. */
export interface LoggedHold extends Hold {
  readonly earlier: LoggedHold | undefined;
  readonly lastTick: number;
}

/** A run from setup, as far as its last hold goes. */
export interface LoggedRun {
  readonly seed: Seed;
  readonly options: OptionSet;
  readonly lastHold: LoggedHold | undefined;
}

export const endOf = (lastHold: LoggedHold | undefined): number => lastHold?.lastTick ?? 0;

/** The input that follows a tick. */
export function holdsAfter(lastHold: LoggedHold | undefined, tick: number): Hold[] {
  const holds: Hold[] = [];
  for (let at = lastHold; at && at.lastTick > tick; at = at.earlier) {
    holds.push({ ticks: Math.min(at.ticks, at.lastTick - tick), actions: at.actions });
  }
  return holds.reverse();
}

/** For how many ticks from the start two runs' inputs are the same. */
export function sharedTicks(one: readonly Hold[], other: readonly Hold[]): number {
  let ticks = 0;
  for (let index = 0; index < one.length && index < other.length; index++) {
    if (!isSameInput(one[index].actions, other[index].actions)) break;
    ticks += Math.min(one[index].ticks, other[index].ticks);
    if (one[index].ticks !== other[index].ticks) break;
  }
  return ticks;
}

export const testCaseOf = ({ seed, options, lastHold }: LoggedRun): TestCase => ({
  seed,
  options,
  inputs: holdsAfter(lastHold, 0),
});

/** Writes down the input of the run being played. */
export class InputLog {
  private earlier: LoggedHold | undefined = undefined;
  private actions: Input = [];
  private ticks = 0;

  startFrom(lastHold: LoggedHold | undefined): void {
    this.earlier = lastHold?.earlier;
    this.actions = lastHold?.actions ?? [];
    this.ticks = lastHold?.ticks ?? 0;
  }

  add(input: Input): void {
    if (input !== this.actions) {
      if (!isSameInput(input, this.actions)) {
        this.earlier = this.lastHold();
        this.ticks = 0;
      }
      this.actions = input;
    }
    this.ticks++;
  }

  lastHold(): LoggedHold | undefined {
    const { earlier, actions, ticks } = this;
    return ticks === 0 ? earlier : { earlier, actions, ticks, lastTick: endOf(earlier) + ticks };
  }
}
