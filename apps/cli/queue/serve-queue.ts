import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Job } from 'bullmq';
import { InputError } from 'tickproof';
import type { GameSource } from '../load-game.js';
import { warn } from '../output.js';
import { PROGRESS_MS } from '../tasks/runner.js';
import type { Address } from './address.js';
import type { Identity } from './fingerprint.js';
import { Mailbox } from './mailbox.js';
import { encode, JOB, type JobData, validate } from './messages.js';
import { peer } from './peers.js';
import { describeIdentity, enlist, resign } from './roster.js';
import { isRefusal, PREFIX, Server } from './server.js';
import { TaskProcess } from './task-process.js';
import { BEAT_MS, LOCK_MS } from './timing.js';

/** A job that has seen this many workers die counts as having crashed one, as it can where a container runs out of memory. */
const MOST_STALLS = 5;
/** BullMQ never removes these keys of a queue, and each edit of a game makes a new queue. */
const LASTING_KEYS = ['meta', 'id', 'events', 'marker'];
const LASTING_SECONDS = 24 * 60 * 60;

export interface Service {
  readonly address: Address;
  readonly source: GameSource;
  readonly identity: Identity;
  readonly threads: number;
}

/** Does the jobs of one fingerprint until the signal aborts. No game runs on this thread, so its locks are always renewed. */
export async function serveQueue({ address, source, identity, threads }: Service, signal: AbortSignal): Promise<void> {
  const { Worker } = peer('bullmq');
  const server = await Server.connect(address);
  const { redis } = server;
  const processes = Array.from({ length: threads }, () => new TaskProcess(source));
  const idle = [...processes];
  const member = { ...identity, id: randomUUID(), threads };

  let lastComplaint = '';
  const complain = (error: unknown): void => {
    if (!isRefusal(error) && !(error instanceof InputError)) return;
    const complaint = `tickproof: ${server.reasonOf(error)}`;
    if (complaint !== lastComplaint) warn(complaint);
    lastComplaint = complaint;
  };

  const perform = async (data: JobData, mailbox: Mailbox): Promise<string | undefined> => {
    const order = await mailbox.orderFor(data.id);
    if (order === 'stop' || signal.aborted) return undefined;
    const child = idle.pop() as TaskProcess;
    let isRunning = true;
    const follow = async (): Promise<void> => {
      const next = await mailbox.orderFor(data.id);
      if (next && isRunning) child.order(next);
    };
    // During an outage, nothing may pile up.
    const ifUp = (work: () => Promise<void>): void => void (redis.status === 'ready' && work().catch(complain));
    const timer = setInterval(() => ifUp(follow), PROGRESS_MS);
    const reply = child.run(data, (progress) => ifUp(() => mailbox.post(progress)));
    if (order) child.order(order);
    return reply.finally(() => {
      isRunning = false;
      clearInterval(timer);
      idle.push(child);
    });
  };

  // A job that ends without a reply, for whatever reason, is added again by its client.
  const serve = async (job: Job): Promise<void> => {
    const data = validate(JOB, job.data, 'a job from the queue');
    const mailbox = new Mailbox(redis, data.client);
    const crash = { id: data.id, crash: 'it did not end: each worker that took it died' };
    const reply = job.stalledCounter >= MOST_STALLS ? encode(crash) : await perform(data, mailbox);
    if (reply !== undefined) await mailbox.post(reply);
  };

  const worker = new Worker(identity.fingerprint, serve, {
    connection: redis,
    prefix: PREFIX,
    concurrency: threads,
    lockDuration: LOCK_MS,
    stalledInterval: BEAT_MS,
    runRetryDelay: BEAT_MS,
    drainDelay: 1,
    // BullMQ would fail a job for good when its second worker dies.
    maxStalledCount: Number.MAX_SAFE_INTEGER,
    removeOnComplete: { count: 0 },
    removeOnFail: { count: 0 },
  });
  worker.on('error', complain).on('failed', (_job, error) => complain(error));
  const beat = async (): Promise<void> => {
    await Promise.all([
      enlist(redis, member),
      ...LASTING_KEYS.map((key) => redis.expire(worker.toKey(key), LASTING_SECONDS)),
    ]);
  };
  void server.repeat(BEAT_MS, beat, complain);
  warn(
    `Serving ${describeIdentity(identity)} on ${address.name}, with ${threads} ${threads === 1 ? 'thread' : 'threads'}.`,
  );

  if (!signal.aborted) await once(signal, 'abort');
  await server.close(() => {
    const closed = Promise.all([worker.close(), resign(redis, member)]);
    for (const child of processes) child.close();
    return closed;
  });
}
