import type { Engine } from '../engine/engine.js';
import type { Replay } from '../files/replay.js';
import { NO_INPUT } from '../input.js';
import { LIMITS } from '../limits.js';
import { Desync } from './desync.js';
import { InputLog, MoveCodec } from './input-log.js';
import {
  type Block,
  decodeMessage,
  encodeMessage,
  type Hello,
  type Inputs,
  type Message,
  NET_LIMITS,
  SPECTATOR,
  type Stop,
  type Words,
} from './messages.js';
import { Pacing } from './pacing.js';
import { type Check, Rollback } from './rollback.js';
import { Setup } from './setup.js';

export interface PeerSettings {
  /** A player's index, or `SPECTATOR`. */
  readonly self: number;
  readonly link: { send(bytes: Uint8Array): void; receive(): readonly Uint8Array[] };
  readonly inputDelay: number;
  readonly maxPrediction: number;
  readonly salt: number;
}

/** What is known of another player. */
interface Remote {
  readonly player: number;
  /** How much of this player's input it had when it said hello. Undefined until it has. */
  hadAtHello: number | undefined;
  /** How much of it it last said it has. */
  has: number;
  /** A hash of its own that this side has not confirmed the tick of yet. */
  check: Check | undefined;
}

/** The most ticks that one `advance` plays to catch up, and how far ahead of those input is taken in. */
const CATCH_UP_TICKS = 512;
const HORIZON_TICKS = 4 * CATCH_UP_TICKS;
const MOST_REQUESTS = 32;
/** A spectator who is further behind than this hurries. */
const SPECTATOR_LAG = 6;

/** The implementation of `Match`: what one side sends, and what it makes of what it receives. */
export class Peer {
  waitingFor: readonly number[] = [];
  private readonly codec: MoveCodec;
  private readonly logs: readonly InputLog[];
  private readonly rollback: Rollback;
  private readonly setup: Setup;
  private readonly pacing: Pacing;
  private readonly remotes: readonly Remote[];
  private mismatch: string | undefined = undefined;
  private stopped: Desync | undefined = undefined;
  private hasBegun = false;
  private owesHello = false;
  /** The first position that was played on a wrong prediction. */
  private firstWrong = Number.POSITIVE_INFINITY;
  /** Older input that a spectator or a returning player has asked for since the last message. */
  private requests: (readonly [player: number, start: number])[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly settings: PeerSettings,
  ) {
    this.codec = new MoveCodec(engine.game.schema);
    this.logs = Array.from({ length: engine.players }, () => new InputLog(this.codec));
    this.rollback = new Rollback(engine, this.logs, 2 * (settings.maxPrediction + settings.inputDelay) + 2);
    this.setup = new Setup(engine);
    this.pacing = new Pacing(engine.players);
    this.remotes = this.logs
      .map((_, player): Remote => ({ player, hadAtHello: undefined, has: 0, check: undefined }))
      .filter(({ player }) => player !== settings.self);
  }

  get confirmedTick(): number {
    return this.rollback.firstTick + this.rollback.confirmed;
  }

  get outcome(): string | undefined {
    return this.rollback.lastCheck.isFinal && !this.stopped ? this.engine.outcome : undefined;
  }

  get desync(): { readonly tick: number; readonly message: string } | undefined {
    const { mismatch, stopped } = this;
    if (mismatch !== undefined) return { tick: this.rollback.firstTick, message: mismatch };
    return stopped && { tick: stopped.tick, message: stopped.message };
  }

  replay(): Replay {
    return this.rollback.replay();
  }

  desyncStates(): (string | undefined)[] {
    return this.stopped?.states() ?? this.logs.map(() => undefined);
  }

  advance(move: readonly string[] = NO_INPUT): boolean {
    const words = this.codec.encode(move);
    for (const bytes of this.settings.link.receive()) this.receive(decodeMessage(bytes, this.settings.salt));
    this.waitingFor = [];
    try {
      if (this.mismatch !== undefined || this.rollback.isOver) return false;
      if (this.stopped) return this.reachStop(this.stopped);
      return this.settings.self === SPECTATOR ? this.watch() : this.play(words);
    } finally {
      this.compareChecks();
      this.send();
    }
  }

  private play(words: Words): boolean {
    const { rollback, remotes } = this;
    const { self, inputDelay, maxPrediction } = this.settings;
    const own = this.logs[self];
    if (!this.hasBegun) {
      // A player who comes back must first learn what they gave before, and not give other input for those ticks.
      this.waitingFor = remotes
        .filter(({ hadAtHello = Infinity }) => hadAtHello > own.length)
        .map(({ player }) => player);
      this.hasBegun = this.waitingFor.length === 0;
      while (this.hasBegun && own.length < inputDelay) own.push(this.codec.resting);
    }
    const next = own.length - inputDelay + 1;
    const reachOf = ({ player }: Remote): number => this.logs[player].length + maxPrediction;
    if (this.hasBegun) this.waitingFor = remotes.filter((remote) => reachOf(remote) < next).map(({ player }) => player);
    const isBehind = rollback.position + CATCH_UP_TICKS < next;
    const takes = this.waitingFor.length === 0 && !isBehind && own.length < LIMITS.ticks && !this.pacing.shouldSkip();
    if (takes) own.push(words);
    this.playTo(Math.min(own.length - inputDelay, ...remotes.map(reachOf)));
    return takes;
  }

  /** A spectator plays only what is confirmed. */
  private watch(): boolean {
    const { position, known } = this.rollback;
    this.waitingFor = this.remotes
      .filter(({ player }) => this.logs[player].length === position)
      .map(({ player }) => player);
    this.playTo(Math.min(known, Math.max(position + 1, known - SPECTATOR_LAG)));
    return this.rollback.position > position;
  }

