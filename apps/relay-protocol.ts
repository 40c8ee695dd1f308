// What the arcade and the relay say to each other, as JSON. Binary messages are the match's own, and are only passed on.

export const RELAY_LIMITS = Object.freeze({
  rooms: 64,
  players: 8,
  spectators: 8,
  /** Connections that have not said yet what they want. */
  newcomers: 64,
  messageBytes: 32_768,
  messagesPerSecond: 500,
  bytesPerSecond: 1_000_000,
  /** How many seconds' worth may come at once, as after a stall of the network. */
  burstSeconds: 5,
});

/** The seat of every spectator, which is also the first byte of their messages. */
export const SPECTATOR_SEAT = 127;

export type Request =
  | { readonly type: 'create'; readonly players: number; readonly setup: string }
  /** The key is a browser's own secret. From the start of the match, a seat opens only to the key that held it then. */
  | { readonly type: 'join'; readonly token: string; readonly key: string }
  | { readonly type: 'visibility'; readonly isHidden: boolean };

export interface SeatStatus {
  readonly presence: 'invited' | 'connected' | 'hidden' | 'disconnected';
  /** The round trip between this player and the relay. */
  readonly pingMs?: number;
  /** For a player who has fallen silent: how long until the match ends. */
  readonly secondsLeft?: number;
}

export interface RoomStatus {
  readonly type: 'status';
  readonly seats: readonly SeatStatus[];
  readonly spectators: number;
  /** Undefined while someone is missing, and 0 once the match has started. */
  readonly secondsToStart?: number;
}

export interface Welcome {
  readonly type: 'welcome';
  readonly seat: number;
  readonly players: number;
  readonly setup: string;
  /** The tokens that this seat may hand out. Only the first player gets those of the other players. */
  readonly invitations: readonly { readonly seat: number; readonly token: string }[];
}

export type Reply =
  | { readonly type: 'created'; readonly token: string }
  | Welcome
  | RoomStatus
  /** The last message of a connection, which must not be opened again. */
  | { readonly type: 'end'; readonly reason: string };

/** Token buckets for one sender's messages and bytes, at a share of the relay's limits. */
export class RateLimit {
  /** Both in seconds' worth. */
  private messages: number = RELAY_LIMITS.burstSeconds;
  private bytes: number = RELAY_LIMITS.burstSeconds;
  private lastMs = performance.now();

  constructor(private readonly share = 1) {}

  /** Counts a message, if there is room for it. */
  allows(byteLength: number): boolean {
    const { burstSeconds, messagesPerSecond, bytesPerSecond } = RELAY_LIMITS;
    const nowMs = performance.now();
    const refill = (level: number): number => Math.min(burstSeconds, level + (nowMs - this.lastMs) / 1000);
    const messages = refill(this.messages) - 1 / (this.share * messagesPerSecond);
    const bytes = refill(this.bytes) - byteLength / (this.share * bytesPerSecond);
    if (messages < 0 || bytes < 0) return false;
    this.messages = messages;
    this.bytes = bytes;
    this.lastMs = nowMs;
    return true;
  }
}
