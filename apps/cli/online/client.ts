import { randomUUID } from 'node:crypto';
import * as v from 'valibot';
import type { WebSocket } from 'ws';
import { RateLimit, RELAY_LIMITS, type Reply, type Request } from '../../relay-protocol.js';

/** A reader who is this far behind misses messages, which a match makes up for, so that nothing piles up here. */
const MOST_UNSENT_BYTES = 8 * RELAY_LIMITS.messageBytes;
/** How long a connection gets to take its last message. */
const CLOSING_MS = 2000;

const secret = v.pipe(v.string(), v.maxLength(64));
const REQUEST = v.pipe(
  v.string(),
  v.parseJson(),
  v.variant('type', [
    v.object({ type: v.literal('create'), players: v.pipe(v.number(), v.integer()), setup: v.string() }),
    v.object({ type: v.literal('join'), token: secret, key: secret }),
    v.object({ type: v.literal('visibility'), isHidden: v.boolean() }),
  ]),
);

interface Listeners {
  onRequest(request: Request): void;
  onBytes(bytes: Buffer): void;
  onClose(): void;
}

/** One connection to the relay, held to the limits. Its listeners hear only well-formed requests, and one close. */
export class Client {
  readonly openedMs = performance.now();
  isHidden = false;
  pingMs: number | undefined = undefined;
  private isOpen = true;
  private ping: { readonly id: string; readonly sentMs: number } | undefined = undefined;
  private readonly rate = new RateLimit();

  constructor(
    private readonly socket: WebSocket,
    public listeners: Listeners,
  ) {
    socket.on('message', (data: Buffer, isBinary) => {
      if (!this.admits(data)) return;
      if (isBinary) return this.listeners.onBytes(data);
      const request = v.safeParse(REQUEST, data.toString());
      if (request.success) this.listeners.onRequest(request.output);
    });
    socket.on('ping', (data) => this.admits(data) && socket.pong(data));
    socket.on('pong', (data) => {
      if (!this.admits(data) || data.toString() !== this.ping?.id) return;
      this.pingMs = Math.round(performance.now() - this.ping.sentMs);
      this.ping = undefined;
    });
    // After a message that is too long or no WebSocket frame, `ws` has already sent the code that says so.
    socket.on('error', () => this.close());
    socket.on('close', () => this.close());
  }

  tell(reply: Reply): void {
    this.send(JSON.stringify(reply));
  }

  send(data: Buffer | string): void {
    if (this.isOpen && this.socket.bufferedAmount <= MOST_UNSENT_BYTES) this.socket.send(data);
  }

  /** Measures the round trip, and cuts a connection that has not answered for so long. Its page may connect again. */
  checkAlive(patienceMs: number): void {
    const nowMs = performance.now();
    if (this.ping === undefined) {
      this.ping = { id: randomUUID(), sentMs: nowMs };
      this.socket.ping(this.ping.id);
    } else if (nowMs - this.ping.sentMs > patienceMs) this.socket.terminate();
  }

  end(reason: string): void {
    this.tell({ type: 'end', reason });
    this.close();
  }

  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.socket.close();
    setTimeout(() => this.socket.terminate(), CLOSING_MS).unref();
    this.listeners.onClose();
  }

  private admits({ length }: Buffer): boolean {
    if (this.isOpen && !this.rate.allows(length)) this.end('This page sent more than the server allows.');
    return this.isOpen;
  }
}
