import { dirname, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { formatReplay, parseReplay } from 'tickproof';
import { type CheckPart, parseSite, type Source } from '../../../core/testing/internal.js';
import { namingFiles } from '../files.js';
import type { GameSource } from '../load-game.js';
import type { PackedPart } from './task.js';

/** How a warning, or the failure that it becomes, ends. */
const PLACE = /(?<= \()[^()\n]+\.[cm]?[jt]sx?(?=:\d+\)$)/;

const folderOf = ({ bundle }: GameSource): string => dirname(bundle?.files?.[0] ?? fileURLToPath(import.meta.url));

/** A worker's copy of the game lies elsewhere, so each file that a part names is named anew on the way out and in. */
function renaming(rename: (file: string) => string) {
  const names = new Map<string, string>();
  const nameOf = (file: string): string => names.get(file) ?? names.set(file, rename(file)).get(file) ?? file;
  const inPlace = <Place extends Source>(place: Place): Place => ({ ...place, file: nameOf(place.file) });
  const inMessage = <Note extends { message: string; source?: Source }>(note: Note): Note => ({
    ...note,
    message: note.message.replace(PLACE, nameOf),
    ...(note.source && { source: inPlace(note.source) }),
  });
  return { inPlace, inMessage };
}

export function packPart({ report, coverage, ...rest }: CheckPart, source: GameSource): PackedPart {
  const { inPlace, inMessage } = renaming((file) => relative(folderOf(source), file).replaceAll(sep, '/'));
  // What was thrown may be anything at all, and the unreached lines follow from the coverage.
  const { unreached, failure, ...counts } = report;
  const { cause, replay, ...found } = failure ?? { property: '', message: '' };
  return {
    ...rest,
    coverage: coverage.map(inPlace),
    report: {
      ...counts,
      failure: failure && inMessage({ ...found, replay: replay && formatReplay(replay) }),
      warnings: report.warnings.map(inMessage),
    },
  };
}

export function unpackPart({ report, coverage, ...rest }: PackedPart, source: GameSource): CheckPart {
  const { inPlace, inMessage } = renaming((file) => parseSite(`${resolve(folderOf(source), file)}:0`).file);
  const { game, seed, failure, warnings, proof, ...counts } = report;
  const text = failure?.replay;
  const replay = text === undefined ? text : namingFiles({ replay: "a worker's replay" }, () => parseReplay(text));
  return {
    ...rest,
    coverage: coverage.map(inPlace),
    report: {
      ...{ game, seed },
      failure: failure && inMessage({ ...failure, replay }),
      warnings: warnings.map(inMessage),
      proof,
      unreached: undefined,
      ...counts,
    },
  };
}
