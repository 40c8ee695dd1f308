import { createHash, type Hash } from 'node:crypto';
import { createReadStream, rmSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import * as v from 'valibot';
import type { Draft } from '../files.js';
import { warn } from '../output.js';
import { ResumeFile } from '../queue/resume-file.js';
import { integer } from '../tasks/fields.js';
import { SAVED_SUMMARY, type Summary } from './summary.js';

const SAVE_MS = 250;

const SAVED = v.object({
  summary: SAVED_SUMMARY,
  /** The rows so far: the draft that they went to, the process that wrote it, their length and their hash. */
  rows: v.optional(v.object({ draft: v.string(), pid: integer(1), bytes: integer(0), digest: v.string() })),
});

type SavedRows = NonNullable<v.InferOutput<typeof SAVED>['rows']>;

/**
 * How far a queued batch has come, so that the same command can go on from there. The server cannot keep finished rows
 * without growing, so they are taken from the file that they went to: `--out` after Ctrl-C, and its draft after a kill.
 */
export class Checkpoint {
  private readonly file: ResumeFile;
  private readonly hash: Hash = createHash('sha256');
  private bytes = 0;
  private timer: NodeJS.Timeout | undefined;

  /** `batch` is all that decides the rows. */
  constructor(
    batch: unknown,
    private readonly summary: Summary,
    private readonly out: { readonly path: string; readonly draft: Draft } | undefined,
  ) {
    this.file = new ResumeFile('batch', [batch, out && resolve(out.path)]);
  }

  /** Fills the summary and the draft from an earlier try, and says whether there was one. */
  async resume(): Promise<boolean> {
    const { file, out } = this;
    const saved = file.load(SAVED);
    if (saved === undefined) return false;
    const { rows } = saved;
    const from = out && rows && (await findRows(rows, out.path));
    if (out && !from) {
      warn('Starting from the first seed, since the rows of the last try have gone or changed.');
      return false;
    }
    if (out && rows && from) {
      for await (const piece of createReadStream(from, { end: rows.bytes - 1 })) {
        out.draft.write(piece);
        this.note(piece);
      }
    }
    this.summary.restore(saved.summary);
    this.save();
    const isOldDraft = from !== out?.path && from?.endsWith('.tmp') && dirname(from) === dirname(out?.draft.path ?? '');
    if (rows && isOldDraft && !isRunning(rows.pid)) rmSync(rows.draft, { force: true });
    return true;
  }

  /** Call it with all that goes to the draft, and in the same turn as the summary hears of those rows. */
  note(text: string | Uint8Array): void {
    this.hash.update(text);
    this.bytes += Buffer.byteLength(text);
  }

  saveSoon(): void {
    this.timer ??= setTimeout(() => this.save(), SAVE_MS);
  }

  close(isComplete: boolean): void {
    clearTimeout(this.timer);
    if (isComplete) this.file.remove();
    else if (this.summary.runs > 0) this.save();
  }

  private save(): void {
    this.timer = undefined;
    const { out, bytes, hash } = this;
    const rows = out && { draft: out.draft.path, pid: process.pid, bytes, digest: hash.copy().digest('hex') };
    this.file.save({ summary: this.summary.save(), rows });
  }
}

/** The file that begins with these rows. */
async function findRows({ draft, bytes, digest }: SavedRows, out: string): Promise<string | undefined> {
  for (const path of [draft, out]) {
    if (bytes === 0 || !statSync(path, { throwIfNoEntry: false })?.isFile()) continue;
    const hash = createHash('sha256');
    for await (const piece of createReadStream(path, { end: bytes - 1 })) hash.update(piece);
    if (hash.digest('hex') === digest) return path;
  }
  return undefined;
}

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
