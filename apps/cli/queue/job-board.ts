import { randomUUID } from 'node:crypto';
import type { Queue } from 'bullmq';
import { InputError } from 'tickproof';
import { warn } from '../output.js';
import type { Identity } from './fingerprint.js';
import { Mailbox } from './mailbox.js';
import { decode, type JobData, REPLY, type Reply } from './messages.js';
import { peer } from './peers.js';
import { describeAbsence, readRoster } from './roster.js';
import { isRefusal, PREFIX, type Server } from './server.js';
import { BEAT_MS } from './timing.js';

/** The server holds only so many of a client's jobs, which bounds its memory and gives other clients their turn. */
const JOBS_PER_THREAD = 8;
/** Nothing reads BullMQ's events. */
const KEPT_EVENTS = 10;

interface Entry {
  readonly data: JobData;
  readonly onReply: (reply: Reply) => void;
  /** Settles when the server has taken the job. */
  added?: Promise<unknown>;
  /** At how many beats in a row it has been missing from the server. */
  misses: number;
  mustFinish: boolean;
}

/**
 * A client's jobs. It alone knows what is still to be done: it adds again any job that has left the server without an
 * answer, whatever the cause, and takes the first answer to each. So nothing is lost, and nothing counts twice.
 */
export class JobBoard {
  /** Those of the live workers that have the fingerprint. */
  threads = 0;
  private readonly client = randomUUID();
  private readonly queue: Queue<JobData>;
  private readonly mailbox: Mailbox;
  private readonly unsent = new Map<string, Entry>();
  private readonly sent = new Map<string, Entry>();
  private readonly withdrawals = new Set<Promise<unknown>>();
  private count = 0;
  private absence = { text: '', beats: 0, isTold: false };

  constructor(
    private readonly server: Server,
    private readonly identity: Identity,
    private readonly onFailure: (error: unknown) => void,
  ) {
    this.mailbox = new Mailbox(server.redis, this.client);
    this.queue = new (peer('bullmq').Queue)(identity.fingerprint, {
      connection: server.redis,
      prefix: PREFIX,
      streams: { events: { maxLen: KEPT_EVENTS } },
    });
    this.queue.on('error', () => {});
    const connection = server.duplicate();
    void server.repeat(BEAT_MS, () => this.beat(), this.onError);
    void server.repeat(0, async () => this.deliver(await this.mailbox.take(connection)), this.onError);
  }

  /** Returns the job's id. `onReply` hears of its progress, and then once of its end. */
  add(job: Omit<JobData, 'client' | 'id'>, onReply: Entry['onReply']): string {
    // BullMQ takes no id that is a whole number or has a colon.
    const id = `${this.client}-${++this.count}`;
    this.unsent.set(id, { data: { ...job, client: this.client, id }, onReply, misses: 0, mustFinish: false });
    this.fill();
    return id;
  }

  finish(id: string): void {
    const entry = this.sent.get(id) ?? this.unsent.get(id);
    if (entry === undefined) return;
    entry.mustFinish = true;
    this.mailbox.renew(id, 'finish').catch(this.onError);
  }

  withdraw(id: string): void {
    const entry = this.sent.get(id);
    this.unsent.delete(id);
    if (entry === undefined) return;
    this.sent.delete(id);
    const remove = async (): Promise<void> => {
      await entry.added;
      // BullMQ does not remove a job that has begun.
      if ((await this.queue.remove(id)) === 0 && !this.server.isClosed) await this.mailbox.renew(id, 'stop');
    };
    const withdrawal = remove().catch(this.onError);
    this.withdrawals.add(withdrawal);
    void withdrawal.then(() => this.withdrawals.delete(withdrawal));
  }

  close(): Promise<void> {
    for (const id of [...this.unsent.keys(), ...this.sent.keys()]) this.withdraw(id);
    return this.server.close(() => Promise.all([this.mailbox.remove(), ...this.withdrawals]));
  }

  private readonly onError = (error: unknown): void => {
    if (error instanceof InputError) this.onFailure(error);
    else if (isRefusal(error))
      this.onFailure(new InputError(`${this.server.address.name} refused: ${this.server.reasonOf(error)}`));
  };

  private fill(): void {
    for (const [id, entry] of this.unsent) {
      if (this.sent.size >= JOBS_PER_THREAD * this.threads) return;
      this.unsent.delete(id);
      this.sent.set(id, entry);
      this.send(entry);
    }
  }

  private send(entry: Entry): void {
    const { data } = entry;
    entry.misses = 0;
    // This waits for as long as an outage lasts, so only a withdrawal waits for it.
    entry.added = this.queue.add(data.kind, data, { jobId: data.id }).catch(this.onError);
  }

  private deliver(texts: readonly string[]): void {
    for (const text of texts) {
      const reply = decode(REPLY, text, 'a reply from the queue');
      const entry = this.sent.get(reply.id);
      if (!('progress' in reply)) this.sent.delete(reply.id);
      entry?.onReply(reply);
    }
    this.fill();
  }

  private async beat(): Promise<void> {
    const { server, mailbox, queue } = this;
    const entries = [...this.sent];
    const [roster, isIdle, present] = await Promise.all([
      readRoster(server.redis),
      mailbox.isEmpty(),
      Promise.all(entries.map(([id]) => server.redis.exists(queue.toKey(id)))),
      // A server that has restarted may have forgotten these too.
      mailbox.renew(),
      server.redis.hset(queue.toKey('meta'), queue.metaValues),
      ...entries.map(([id, { mustFinish }]) => mustFinish && mailbox.renew(id, 'finish')),
    ]);
    if (server.isClosed) return;
    for (const [index, [id, entry]] of entries.entries()) {
      entry.misses = present[index] === 0 ? entry.misses + 1 : 0;
      // At the first miss its reply may be on the way.
      if (entry.misses > 1 && isIdle && this.sent.has(id)) this.send(entry);
    }
    const fitting = roster.filter(({ fingerprint }) => fingerprint === this.identity.fingerprint);
    this.threads = fitting.reduce((sum, { threads }) => sum + threads, 0);
    this.tell(fitting.length > 0 ? [] : describeAbsence(this.identity, roster, server.address.name));
    this.fill();
  }

  /** Waits a beat first, since workers that were started with the client, or have lost the server, are on their way. */
  private tell(lines: readonly string[]): void {
    const text = lines.join('\n');
    const { absence } = this;
    if (text === '' && absence.isTold) warn('A worker has joined.');
    if (text !== absence.text) this.absence = { text, beats: 0, isTold: text !== '' && absence.isTold };
    else if (text !== '' && ++absence.beats === 1) {
      absence.isTold = true;
      for (const line of lines) warn(line);
    }
  }
}
