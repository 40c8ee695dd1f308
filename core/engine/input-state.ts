import { InputError, quote, unknownName } from '../errors.js';
import {
  axisOf,
  type Controls,
  checkOneValueEach,
  checkWord,
  describePlayers,
  type Input,
  NO_INPUT,
  restOf,
  settingOf,
} from '../input.js';

/** Each player's input in this tick, and the actions held in the one before. */
export class InputState {
  readonly actions: readonly string[];
  readonly axes: readonly string[];
  /** A word for each player with a bit for each action, and then each player's axes. */
  readonly current: Int32Array;
  /** The same with no input. */
  readonly resting: Int32Array;
  private readonly previous: Int32Array;
  /** The next tick's input waits here until all of it is known to be valid. */
  private readonly staged: Int32Array;

  constructor(
    private readonly controls: Required<Controls>,
    readonly players: number,
  ) {
    this.actions = [...controls.actions];
    this.axes = Object.keys(controls.axes);
    this.resting = new Int32Array(players * (1 + this.axes.length));
    const rests = Object.values(controls.axes).map(restOf);
    for (let player = 0; player < players; player++) this.resting.set(rests, this.indexOf(0, player));
    this.current = this.resting.slice();
    this.staged = this.resting.slice();
    this.previous = new Int32Array(players);
  }

  /** Where `current` has one player's value of the axis with this index. */
  indexOf(axis: number, player: number): number {
    return this.players + player * this.axes.length + axis;
  }

  stage(player: number, move: readonly string[] | undefined): void {
    if (move !== undefined && !Array.isArray(move)) {
      throw new InputError(`a player's input is a list of actions, not ${quote(move)}`);
    }
    let bits = 0;
    let hasOthers = false;
    for (let i = 0; move !== undefined && i < move.length; i++) {
      const bit = this.findBit(move[i]);
      bits |= bit;
      if (bit === 0) hasOthers = true;
    }
    if (hasOthers) this.check(move as readonly string[]);
    if (player < this.players) {
      this.staged[player] = bits;
      if (this.axes.length > 0) this.stageAxes(player, move ?? NO_INPUT);
    } else if (bits !== 0 || hasOthers) {
      throw new InputError(`got input for player ${player + 1}, but ${describePlayers(this.players)}`);
    }
  }

  stageAll(...input: (readonly string[] | undefined)[]): void {
    const lists = Math.max(input.length, this.players);
    for (let player = 0; player < lists; player++)
      this.stage(player, player < input.length ? input[player] : undefined);
  }

  /** Refuses what `stage` would. */
  check(move: readonly string[]): void {
    for (const word of move) checkWord(word, this.controls);
    if (this.axes.length > 0) checkOneValueEach(move);
  }

  /** Makes the staged input the current one. */
  advance(): void {
    const { previous, current, staged } = this;
    for (let player = 0; player < this.players; player++) previous[player] = current[player];
    for (let i = 0; i < current.length; i++) current[i] = staged[i];
  }

  /** Takes on an earlier `current`, with nothing newly pressed. */
  assume(words: ArrayLike<number>): void {
    const { previous, current } = this;
    for (let i = 0; i < current.length; i++) current[i] = words[i];
    for (let player = 0; player < this.players; player++) previous[player] = words[player];
  }

  /** An input as `current` would hold it. */
  encode(input: Input): Int32Array {
    this.stageAll(...input.slice(0, this.players));
    return this.staged.slice();
  }

  held(action: string, player: number): boolean {
    return (this.bitsOf(player) & this.bitOf(action)) !== 0;
  }

  pressed(action: string, player: number): boolean {
    return (this.bitsOf(player) & ~this.previous[player] & this.bitOf(action)) !== 0;
  }

  axis(name: string, player: number): number {
    this.bitsOf(player);
    const axis = this.axes.indexOf(name);
    if (axis < 0) throw new InputError(unknownName('axis', name, this.axes));
    return this.current[this.indexOf(axis, player)];
  }

  /** The current input by name, in the order of the schema, without the axes that are at rest. */
  names(): string[][] {
    const { current, resting, actions, axes } = this;
    const input: string[][] = [];
    for (let player = 0; player < this.players; player++) {
      const move: string[] = [];
      for (let rest = current[player]; rest !== 0; rest &= rest - 1) move.push(actions[31 - Math.clz32(rest & -rest)]);
      for (let axis = 0; axis < axes.length; axis++) {
        const index = this.indexOf(axis, player);
        if (current[index] !== resting[index]) move.push(`${axes[axis]}=${current[index]}`);
      }
      input.push(move);
    }
    return input;
  }

  private stageAxes(player: number, move: readonly string[]): void {
    const first = this.indexOf(0, player);
    for (let i = first; i < first + this.axes.length; i++) this.staged[i] = this.resting[i];
    for (const word of move) {
      const axis = axisOf(word);
      if (axis !== undefined) this.staged[first + this.axes.indexOf(axis)] = settingOf(word);
    }
  }

  private findBit(action: string): number {
    const { actions } = this;
    for (let i = 0; i < actions.length; i++) if (actions[i] === action) return 1 << i;
    return 0;
  }

  private bitOf(action: string): number {
    const bit = this.findBit(action);
    if (bit === 0) throw new InputError(unknownName('action', action, this.actions));
    return bit;
  }

  private bitsOf(player: number): number {
    const bits: number | undefined = this.current[player];
    if (bits !== undefined && player < this.players) return bits;
    throw new RangeError(
      `no player has the index ${quote(player)}: ${describePlayers(this.players)}; raise its players`,
    );
  }
}
