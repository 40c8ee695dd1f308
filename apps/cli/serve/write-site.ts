import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from 'tickproof';
import { messageOf } from '../../../core/internal.js';
import { writeFiles } from '../files.js';
import type { Site } from './site.js';

const SCRIPT = 'arcade.js';
/** The script's last line lists the digests of the other files, so that a later run can tell which were edited. */
const DIGESTS = '// tickproof wrote:';
/** Those of version 0.1.0, whose script has no list. */
const FIRST_DIGESTS = '555ab01e066ce8ed ea029ef84e7f0374 f876d46e5165fd29 6a9c25784c6f0909';

/** Git may change a file's line ends, which is no edit. */
const digestOf = (text: string): string =>
  createHash('sha256').update(text.replaceAll('\r\n', '\n')).digest('hex').slice(0, 16);

/** Writes a site into a folder. It replaces only what tickproof wrote, and returns the paths of edited files that it kept. */
export function writeSite({ [SCRIPT]: script, ...others }: Site, folder: string): string[] {
  const read = (name: string): string | undefined =>
    existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : undefined;
  const refuse = (name: string, reason: string): never => {
    throw new InputError(reason, { source: join(folder, name) });
  };
  const oldScript = read(SCRIPT);
  const isArcade = oldScript?.includes('tickproof arcade') ?? false;
  if (!isArcade && read('index.html') !== undefined) {
    refuse('index.html', 'this page is not an arcade, and would be replaced; choose another folder');
  }
  const foreign = "this file is not an arcade's, and would be replaced; choose another folder";
  if (!isArcade && oldScript !== undefined) refuse(SCRIPT, foreign);
  const written = isArcade ? (oldScript?.split(`\n${DIGESTS}`)[1] ?? FIRST_DIGESTS) : '';

  const edited = Object.keys(others).filter((name) => {
    const old = read(name);
    return old !== undefined && digestOf(old) !== digestOf(others[name]) && !written.includes(digestOf(old));
  });
  // Any icon will do. The other files must fit the script, so an edit of an older version's cannot stay.
  const stale = edited.find((name) => name !== 'icon.svg' && !written.includes(digestOf(others[name])));
  const outdated =
    'this file was edited, and this version of tickproof has a new one; move it away, run this again, and repeat your edits';
  if (stale) refuse(stale, isArcade ? outdated : foreign);

  try {
    mkdirSync(folder, { recursive: true });
  } catch (cause) {
    throw new InputError(`cannot make the folder: ${messageOf(cause)}`, { source: folder }, { cause });
  }
  const files = { ...others, [SCRIPT]: `${script}\n${DIGESTS} ${Object.values(others).map(digestOf).join(' ')}\n` };
  const fresh = Object.entries(files).filter(([name]) => !edited.includes(name));
  writeFiles(fresh.map(([name, text]) => [join(folder, name), text]));
  return edited.map((name) => join(folder, name));
}
