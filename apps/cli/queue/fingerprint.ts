import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import manifest from '../../../package.json' with { type: 'json' };
import type { GameSource } from '../load-game.js';

/** What a worker has loaded, or what a client needs it to have. */
export interface Identity {
  readonly fingerprint: string;
  /** A built-in game's name, or the name of a game's file. For messages alone. */
  readonly game: string;
  /** Of tickproof. */
  readonly version: string;
}

/** In code and JSON, line ends and a byte order mark mean nothing. A text that a game imports is its data as it stands. */
function contentOf(path: string): string {
  const bytes = readFileSync(path, 'latin1');
  return /\.([cm]?[jt]sx?|json)$/i.test(path) ? bytes.replace(/^\xef\xbb\xbf/, '').replaceAll('\r\n', '\n') : bytes;
}

/** Two copies of a game have the same fingerprint wherever they lie, so it is not taken from the bundle, which has paths. */
export function identityOf({ name, bundle }: GameSource): Identity {
  const paths = bundle?.files ?? [fileURLToPath(new URL(`sources/${name}.js`, import.meta.url))];
  const text = JSON.stringify([manifest.version, ...paths.map(contentOf)]);
  const fingerprint = createHash('sha256').update(text).digest('hex').slice(0, 16);
  return { fingerprint, game: basename(name), version: manifest.version };
}
