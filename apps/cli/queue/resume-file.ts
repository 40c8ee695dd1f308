import { createHash } from 'node:crypto';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import type { GenericSchema } from 'valibot';
import { reasonOf } from '../files.js';
import { OWN_FOLDER } from '../keep-replay.js';
import { warn } from '../output.js';
import { decode, encode } from './messages.js';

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

  /** Undefined if there is none. */
  read(): string | undefined {
    return existsSync(this.path) ? readFileSync(this.path, 'utf8') : undefined;
  }

  /** What `save` has kept, if anything. */
  load<Saved>(schema: GenericSchema<unknown, Saved>): Saved | undefined {
    try {
      const text = this.read();
      return text === undefined ? undefined : decode(schema, text, 'it');
    } catch (error) {
      warn(`Starting from the beginning, since ${this.path} cannot be read: ${reasonOf(error)}`);
      return undefined;
    }
  }

  save(saved: unknown): void {
    const temporary = `${this.path}.${process.pid}.tmp`;
    this.write(() => {
      writeFileSync(temporary, encode(saved));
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