  /** Another side may have seen a desync at a tick that this one has yet to confirm. */
  private reachStop({ position, between }: Desync): false {
    const { rollback } = this;
    if (rollback.confirmed >= position) return false;
    this.playTo(Math.min(position, rollback.known));
    if (rollback.confirmed >= position) this.stop(position, between);
    return false;
  }

  private playTo(target: number): void {
    const { rollback, firstWrong } = this;
    this.firstWrong = Number.POSITIVE_INFINITY;
    rollback.playTo(Math.min(target, rollback.position + CATCH_UP_TICKS), firstWrong);
  }

  private receive(message: Message | undefined): void {
    if (message === undefined) return;
    const remote = this.remotes.find(({ player }) => player === message.sender);
    const isPlayer = this.settings.self !== SPECTATOR;
    if (remote === undefined && !(message.sender === SPECTATOR && isPlayer)) return;
    if (message.kind === 'hello') this.receiveHello(message, remote);
    else if (message.setup !== this.setup.digest || message.has.length !== this.logs.length) return;
    else if (message.kind === 'inputs') this.receiveInputs(message, remote);
    else if (remote) this.receiveStop(message);
  }

  private receiveHello({ wanted, settings, has, sender }: Hello, remote: Remote | undefined): void {
    const { self } = this.settings;
    if (self !== SPECTATOR && wanted & (1 << self)) this.owesHello = true;
    if (remote === undefined || remote.hadAtHello !== undefined) return;
    const difference = this.setup.differenceFrom(settings, sender);
    if (difference === undefined) remote.hadAtHello = has[self] ?? 0;
    else this.mismatch ??= difference;
  }

  private receiveInputs({ sender, has, blocks, check }: Inputs, remote: Remote | undefined): void {
    const { self } = this.settings;
    const { logs, rollback } = this;
    if (!blocks.every(({ runs }) => runs.every(([, words]) => this.codec.isValid(words)))) return;
    if (self !== SPECTATOR) {
      this.request(self, has[self]);
      if (remote) this.request(sender, has[sender]);
    }
    if (remote === undefined) return;
    remote.has = has[self] ?? 0;
    if (remote.check === undefined || check.position < remote.check.position) remote.check = check;
    for (const block of blocks) {
      // A player speaks only for themselves, except to give one who comes back their own earlier input.
      if (block.player !== sender && (block.player !== self || this.hasBegun)) continue;
      this.firstWrong = Math.min(this.firstWrong, logs[block.player].merge(block, rollback.position + HORIZON_TICKS));
    }
    if (this.hasBegun && has[sender] === logs[sender].length) {
      this.pacing.report(sender, logs[self].length - has[sender], has[sender] - has[self]);
    }
  }

  private request(player: number, start: number): void {
    const isKnown = this.requests.some((other) => other[0] === player && other[1] === start);
    if (start < this.logs[player].length && !isKnown && this.requests.length < MOST_REQUESTS)
      this.requests.push([player, start]);
  }

  private receiveStop(message: Stop): void {
    const { position, between } = message;
    const isEarlier = position < (this.stopped?.position ?? Number.POSITIVE_INFINITY);
    if (isEarlier && between.every((player) => player < this.logs.length)) this.stop(position, between);
    if (position === this.stopped?.position) this.stopped.receive(message);
  }

  private compareChecks(): void {
    const { rollback } = this;
    for (const remote of this.remotes) {
      const { check, player } = remote;
      if (check === undefined || check.position > rollback.confirmed) continue;
      remote.check = undefined;
      const own = rollback.checks.findLast(({ position }) => position <= check.position) as Check;
      const isSame =
        own.position === check.position && own.isFinal === check.isFinal && String(own.hash) === String(check.hash);
      if (isSame || this.stopped) continue;
      const { self } = this.settings;
      this.stop(check.position, self < player ? [self, player] : [player, self]);
    }
  }

  private stop(position: number, between: readonly [number, number]): void {
    const { rollback, logs } = this;
    this.stopped = new Desync(
      position,
      rollback.firstTick + position,
      between,
      this.settings.self,
      logs.length,
      rollback.at(position),
    );
  }

  private send(): void {
    const { self, link, salt } = this.settings;
    const { setup, remotes } = this;
    const has = this.logs.map(({ length }) => length);
    const wanted = remotes.reduce(
      (bits, { player, hadAtHello }) => (hadAtHello === undefined ? bits | (1 << player) : bits),
      0,
    );
    const messages: Message[] = [];
    if (wanted !== 0 || this.owesHello)
      messages.push({ kind: 'hello', sender: self, wanted, settings: setup.settings, has });
    if (this.mismatch === undefined) {
      messages.push({
        kind: 'inputs',
        sender: self,
        setup: setup.digest,
        has,
        blocks: this.blocksToSend(),
        check: this.rollback.lastCheck,
      });
    }
    if (this.stopped && self !== SPECTATOR) messages.push(this.stopped.next(setup.digest));
    this.owesHello = false;
    this.requests = [];
    for (const message of messages) link.send(encodeMessage(message, salt));
  }

  /** All recent input that some player has not acknowledged, so that a loss costs no round trip, and what was asked for. */
  private blocksToSend(): Block[] {
    const { self } = this.settings;
    if (self === SPECTATOR) return [];
    const own = this.logs[self];
    const acknowledged = Math.min(own.length, ...this.remotes.map(({ has }) => has));
    const start = Math.max(acknowledged, own.length - NET_LIMITS.blockRuns);
    const older = this.requests.filter(([player, from]) => player !== self || from < start);
    const wanted = [[self, start] as const, ...older.slice(0, NET_LIMITS.blocks - 1)];
    return wanted.map(([player, from]) => this.logs[player].blockFrom(player, from));
  }
}
