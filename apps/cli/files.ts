import { randomBytes } from 'node:crypto';
import {
  accessSync,
  type BigIntStats,
  closeSync,
  constants,
  fchmodSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { InputError, type Replay } from 'tickproof';
import { parseFile } from '../../core/files/internal.js';
import { messageOf } from '../../core/internal.js';
import { checkFileSize, decodeText } from '../decode-text.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'no such file or folder',
  EEXIST: 'a file has that name',
  ENOTDIR: 'part of the path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission denied',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is larger than the system allows',
  ELOOP: 'its links go round in a circle',
  ENAMETOOLONG: 'the name is too long',
  EBADF: 'it is not open for that',
  EROFS: 'the file system is read-only',
};

/** Why a file could not be read or written, in words. */
export const reasonOf = (error: unknown): string =>
  CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);

export function onDisk<Result>(verb: string, path: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(`cannot ${verb}: ${reasonOf(cause)}`, { source: path }, { cause });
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

/** A file's text. A pipe or device has no size, so it is read in pieces, and meets the limit even if it has no end. */
export function readText(path: string, { isReplaceable = false } = {}): string {
  return onDisk('read', path, () => {
    if (!isReplaceable) protectInput(path);
    const file = openSync(path, 'r');
    try {
      const { size } = fstatSync(file);
      checkFileSize(size, path);
      if (size > 0) return decodeText(readFileSync(file), path);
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

type Paths = Readonly<Record<string, string | undefined>>;

/** An error that is placed in one of these sources is placed in its file instead. */
export function inFiles(paths: Paths, error: unknown): unknown {
  if (!(error instanceof InputError) || !Object.hasOwn(paths, error.place.source ?? '')) return error;
  const source = paths[error.place.source ?? ''] ?? error.place.source;
  return new InputError(error.reason, { ...error.place, source }, { cause: error });
}

/** Runs work on the text of files, and places its errors in them. */
export function namingFiles<Result>(paths: Paths, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw inFiles(paths, error);
  }
}

export const readReplayFile = (path: string): Replay => parseFile(readText(path), path, 'replay').content;

/** Where writing to a path leads: to one of this process's open files, or to the end of its links, which may not exist. */
function destinationOf(path: string): number | string {
  const folder = realpathSync.native(dirname(path));
  const name = basename(path);
  if (/^\d+$/.test(name) && ['/dev/fd', `/proc/${process.pid}/fd`].includes(folder)) return Number(name);
  const real = join(folder, name);
  if (!lstatSync(real, { throwIfNoEntry: false })?.isSymbolicLink()) return real;
  const link = readlinkSync(real);
  return destinationOf(isAbsolute(link) ? link : `${folder}${sep}${link}`);
}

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
    const destination = destinationOf(path);
    if (typeof destination === 'number') return void writeSync(destination, '');
    if (existing) accessSync(path, constants.W_OK);
    if (!existing || existing.isFile()) accessSync(dirname(destination), constants.W_OK);
  });
}

/** Whether writing to both paths would make one replace the other. */
export function isSameFile(one: string, other: string): boolean {
  const [first, second] = [one, other].map((path) => onDisk('write', path, () => destinationOf(path)));
  return first === second;
}

/** A file being written under a temporary name. Whatever has its real name stays as it is until `finish`. */
export interface Draft {
  /** Where the text is until then. */
  readonly path: string;
  /** Adds all of the text or, if it throws, none of it. What was written before can still be finished. */
  write(text: string | Uint8Array): void;
  finish(): void;
  discard(): void;
}

export function createDraft(path: string): Draft {
  checkWritable(path);
  const existing = statSync(path, { throwIfNoEntry: false });
  const target = destinationOf(path);
  if (typeof target === 'number' || (existing && !existing.isFile())) {
    // Opened anew, a file that the shell has opened would lose its place, and be written over.
    const isShared = typeof target === 'number' && !existing?.isFIFO() && !existing?.isCharacterDevice();
    return streamTo(path, isShared ? target : onDisk('write', path, () => openSync(path, 'w')), isShared);
  }
  // Not the process id, which in a container is also that of a killed run that left its draft.
  const temporary = join(dirname(target), `${basename(target).slice(0, 60)}.${randomBytes(4).toString('hex')}.tmp`);
  const file = onDisk('write', path, () => openSync(temporary, 'ax'));
  let isOpen = true;
  let length = 0;

  const close = (): void => {
    if (isOpen) closeSync(file);
    isOpen = false;
  };
  const write = (text: string | Uint8Array): void => {
    try {
      writeFileSync(file, text);
      length += Buffer.byteLength(text);
    } catch (error) {
      truncateSync(temporary, length);
      throw error;
    }
  };
  const finish = (): void => {
    if (existing) fchmodSync(file, existing.mode);
    fsyncSync(file);
    close();
    renameSync(temporary, target);
  };
  return {
    path: temporary,
    write: (text) => onDisk('write', path, () => write(text)),
    finish: () => onDisk('write', path, finish),
    discard: () => {
      close();
      rmSync(temporary, { force: true });
    },
  };
}

/** A pipe, a device or an open file cannot be replaced, so it is written as it stands. */
function streamTo(path: string, file: number, isShared: boolean): Draft {
  let mustClose = !isShared;
  const close = (): void => {
    if (mustClose) closeSync(file);
    mustClose = false;
  };
  return { path, write: (text) => onDisk('write', path, () => writeAll(file, text)), finish: close, discard: close };
}

/** A socket that the process shares may be set not to wait for its reader. */
function writeAll(file: number, text: string | Uint8Array): void {
  for (let rest = Buffer.from(text); rest.length > 0; ) {
    try {
      rest = rest.subarray(writeSync(file, rest));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

/** Replaces files with these texts. None is replaced until all are written. */
export function writeFiles(files: readonly (readonly [path: string, text: string | Uint8Array])[]): void {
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
