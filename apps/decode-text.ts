import { InputError } from 'tickproof';
import { LIMITS } from '../core/limits.js';

/** Refuses a file by its size, before any of it is read. */
export function checkFileSize(bytes: number, source: string): void {
  // UTF-16 takes two bytes for a character.
  const limit = 2 * LIMITS.fileLength;
  if (bytes > limit) throw new InputError(`the file has ${bytes} bytes; the limit is ${limit}`, { source });
}

/** A file's text, whether it was saved as UTF-8 or UTF-16, with or without a byte-order mark. */
export function decodeText(bytes: Uint8Array, source: string): string {
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding).decode(bytes);
  const lineAt = (index: number): number => text.slice(0, index).split(/\r\n|\r|\n/).length;
  if (text.includes('\0'))
    throw new InputError('this is not text: it has a zero byte', { source, line: lineAt(text.indexOf('\0')) });
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const reason = `this is not valid ${encoding.toUpperCase()}; save the file as UTF-8`;
    throw new InputError(reason, { source, line: lineAt(text.indexOf('\ufffd')) });
  }
}

/** Without a mark, UTF-16 shows by the zero byte in its first character. */
function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  return bytes[0] === 0 ? 'utf-16be' : bytes[1] === 0 ? 'utf-16le' : 'utf-8';
}
