import type { Redis } from 'ioredis';
import type { Order } from './messages.js';
import { PREFIX } from './server.js';
import { LEASE_MS } from './timing.js';

const MOST_REPLIES = 100;
/** Under the time after which a silent connection is taken for broken. */
const WAIT_SECONDS = 5;

const RENEW = `
  redis.call('HSET', KEYS[1], 'alive', 1, unpack(ARGV, 2))
  redis.call('PEXPIRE', KEYS[1], ARGV[1])
  redis.call('PEXPIRE', KEYS[2], ARGV[1])`;

const POST = `
  if redis.call('EXISTS', KEYS[1]) == 0 then return end
  redis.call('RPUSH', KEYS[2], ARGV[2])
  redis.call('PEXPIRE', KEYS[2], ARGV[1])`;

/**
 * One client's keys: a lease with its orders, and a list of replies. Both expire if it dies. Results come this way, since
 * BullMQ would copy a job's return value into a stream of events that every client reads and that outlives them all.
 */
export class Mailbox {
  private readonly lease: string;
  private readonly replies: string;

  constructor(
    private readonly redis: Redis,
    client: string,
  ) {
    this.lease = `${PREFIX}:client:${client}`;
    this.replies = `${this.lease}:replies`;
  }

  /** For the client: says that it is alive, and may leave an order for a job. */
  async renew(...order: [] | [job: string, Order]): Promise<void> {
    await this.redis.eval(RENEW, 2, this.lease, this.replies, LEASE_MS, ...order);
  }

  /** For the client: waits a while for replies, on a connection that may block. */
  async take(connection: Redis): Promise<string[]> {
    const [first, rest] = await Promise.all([
      connection.blpop(this.replies, WAIT_SECONDS),
      connection.lpop(this.replies, MOST_REPLIES),
    ]);
    return [...(first?.slice(1) ?? []), ...(rest ?? [])];
  }

  async isEmpty(): Promise<boolean> {
    return (await this.redis.exists(this.replies)) === 0;
  }

  async remove(): Promise<void> {
    await this.redis.del(this.lease, this.replies);
  }

  /** For a worker. The jobs of a client that has gone are to stop. */
  async orderFor(job: string): Promise<Order | undefined> {
    const [alive, order] = await this.redis.hmget(this.lease, 'alive', job);
    if (alive === null || order === 'stop') return 'stop';
    return order === 'finish' ? order : undefined;
  }

  /** For a worker. A reply to a client that has gone is dropped. */
  async post(reply: string): Promise<void> {
    await this.redis.eval(POST, 2, this.lease, this.replies, LEASE_MS, reply);
  }
}
