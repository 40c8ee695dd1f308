import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Game, InputError, type Replay } from 'tickproof';
import { messageOf, type OptionValue } from '../../../core/internal.js';
import { settingsOfReplay } from '../../../core/play/internal.js';
import { type CheckPart, counted, record, type TestCase, withoutPrefixes } from '../../../core/testing/internal.js';
import { checkWritable, onDisk, readReplayFile, writeFiles } from '../files.js';
import { fileOf } from '../keep-replay.js';
import { warn, withoutLogs } from '../output.js';

/** Of the files that are passed over, so many are named. */
const MOST_NOTES = 10;
/** Starts the names of the runs that once failed. */
const FAILED = 'failed-';

function testCaseOf(replay: Replay, game: Game): TestCase {
  if (replay.start) throw new InputError('it starts from a save; check it with --replay');
  const { seed, options } = settingsOfReplay(game, replay);
  return { seed, options: options as TestCase['options'], inputs: replay.inputs };
}

/** The runs in a folder, which is made if need be. Those that the game or the fixed options do not allow are passed over. */
export function readCorpus(folder: string, game: Game, fixed: Readonly<Record<string, OptionValue>>): TestCase[] {
  const names = onDisk('keep a corpus', folder, () => {
    mkdirSync(folder, { recursive: true });
    return readdirSync(folder).filter((name) => /^[^.].*\.json$/i.test(name));
  });
  checkWritable(join(folder, 'new.json'));
  const notes: string[] = [];
  const runs = names
    .sort((a, b) => Number(b.startsWith(FAILED)) - Number(a.startsWith(FAILED)) || (a < b ? -1 : 1))
    .flatMap((name) => {
      const path = join(folder, name);
      try {
        return testCaseOf(readReplayFile(path), game);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        notes.push(`Passed over ${error.message.startsWith(path) ? '' : `${path}: `}${error.message}`);
        return [];
      }
    });
  const hidden = notes.length - MOST_NOTES;
  if (hidden > 1) notes.splice(MOST_NOTES, hidden, `Passed over ${hidden} more files.`);
  const allowed = runs.filter(({ options }) => Object.entries(fixed).every(([name, value]) => options[name] === value));
  if (allowed.length < runs.length) {
    notes.push(
      `Passed over ${counted(runs.length - allowed.length, 'run')} in ${folder} with other options than --set gives.`,
    );
  }
  for (const note of notes) warn(note);
  return allowed;
}

/** Adds a check's new runs to the folder. A failing run goes in too, so that the next check tries it first of all. */
export function writeCorpus(
  folder: string,
  game: Game,
  { corpus, report }: CheckPart,
  known: readonly TestCase[],
): void {
  const failing = report.failure?.replay;
  const restoreLogs = withoutLogs();
  try {
    const replays = withoutPrefixes(corpus, known).map((run) => record(game, run).replay);
    const files = replays.map((replay) => fileOf(replay, folder));
    if (failing) files.push(fileOf(failing, folder, FAILED));
    for (const file of files) writeFiles([file]);
    warn(
      `Started from ${counted(known.length, 'run')} in ${folder}, and added ${replays.length}${failing ? ' and the failure' : ''}.`,
    );
  } catch (error) {
    // The report is worth more than the corpus.
    warn(`tickproof: the corpus was not all written: ${messageOf(error)}`);
  } finally {
    restoreLogs();
  }
}
