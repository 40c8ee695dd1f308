import { once } from 'node:events';
import { isIP } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { InputError } from 'tickproof';
import { messageOf } from '../../../core/internal.js';
import { warn } from '../output.js';
import type { Address } from './address.js';
import { peer } from './peers.js';
import { BEAT_MS, CLOSE_MS, CONNECT_MS, SILENCE_MS } from './timing.js';

/** Begins every key on the server. */
export const PREFIX = 'tickproof';

const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/ECONNREFUSED/, 'nothing listens there'],
  [/ENOTFOUND|EAI_AGAIN/, 'there is no host of that name'],
  [/NOAUTH/, 'it needs a password; put :PASSWORD@ before the host'],
  [/WRONGPASS/, 'it refused the user or the password'],
];

/** Whether the server itself refused a command. Other errors are those of an outage, which passes. */
export const isRefusal = (error: unknown): boolean => error instanceof peer('ioredis').ReplyError;

/** The connections to one server. Once it has been reached, commands wait out any outage. */
export class Server {
  readonly redis: Redis;
  private readonly connections: Redis[] = [];
  private readonly closing = new AbortController();

  private constructor(readonly address: Address) {
    const { host, port, db, username, password, isTls } = address;
    const tls = isTls ? { servername: isIP(host) ? undefined : host } : undefined;
    this.redis = this.keep(
      new (peer('ioredis').Redis)({
        ...{ host, port, db, username, password, tls },
        maxRetriesPerRequest: null,
        retryStrategy: (tries) => Math.min(50 * tries, BEAT_MS),
        socketTimeout: SILENCE_MS,
        disconnectTimeout: 0,
      }),
    );
  }

  static async connect(address: Address): Promise<Server> {
    const server = new Server(address);
    const signal = AbortSignal.timeout(CONNECT_MS);
    try {
      await once(server.redis, 'ready', { signal });
    } catch (error) {
      server.redis.disconnect();
      const silence = `no answer in ${CONNECT_MS / 1000} s`;
      throw new InputError(`cannot reach ${address.name}: ${signal.aborted ? silence : server.reasonOf(error)}`);
    }
    server.tellOfOutages();
    return server;
  }

  get isClosed(): boolean {
    return this.closing.signal.aborted;
  }

  /** Another connection, for commands that block. */
  duplicate(): Redis {
    return this.keep(this.redis.duplicate());
  }

  /** An error in words, without the password, which a server may repeat. */
  reasonOf(error: unknown): string {
    const { password } = this.address;
    const text = messageOf(error);
    const known = CAUSES.find(([pattern]) => pattern.test(`${(error as NodeJS.ErrnoException).code} ${text}`));
    return known?.[1] ?? (password ? text.replaceAll(password, '***') : text);
  }

  /** Does some work again and again, with a pause, until the server is closed. */
  async repeat(pauseMs: number, work: () => Promise<void>, onError: (error: unknown) => void): Promise<void> {
    const pause = (ms: number): Promise<void> => setTimeout(ms, undefined, this.closing).catch(() => {});
    while (!this.isClosed) {
      try {
        await work();
        if (pauseMs > 0) await pause(pauseMs);
      } catch (error) {
        if (!this.isClosed) onError(error);
        await pause(BEAT_MS);
      }
    }
  }

  /** Ends the repeated work, tidies up if the server answers, and hangs up. What is left behind expires. */
  async close(tidy: () => Promise<unknown>): Promise<void> {
    this.closing.abort();
    const patienceMs = this.redis.status === 'ready' ? CLOSE_MS : 0;
    await Promise.race([tidy().catch(() => {}), setTimeout(patienceMs, undefined, { ref: patienceMs === 0 })]);
    for (const connection of this.connections) connection.disconnect();
  }

  private keep(connection: Redis): Redis {
    this.connections.push(connection);
    // A command that fails rejects, and an outage is told once.
    return connection.on('error', () => {});
  }

  private tellOfOutages(): void {
    let isUp = true;
    this.redis.on('reconnecting', () => {
      if (isUp && !this.isClosed) warn(`Lost ${this.address.name}. Waiting for it to come back.`);
      isUp = false;
    });
    this.redis.on('ready', () => {
      if (!isUp) warn(`${this.address.name} is back.`);
      isUp = true;
    });
  }
}
