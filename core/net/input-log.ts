import { InputState } from '../engine/input-state.js';
import { type Controls, NO_INPUT } from '../input.js';
import { type Block, NET_LIMITS, type Words } from './messages.js';

const isSame = (one: Words, other: Words): boolean =>
  one === other || one.every((word, index) => word === other[index]);

/** Turns one player's input into words and back. */
export class MoveCodec {
  readonly resting: Words;
  private readonly state: InputState;

  constructor(private readonly controls: Required<Controls>) {
    this.state = new InputState(controls, 1);
    this.resting = this.encode(NO_INPUT);
  }

  /** Throws for bad input, as a step would. */
  encode(move: readonly string[]): Words {
    return [...this.state.encode([move])];
  }

  decode(words: Words): readonly string[] {
    this.state.assume(words);
    return this.state.names()[0];
  }

  isValid([bits, ...values]: Words): boolean {
    const { actions, axes } = this.controls;
    const ranges = Object.values(axes);
    const hasKnownActions = bits !== undefined && (actions.length === 32 || bits >>> actions.length === 0);
    return (
      hasKnownActions &&
      values.length === ranges.length &&
      ranges.every(({ min, max }, index) => values[index] >= min && values[index] <= max)
    );
  }
}

interface Entry {
  readonly words: Words;
  readonly move: readonly string[];
}

/** One player's input from the start of the match, as far as it is known. Equal ticks in a row share an entry. */
export class InputLog {
  private readonly entries: Entry[] = [];
  private last: Entry;

  constructor(private readonly codec: MoveCodec) {
    this.last = { words: codec.resting, move: NO_INPUT };
  }

  get length(): number {
    return this.entries.length;
  }

  /** Past what is known, it predicts that the last input stays. */
  moveAt(position: number): readonly string[] {
    return (position < this.entries.length ? this.entries[position] : this.last).move;
  }

  /** Adds a tick, and says whether it is as predicted. */
  push(words: Words): boolean {
    const isPredicted = isSame(words, this.last.words);
    if (!isPredicted) this.last = { words, move: this.codec.decode(words) };
    this.entries.push(this.last);
    return isPredicted;
  }

  /** Takes what is new in a block, up to a length. Gives the first position that was not as predicted, or infinity. */
  merge({ start, runs }: Block, mostLength: number): number {
    let firstWrong = Number.POSITIVE_INFINITY;
    if (start > this.length) return firstWrong;
    let end = start;
    for (const [ticks, words] of runs) {
      end = Math.min(end + ticks, mostLength);
      while (this.length < end) if (!this.push(words)) firstWrong = Math.min(firstWrong, this.length - 1);
    }
    return firstWrong;
  }

  /** As much from a position on as one block holds. */
  blockFrom(player: number, start: number): Block {
    const { entries } = this;
    const runs: [number, Words][] = [];
    for (let at = start; at < Math.min(entries.length, start + NET_LIMITS.blockTicks); at++) {
      if (at > start && entries[at] === entries[at - 1]) runs[runs.length - 1][0]++;
      else if (runs.length < NET_LIMITS.blockRuns) runs.push([1, entries[at].words]);
      else break;
    }
    return { player, start, runs };
  }
}
