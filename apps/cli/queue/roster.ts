import type { Redis } from 'ioredis';
import * as v from 'valibot';
import { quote } from '../../../core/internal.js';
import { integer } from '../tasks/fields.js';
import { MOST_THREADS } from '../tasks/runner.js';
import type { Identity } from './fingerprint.js';
import { PREFIX } from './server.js';
import { LOCK_MS } from './timing.js';

/** The live workers of all games, each scored with the time at which it expires, by the server's clock. */
const KEY = `${PREFIX}:workers`;
const MOST_NAMED = 3;

const MEMBER = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    id: v.string(),
    fingerprint: v.pipe(v.string(), v.regex(/^[\da-f]{16}$/)),
    game: v.string(),
    version: v.pipe(v.string(), v.maxLength(40)),
    threads: integer(1, MOST_THREADS),
  }),
);

export type Member = v.InferOutput<typeof MEMBER>;

async function nowMs(redis: Redis): Promise<number> {
  const [seconds, microseconds] = await redis.time();
  return 1000 * Number(seconds) + Math.floor(Number(microseconds) / 1000);
}

export async function enlist(redis: Redis, member: Member): Promise<void> {
  const now = await nowMs(redis);
  await Promise.all([
    redis.zadd(KEY, now + LOCK_MS, JSON.stringify(member)),
    redis.zremrangebyscore(KEY, 0, now),
    redis.pexpire(KEY, LOCK_MS),
  ]);
}

export async function resign(redis: Redis, member: Member): Promise<void> {
  await redis.zrem(KEY, JSON.stringify(member));
}

/** An entry that cannot be read is passed over, since it may be that of another version. */
export async function readRoster(redis: Redis): Promise<Member[]> {
  const entries = await redis.zrangebyscore(KEY, await nowMs(redis), '+inf');
  return entries.map((entry) => v.safeParse(MEMBER, entry)).flatMap((read) => (read.success ? [read.output] : []));
}

export const describeIdentity = ({ game, fingerprint, version }: Identity): string =>
  `${quote(game)} (fingerprint ${fingerprint}, tickproof ${version})`;

/** What to tell a client that none of these workers can serve. */
export function describeAbsence(wanted: Identity, others: readonly Member[], server: string): string[] {
  const lines = [
    `No worker on ${server} has ${describeIdentity(wanted)}. Waiting for one: start it with tickproof worker.`,
  ];
  if (others.length === 0) return lines;
  const kinds = [...new Set(others.map(describeIdentity))].sort();
  const list = `${kinds.slice(0, MOST_NAMED).join(', ')}${kinds.length > MOST_NAMED ? ' and more' : ''}`;
  const count = others.length === 1 ? '1 worker has' : `${others.length} workers have`;
  return [
    ...lines,
    `${count} another fingerprint: ${list}. The game's files and tickproof's version must be the same.`,
  ];
}
