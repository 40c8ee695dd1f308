import { type FileKind, kindOf } from './envelope.js';
import { parseJson } from './json.js';
import { type Replay, readReplay } from './replay.js';
import { readSave, type Save } from './save.js';

/** What a file holds. */
export type OpenedFile =
  { readonly kind: 'save'; readonly content: Save } | { readonly kind: 'replay'; readonly content: Replay };

/** Reads the text of a save or a replay, whichever it is. Errors are placed in the file of this name. */
export function parseFile(text: string, name: string): OpenedFile;
export function parseFile(text: string, name: string, kind: 'save'): Extract<OpenedFile, { kind: 'save' }>;
export function parseFile(text: string, name: string, kind: 'replay'): Extract<OpenedFile, { kind: 'replay' }>;
export function parseFile(text: string, name: string, kind?: FileKind): OpenedFile {
  const document = parseJson(text, name);
  return (kind ?? kindOf(document, name)) === 'save'
    ? { kind: 'save', content: readSave(document, name) }
    : { kind: 'replay', content: readReplay(document, name) };
}
