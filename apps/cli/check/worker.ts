// The thread of `tickproof check`.
import type { Game, Replay } from 'tickproof';
import type { Progress } from 'tickproof/testing';
import { versionWarning } from '../../../core/files/internal.js';
import { type CheckPart, checkPart, formatLcov } from '../../../core/testing/internal.js';
import { checkWritable, inFiles, readReplayFile, writeFiles } from '../files.js';
import { readSettings } from '../flags.js';
import { loadSource, readSource } from '../load-game.js';
import { warn, wholeNumberText } from '../output.js';
import { serveJob, showProgress } from '../threads/game-thread.js';
import type { Onlooker } from './check-in-parts.js';
import { readCorpus, writeCorpus } from './corpus-folder.js';
import { showReport } from './show-report.js';
import type { CheckJob } from './supervise.js';
import type { CheckTask } from './task.js';

const PROGRESS_MS = 100;

interface Checker {
  readonly game: Game;
  check(plan: CheckTask, onlooker: Onlooker, replay: Replay | undefined): Promise<CheckPart | undefined>;
}

// A promise that a system made has already failed the check.
process.on('unhandledRejection', () => {});

await serveJob(async (job: CheckJob) => {
  const { name, flags, interrupt } = job;
  const { seed, runs, seconds, ticks, set, bot, replay: replayPath, corpus: folder, lcov, out } = flags;
  const { game, check } = await (flags.queue === undefined && (flags.jobs ?? 1) === 1 ? onThisThread : inParts)(job);
  const { options, paths } = readSettings(game, set);
  const replay = replayPath === undefined ? undefined : openReplay(replayPath, game);
  const corpus = folder === undefined ? [] : readCorpus(folder, game, options);
  for (const path of [out, lcov]) if (path !== undefined) checkWritable(path);
  const plan: CheckTask = {
    ...{ seed: seed ?? 1, runs, seconds, ticks, corpus },
    options: set && options,
    bots: bot === false ? [] : bot,
    required: flags.require,
    isStrict: flags.strict,
    timeoutSeconds: flags.timeout,
  };
  const onlooker = { onProgress: reporter(), isInterrupted: () => interrupt[0] !== 0 };
  const part = await check(plan, onlooker, replay).catch((error) => {
    throw inFiles({ ...paths, replay: replayPath }, error);
  });
  if (part === undefined) {
    warn('Interrupted.');
    return interrupt[0];
  }
  const { report } = part;
  const [status] = interrupt;
  if (status === 0 || report.failure) showReport(report, game, name, flags);
  if (folder !== undefined) writeCorpus(folder, game, part, corpus);
  if (lcov !== undefined) writeFiles([[lcov, formatLcov(part.coverage)]]);
  if (status === 0) return report.failure ? 1 : 0;
  const played = `${wholeNumberText(report.runs)} runs and ${wholeNumberText(report.ticks)} ticks`;
  warn(
    report.failure
      ? 'Interrupted, so the run may not be the shortest.'
      : `Interrupted. Nothing had failed in ${played}.`,
  );
  return status;
});

async function onThisThread({ name, calls, death }: CheckJob): Promise<Checker> {
  const { game, variants, traps } = await (await import('./load-instrumented.js')).loadInstrumented(name);
  return {
    game,
    check: async ({ seed, runs, ticks, options, bots, ...host }, { onProgress, isInterrupted }, replay) =>
      checkPart(
        game,
        { seed, runs, ticks, options, bots, replay, onProgress },
        { ...host, traps, variants, calls, death, isInterrupted },
      ),
  };
}

/** This thread then plays only what the report and the corpus need, for which the plain game will do. */
async function inParts({ name, flags, calls }: CheckJob): Promise<Checker> {
  const { checkInParts } = await import('./check-in-parts.js');
  const source = await readSource(name);
  return {
    game: await loadSource(source),
    check: (plan, { onProgress, isInterrupted }) =>
      checkInParts(source, plan, flags, {
        isInterrupted,
        onProgress: (progress) => {
          // From now on, a signal waits for the report.
          calls[0] = 1;
          onProgress(progress);
        },
      }),
  };
}

function reporter(): (progress: Progress) => void {
  const now = performance.now.bind(performance);
  let dueMs = 0;
  return ({ phase, runs, ticks }) => {
    if (now() < dueMs) return;
    dueMs = now() + PROGRESS_MS;
    showProgress(
      `${phase}: ${wholeNumberText(runs)} runs, ${wholeNumberText(ticks)} ticks, ${Math.floor(process.uptime())} s`,
    );
  };
}

function openReplay(path: string, game: Game): Replay {
  const replay = readReplayFile(path);
  const warning = replay.game === game.name && versionWarning(replay, game);
  if (warning) warn(`${path}: ${warning}`);
  return replay;
}
