import { InputError } from 'tickproof';
import { positionOf } from '../core/files/internal.js';
import { LIMITS } from '../core/internal.js';

/** Refuses a file by its size, before any of it is read. */
export function checkFileSize(bytes: number, source: string): void {
  // UTF-16 takes two bytes for a character.
  const limit = 2 * LIMITS.fileLength;
  if (bytes > limit) throw new InputError(`the file has ${bytes} bytes; the limit is ${limit}`, { source });
}

/** A file's text, whether it was saved as UTF-8 or UTF-16, with or without a byte-order mark. */
export function decodeText(bytes: Uint8Array, source: string): string {
  const encoding = encodingOf(bytes);
  const refuse = (text: string): never => {
    const isBinary = text.includes('\0');
    const reason = isBinary
      ? 'this is not text: it has a zero byte'
      : `this is not valid ${encoding.toUpperCase()}; save the file as UTF-8`;
    throw new InputError(reason, { source, line: positionOf(text, text.indexOf(isBinary ? '\0' : '\ufffd')).line });
  };
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return refuse(new TextDecoder(encoding).decode(bytes));
  }
  return text.includes('\0') ? refuse(text) : text;
}

/** Without a mark, UTF-16 shows by the zero byte in its first character. No decoding library looks for that. */
function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  return bytes[0] === 0 ? 'utf-16be' : bytes[1] === 0 ? 'utf-16le' : 'utf-8';
}
