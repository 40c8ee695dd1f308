import { axisOf, type Input, restOf, settingOf } from '../../input.js';
import type { Schema } from '../../schema.js';
import { countChoices, inputOf } from './choices.js';

/**
 * Passes over inputs that cannot lead anywhere new. A tick that asked only whether `left` is held goes the same way
 * under every input that agrees on `left`. Each input is a word here, with a field of bits for each action and axis.
 */
export class TriedInputs {
  /** By player and name. An axis has `=` after its name, since an action may have the same. */
  private readonly fields: Map<string, number>[];
  private readonly words: number[];
  /** For each tick that was tried from the present state, the fields that it read, and then their values. */
  private readonly tried: number[] = [];
  private count = 0;
  private read = 0;

  /** The moves make at most 256 inputs, so their fields take at most 16 bits. */
  constructor({ actions, axes }: Schema, moves: readonly Input[]) {
    const sizes = [
      ...actions.map((name) => [name, 1] as const),
      ...Object.entries(axes).map(([name, { min, max }]) => [`${name}=`, 32 - Math.clz32(max - min)] as const),
    ];
    let shift = 0;
    this.fields = moves.map(() => {
      const fields = new Map<string, number>();
      for (const [name, bits] of sizes) {
        fields.set(name, ((1 << bits) - 1) << shift);
        shift += bits;
      }
      return fields;
    });
    const bitsOf = (word: string, player: number): number => {
      const axis = axisOf(word);
      const field = this.fields[player].get(axis === undefined ? word : `${axis}=`) as number;
      if (axis === undefined) return field;
      // Counted from rest, and wrapping round, since an axis at rest has no word.
      return ((settingOf(word) - restOf(axes[axis])) * (field & -field)) & field;
    };
    this.words = Array.from({ length: countChoices(moves) }, (_, choice) =>
      inputOf(moves, choice)
        .flatMap((move, player) => move.map((word) => bitsOf(word, player)))
        .reduce((all, bits) => all | bits, 0),
    );
  }

  readonly noteRead = (name: string, player = 0): void => {
    this.read |= this.fields[player]?.get(name) ?? 0;
  };

  /** Begins on another state. */
  clear(): void {
    this.count = 0;
    this.read = 0;
  }

  /** Called after the tick of a choice, and all that was asked about it. */
  add(choice: number): void {
    this.tried[this.count++] = this.read;
    this.tried[this.count++] = this.words[choice] & this.read;
    this.read = 0;
  }

  covers(choice: number): boolean {
    const { tried, count } = this;
    const word = this.words[choice];
    for (let i = 0; i < count; i += 2) if ((word & tried[i]) === tried[i + 1]) return true;
    return false;
  }
}
