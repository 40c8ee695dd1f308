import { LIMITS } from '../limits.js';
import { ByteReader, ByteWriter, MALFORMED } from './bytes.js';

export const NET_LIMITS = Object.freeze({
  players: 8,
  /** No message is longer, and a longer one is not read. */
  messageBytes: 32_768,
  blocks: 4,
  /** Ticks in one block, and runs of equal input among them. */
  blockTicks: 512,
  blockRuns: 64,
  settings: 40,
  settingLength: 100,
  /** Characters of a save: in one message, and in all. */
  chunkLength: 4096,
  stateLength: 4_000_000,
});

/** The sender of a spectator's messages. A message's first byte is its sender, which is all that a relay has to check. */
export const SPECTATOR = 127;

/** One player's input for one tick: a bit for each action, and then each axis. */
export type Words = readonly number[];

/** A stretch of one player's input. Positions count ticks from the start of the match. */
export interface Block {
  readonly player: number;
  readonly start: number;
  readonly runs: readonly (readonly [ticks: number, words: Words])[];
}

/** A name, a value as it is shown, and a digest of the whole value. */
export type Setting = readonly [name: string, shown: string, digest: number];

/** Says what the sender plays. It is repeated until it is answered. */
export interface Hello {
  readonly kind: 'hello';
  readonly sender: number;
  /** A bit for each player whose own hello it still needs. */
  readonly wanted: number;
  readonly settings: readonly Setting[];
  /** How many ticks of each player's input it has. */
  readonly has: readonly number[];
}

export interface Inputs {
  readonly kind: 'inputs';
  readonly sender: number;
  /** A digest of the settings. */
  readonly setup: number;
  readonly has: readonly number[];
  readonly blocks: readonly Block[];
  /** The sender's latest confirmed hash, and whether the game ended there. */
  readonly check: { readonly position: number; readonly hash: readonly [number, number]; readonly isFinal: boolean };
}

/** Says that the sender has stopped at a desync, and carries a part of its state there. */
export interface Stop {
  readonly kind: 'stop';
  readonly sender: number;
  readonly setup: number;
  readonly position: number;
  /** The two players whose hashes differ. */
  readonly between: readonly [number, number];
  /** How many characters of each player's state it has. */
  readonly has: readonly number[];
  readonly state: { readonly length: number; readonly offset: number; readonly chunk: string };
}

export type Message = Hello | Inputs | Stop;

const KINDS = ['hello', 'inputs', 'stop'] as const;

export function encodeMessage(message: Message, salt: number): Uint8Array {
  const out = new ByteWriter();
  out.count(message.sender);
  out.count(KINDS.indexOf(message.kind));
  out.list(message.has, (count) => out.count(count));
  if (message.kind === 'hello') {
    out.count(message.wanted);
    out.list(message.settings, ([name, shown, digest]) => {
      out.text(name);
      out.text(shown);
      out.word(digest);
    });
    return out.finish(salt);
  }
  out.word(message.setup);
  if (message.kind === 'inputs') {
    const { position, hash, isFinal } = message.check;
    out.count(2 * position + Number(isFinal));
    for (const word of hash) out.word(word);
    out.list(message.blocks, ({ player, start, runs }) => {
      out.count(player);
      out.count(start);
      out.list(runs, ([ticks, words]) => {
        out.count(ticks);
        out.list(words, (word) => out.word(word));
      });
    });
  } else {
    const { length, offset, chunk } = message.state;
    for (const count of [message.position, ...message.between, length, offset]) out.count(count);
    out.text(chunk);
  }
  return out.finish(salt);
}

/** The message in some bytes, or undefined if they are junk or were written under another salt. */
export function decodeMessage(bytes: unknown, salt: number): Message | undefined {
  if (!ArrayBuffer.isView(bytes) || bytes.byteLength > NET_LIMITS.messageBytes) return undefined;
  try {
    const from = new ByteReader(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength), salt);
    const message = readMessage(from);
    from.finish();
    return message;
  } catch (thrown) {
    if (thrown === MALFORMED) return undefined;
    throw thrown;
  }
}

function readMessage(from: ByteReader): Message {
  const { players, settings, settingLength, stateLength, chunkLength } = NET_LIMITS;
  const sender = from.count(SPECTATOR);
  const kind = KINDS[from.count(KINDS.length - 1)];
  const has = from.list(players, () => from.count(LIMITS.ticks));
  if (kind === 'hello') {
    const readSetting = (): Setting => [from.text(settingLength), from.text(settingLength), from.word()];
    return { kind, sender, has, wanted: from.count(255), settings: from.list(settings, readSetting) };
  }
  const setup = from.word();
  if (kind === 'inputs') {
    const marked = from.count(2 * LIMITS.ticks + 1);
    const check = { position: marked >> 1, hash: [from.word(), from.word()] as const, isFinal: marked % 2 === 1 };
    return { kind, sender, has, setup, check, blocks: from.list(NET_LIMITS.blocks, () => readBlock(from)) };
  }
  const position = from.count(LIMITS.ticks);
  const between = [from.count(players - 1), from.count(players - 1)] as const;
  const state = { length: from.count(stateLength), offset: from.count(stateLength), chunk: from.text(chunkLength) };
  return { kind, sender, has, setup, position, between, state };
}

function readBlock(from: ByteReader): Block {
  const player = from.count(NET_LIMITS.players - 1);
  const start = from.count(LIMITS.ticks);
  let ticksLeft: number = NET_LIMITS.blockTicks;
  const runs = from.list(NET_LIMITS.blockRuns, () => {
    const ticks = from.count(ticksLeft);
    ticksLeft -= ticks;
    return [ticks, from.list(1 + LIMITS.axes, () => from.word())] as const;
  });
  return { player, start, runs };
}
