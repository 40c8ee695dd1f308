import { type Input, isSameInput, NO_INPUT } from './input.js';

/** One line of an input script: what each player holds, and for how many ticks. */
export interface Hold {
  readonly ticks: number;
  readonly actions: Input;
}

export const ticksOf = (holds: readonly Hold[]): number => holds.reduce((total, { ticks }) => total + ticks, 0);

/** Reads holds tick by tick, and nothing after their end. It serves as a controller. */
export class HoldReader {
  /** How many ticks come before the next one to be read. Set it to read from elsewhere. */
  position = 0;
  private index = 0;
  /** The position of the first tick of the hold at `index`. */
  private start = 0;

  constructor(private readonly holds: readonly Hold[]) {}

  hasMore(): boolean {
    const { holds, position } = this;
    while (position < this.start) this.start -= holds[--this.index].ticks;
    // It never passes the last hold, which a recorder may still lengthen.
    while (this.index < holds.length - 1 && position >= this.start + holds[this.index].ticks) {
      this.start += holds[this.index++].ticks;
    }
    return holds.length > 0 && position < this.start + holds[this.index].ticks;
  }

  read(): Input {
    const input = this.hasMore() ? this.holds[this.index].actions : NO_INPUT;
    this.position++;
    return input;
  }
}

/** The holds that cover the first ticks. The source may be endless. */
export function takeTicks(holds: Iterable<Hold>, ticks: number): Hold[] {
  const taken: Hold[] = [];
  let left = ticks;
  if (left <= 0) return taken;
  for (const hold of holds) {
    taken.push(hold.ticks > left ? { ticks: left, actions: hold.actions } : hold);
    left -= hold.ticks;
    if (left <= 0) break;
  }
  return taken;
}

/** The same input in the fewest holds. */
export function mergeHolds(holds: Iterable<Hold>): Hold[] {
  const merged: Hold[] = [];
  for (const hold of holds) {
    const last = merged.at(-1);
    if (last && isSameInput(last.actions, hold.actions)) {
      merged[merged.length - 1] = { ticks: last.ticks + hold.ticks, actions: last.actions };
    } else if (hold.ticks > 0) merged.push(hold);
  }
  return merged;
}

/** So many holds of a run are objects of their own, which a program may change. Few runs have more. */
const OWN_HOLDS = 10_000;
const MOST_POOLED = 1 << 17;

/** Lets the equal holds of a very long run be one frozen object, so that each takes only its place in the list. */
export class HoldPool {
  private readonly byKey = new Map<string, Hold>();

  /** The hold for the place with this index. Equal keys must mean equal holds. */
  holdFor(index: number, key: string, make: () => Hold): Hold {
    if (index < OWN_HOLDS) return make();
    let hold = this.byKey.get(key);
    if (hold === undefined) {
      if (this.byKey.size === MOST_POOLED) this.byKey.clear();
      const { ticks, actions } = make();
      // Copies, since an array that has grown by `push` keeps room for more.
      hold = Object.freeze({ ticks, actions: Object.freeze(actions.map((move) => Object.freeze(move.slice()))) });
      this.byKey.set(key, hold);
    }
    return hold;
  }
}
