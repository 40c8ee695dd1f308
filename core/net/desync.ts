import type { Engine } from '../engine/engine.js';
import { InputError, quote } from '../errors.js';
import { placeOf, saveDifferences } from '../files/differences.js';
import { parseFile } from '../files/open-file.js';
import { formatSave } from '../files/save.js';
import { NET_LIMITS, SPECTATOR, type Stop } from './messages.js';

/** A match that has stopped because two hashes differ. The players then swap their states, to say where they differ. */
export class Desync {
  /** Each player's save, as far as it has come, and its whole length once that is known. */
  private readonly texts: string[];
  private readonly lengths: (number | undefined)[];
  /** How much of this player's save each other one has. */
  private readonly acknowledged: number[];
  private turn = 0;
  private detail: string | undefined = undefined;

  constructor(
    readonly position: number,
    readonly tick: number,
    readonly between: readonly [number, number],
    private readonly self: number,
    players: number,
    /** This side's simulation at that tick, if it still has it. */
    own: Engine | undefined,
  ) {
    const save = own && self !== SPECTATOR ? formatSave(own) : '';
    this.texts = Array.from({ length: players }, (_, player) => (player === self ? save : ''));
    this.lengths = this.texts.map((_, player) => (player === self ? save.length : undefined));
    this.acknowledged = this.texts.map(() => 0);
  }

  get message(): string {
    const [one, other] = this.between.map((player) =>
      player === SPECTATOR ? 'this spectator' : `player ${player + 1}`,
    );
    this.detail ??= this.findDetail();
    return `the worlds of ${one} and ${other} differ at tick ${this.tick}${this.detail ?? ''}`;
  }

  states(): (string | undefined)[] {
    return this.texts.map((text, player) => (text !== '' && text.length === this.lengths[player] ? text : undefined));
  }

  receive({ sender, has, state }: Stop): void {
    const { length, offset, chunk } = state;
    this.acknowledged[sender] = has[this.self] ?? 0;
    // A player who has not reached the tick yet has no state to send.
    if (length === 0) return;
    this.lengths[sender] ??= length;
    const fits = length === this.lengths[sender] && offset + chunk.length <= length;
    if (fits && offset === this.texts[sender].length) this.texts[sender] += chunk;
  }

  /** The next message. It serves the other players in turn. */
  next(setup: number): Stop {
    const { self, position, between, texts } = this;
    const own = texts[self].length <= NET_LIMITS.stateLength ? texts[self] : '';
    const wanted = this.acknowledged.filter((count, player) => player !== self && count < own.length);
    const offset = wanted.length > 0 ? wanted[this.turn++ % wanted.length] : own.length;
    const state = { length: own.length, offset, chunk: own.slice(offset, offset + NET_LIMITS.chunkLength) };
    const has = texts.map(({ length }) => Math.min(length, NET_LIMITS.stateLength));
    return { kind: 'stop', sender: self, setup, position, between, has, state };
  }

  private findDetail(): string | undefined {
    const states = this.states();
    const [one, other] = this.between.map((player) => states[player]);
    if (one === undefined || other === undefined) return undefined;
    try {
      const [first] = saveDifferences(parseFile(one, 'save', 'save').content, parseFile(other, 'save', 'save').content);
      return first ? `: ${quote(placeOf(first)).slice(1, -1)} is ${first.first} and ${first.second}` : '';
    } catch (thrown) {
      if (thrown instanceof InputError) return '';
      throw thrown;
    }
  }
}
