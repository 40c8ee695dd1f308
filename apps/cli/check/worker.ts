// The thread of `tickproof check`.
import type { Game, Replay } from 'tickproof';
import type { Progress } from 'tickproof/testing';
import { versionWarning } from '../../../core/files/internal.js';
import { checkPart, formatLcov, type Host } from '../../../core/testing/internal.js';
import { checkWritable, namingFiles, readReplayFile, writeFiles } from '../files.js';
import { readSettings } from '../flags.js';
import { warn, wholeNumberText } from '../output.js';
import { serveJob, showProgress } from '../threads/game-thread.js';
import { readCorpus, writeCorpus } from './corpus-folder.js';
import { loadInstrumented } from './load-instrumented.js';
import { showReport } from './show-report.js';
import type { CheckJob } from './supervise.js';

const PROGRESS_MS = 100;

// A promise that a system made has already failed the check.
process.on('unhandledRejection', () => {});

await serveJob(async ({ name, flags, interrupt, calls, death }: CheckJob) => {
  const { seed, runs, seconds, ticks, set, bot, replay: replayPath, corpus: folder, lcov, out } = flags;
  const { game, variants, traps } = await loadInstrumented(name);
  const { options, paths } = readSettings(game, set);
  const replay = replayPath === undefined ? undefined : openReplay(replayPath, game);
  const corpus = folder === undefined ? [] : readCorpus(folder, game, options);
  for (const path of [out, lcov]) if (path !== undefined) checkWritable(path);
  const settings = {
    seed,
    runs,
    ticks,
    options: set && options,
    bots: bot === false ? [] : bot,
    replay,
    onProgress: reporter(),
  };
  const host: Host = {
    traps,
    variants,
    corpus,
    seconds,
    calls,
    death,
    isStrict: flags.strict,
    required: flags.require,
    timeoutSeconds: flags.timeout,
    isInterrupted: () => interrupt[0] !== 0,
  };
  const part = namingFiles({ ...paths, replay: replayPath }, () => checkPart(game, settings, host));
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
