import { InputError, quote, unknownName } from '../errors.js';
import { describePlayers } from '../input.js';

/** Each player's held actions in this tick and the one before, one bit per action. */
export class Buttons {
  readonly current: Int32Array;
  private readonly previous: Int32Array;
  /** The next tick's input waits here until all of it is known to be valid. */
  private readonly staged: Int32Array;

  constructor(
    readonly actions: readonly string[],
    readonly players: number,
  ) {
    this.current = new Int32Array(players);
    this.previous = new Int32Array(players);
    this.staged = new Int32Array(players);
  }

  stage(player: number, held: readonly string[] | undefined): void {
    let bits = 0;
    if (held !== undefined) {
      if (!Array.isArray(held)) throw new InputError(`a player's input is a list of actions, not ${quote(held)}`);
      for (let i = 0; i < held.length; i++) bits |= this.bitOf(held[i]);
    }
    if (player < this.players) this.staged[player] = bits;
    else if (bits !== 0)
      throw new InputError(`got input for player ${player + 1}, but ${describePlayers(this.players)}`);
  }

  /** Makes the staged input the current one. */
  advance(): void {
    for (let player = 0; player < this.players; player++) {
      this.previous[player] = this.current[player];
      this.current[player] = this.staged[player];
    }
  }

  /** Sets what is held, with nothing newly pressed. */
  assume(bits: readonly number[]): void {
    for (let player = 0; player < this.players; player++) {
      this.current[player] = bits[player] ?? 0;
      this.previous[player] = bits[player] ?? 0;
    }
  }

  held(action: string, player: number): boolean {
    return (this.bitsOf(player) & this.bitOf(action)) !== 0;
  }

  pressed(action: string, player: number): boolean {
    return (this.bitsOf(player) & ~this.previous[player] & this.bitOf(action)) !== 0;
  }

  /** The current input by name, in the order of the schema. */
  names(): string[][] {
    return Array.from(this.current, (bits) => this.actions.filter((_, index) => bits & (1 << index)));
  }

  bitOf(action: string): number {
    const { actions } = this;
    for (let i = 0; i < actions.length; i++) if (actions[i] === action) return 1 << i;
    throw new InputError(unknownName('action', action, actions));
  }

  private bitsOf(player: number): number {
    const bits: number | undefined = this.current[player];
    if (bits !== undefined) return bits;
    throw new RangeError(
      `no player has the index ${quote(player)}: ${describePlayers(this.players)}; raise its players`,
    );
  }
}
