import {
  accessSync,
  type BigIntStats,
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fstatSync,
  fsyncSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { InputError, type Replay } from 'tickproof';
import { parseFile } from '../../core/files/internal.js';
import { messageOf } from '../../core/internal.js';
import { checkFileSize, decodeText } from '../decode-text.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'part of the path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission denied',
  ENOSPC: 'the disk is full',
  EROFS: 'the file system is read-only',
};

function onDisk<Result>(verb: string, path: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const reason = CAUSES[(cause as NodeJS.ErrnoException).code ?? ''] ?? messageOf(cause);
    throw new InputError(`cannot ${verb}: ${reason}`, { source: path }, { cause });
  }
}

/** The files that this command has taken as input, by device and inode, so that no other path to one hides it. */
const inputs = new Set<string>();

const identityOf = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

/** Keeps this command from writing over a file. */
export function protectInput(path: string): void {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  if (stats?.isFile()) inputs.add(identityOf(stats));
}

/** A file's text. It is read in pieces, so that a pipe or device without end meets the size limit too. */
export function readText(path: string, { isReplaceable = false } = {}): string {
  return onDisk('read', path, () => {
    if (!isReplaceable) protectInput(path);
    const file = openSync(path, 'r');
    try {
      checkFileSize(fstatSync(file).size, path);
      const buffer = Buffer.allocUnsafe(1 << 20);
      const pieces: Buffer[] = [];
      let total = 0;
      for (let count = readSync(file, buffer); count > 0; count = readSync(file, buffer)) {
        total += count;
        checkFileSize(total, path);
        pieces.push(Buffer.from(buffer.subarray(0, count)));
      }
      return decodeText(Buffer.concat(pieces), path);
    } finally {
      closeSync(file);
    }
  });
}

/** Runs work on the text of files. An error placed in one of these sources is placed in its file instead. */
export function namingFiles<Result>(paths: Readonly<Record<string, string | undefined>>, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError) || !Object.hasOwn(paths, error.place.source ?? '')) throw error;
    const source = paths[error.place.source ?? ''] ?? error.place.source;
    throw new InputError(error.reason, { ...error.place, source }, { cause: error });
  }
}

export const readReplayFile = (path: string): Replay => parseFile(readText(path), path, 'replay').content;

/** Refuses a path that cannot be written, before the work whose result would be lost. Read all input first. */
export function checkWritable(path: string): void {
  onDisk('write', path, () => {
    const existing = statSync(path, { bigint: true, throwIfNoEntry: false });
    if (existing && inputs.has(identityOf(existing))) {
      throw new InputError('this command reads that file, and would replace it; give the output another name', {
        source: path,
      });
    }
    if (existing?.isDirectory() || /(^|[\\/])$/.test(path)) throw Object.assign(new Error(), { code: 'EISDIR' });
    if (existing) accessSync(path, constants.W_OK);
    if (!existing || existing.isFile()) accessSync(dirname(path), constants.W_OK);
  });
}

/** A file being written under a temporary name. Whatever has its real name stays as it is until `finish`. */
export interface Draft {
  write(text: string): void;
  finish(): void;
  discard(): void;
}

export function createDraft(path: string): Draft {
  checkWritable(path);
  const existing = statSync(path, { throwIfNoEntry: false });
  // A pipe or a device cannot be replaced, and a link is followed so that it stays a link.
  const isStream = existing !== undefined && !existing.isFile();
  const target = existsSync(path) && !isStream ? realpathSync(path) : path;
  const temporary = isStream ? path : `${target}.${process.pid}.tmp`;
  const file = onDisk('write', path, () => openSync(temporary, isStream ? 'w' : 'wx'));
  let isOpen = true;

  const close = (): void => {
    if (isOpen) closeSync(file);
    isOpen = false;
  };
  const discard = (): void => {
    close();
    if (!isStream) rmSync(temporary, { force: true });
  };
  const attempt = (work: () => void): void => {
    try {
      onDisk('write', path, work);
    } catch (error) {
      discard();
      throw error;
    }
  };
  const finish = (): void => {
    if (existing && !isStream) fchmodSync(file, existing.mode);
    if (!isStream) fsyncSync(file);
    close();
    if (!isStream) renameSync(temporary, target);
  };
  return { write: (text) => attempt(() => writeFileSync(file, text)), finish: () => attempt(finish), discard };
}

/** Replaces files with these texts. None is replaced until all are written. */
export function writeFiles(files: readonly (readonly [path: string, text: string])[]): void {
  const drafts: Draft[] = [];
  try {
    for (const [path, text] of files) {
      drafts.push(createDraft(path));
      drafts[drafts.length - 1].write(text);
    }
    for (const draft of drafts) draft.finish();
  } catch (error) {
    for (const draft of drafts) draft.discard();
    throw error;
  }
}
