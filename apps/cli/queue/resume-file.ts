import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { reasonOf } from '../files.js';
import { OWN_FOLDER } from '../keep-replay.js';
import { warn } from '../output.js';
import { encode } from './messages.js';

export const digestOf = (value: unknown): string =>
  createHash('sha256').update(encode(value)).digest('hex').slice(0, 16);

/** Where a client keeps what it needs to go on after an interruption. If it cannot be written, the work still goes on. */
export class ResumeFile {
  readonly path: string;
  private isBroken = false;

  /** The same key gives the same file. */
  constructor(command: string, key: unknown) {
    this.path = join(OWN_FOLDER, `${command}-${digestOf(key)}.resume`);
  }

  replace(text: string): void {
    const temporary = `${this.path}.${process.pid}.tmp`;
    this.write(() => {
      writeFileSync(temporary, text);
      renameSync(temporary, this.path);
    });
  }

  append(text: string): void {
    this.write(() => appendFileSync(this.path, text));
  }

  remove(): void {
    try {
      rmSync(this.path);
      rmdirSync(OWN_FOLDER);
    } catch {
      // There was no file, or the folder holds others.
    }
  }

  private write(work: () => void): void {
    try {
      mkdirSync(OWN_FOLDER, { recursive: true });
      work();
    } catch (error) {
      if (!this.isBroken)
        warn(`Cannot write ${this.path}: ${reasonOf(error)}. A second try would start from the beginning.`);
      this.isBroken = true;
    }
  }
}
