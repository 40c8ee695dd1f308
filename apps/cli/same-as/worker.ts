// The thread of `tickproof check NEW --same-as OLD`.
import type { CheckSettings } from 'tickproof/testing';
import { compareVersions, counted, type Host, reportLines } from '../../../core/testing/internal.js';
import { loadInstrumented } from '../check/load-instrumented.js';
import { showReport } from '../check/show-report.js';
import type { CheckJob } from '../check/supervise.js';
import { checkWritable, namingFiles, readReplayFile } from '../files.js';
import { readSettings } from '../flags.js';
import { print, warn } from '../output.js';
import { serveJob, showProgress } from '../threads/game-thread.js';

const PROGRESS_MS = 100;

// A promise that a system made has already failed the check.
process.on('unhandledRejection', () => {});

await serveJob(async ({ name, flags, interrupt, calls, death }: CheckJob) => {
  const { sameAs = name, seed, runs, seconds, ticks, set, bot, replay: replayPath, out } = flags;
  const { game: old } = await loadInstrumented(sameAs);
  const { game, traps } = await loadInstrumented(name);
  const { options, paths } = readSettings(game, set);
  const replay = replayPath === undefined ? undefined : readReplayFile(replayPath);
  if (out !== undefined) checkWritable(out);
  const now = performance.now.bind(performance);
  let dueMs = 0;
  const onProgress: CheckSettings['onProgress'] = (progress) => {
    if (now() < dueMs) return;
    dueMs = now() + PROGRESS_MS;
    showProgress(`${progress.phase}: ${played(progress)}, ${Math.floor(process.uptime())} s`);
  };
  const settings = { seed, runs, ticks, options: set && options, bots: bot === false ? [] : bot, replay, onProgress };
  const host: Host = {
    traps,
    seconds,
    calls,
    death,
    isStrict: flags.strict,
    timeoutSeconds: flags.timeout,
    isInterrupted: () => interrupt[0] !== 0,
  };
  const report = namingFiles({ ...paths, replay: replayPath }, () => compareVersions(game, old, settings, host));
  const [status] = interrupt;
  if (report.failure || (flags.json && status === 0)) showReport(report, game, name, flags);
  else if (status === 0) {
    const [, ...coverage] = reportLines(report);
    print(`${game.name} passed: same as before, in every run that was played`, ...coverage);
  }
  if (status === 0) return report.failure ? 1 : 0;
  warn(
    `Interrupted${report.failure ? ', so the run may not be the shortest' : `. Nothing had differed in ${played(report)}`}.`,
  );
  return status;
});

function played({ runs, ticks }: { readonly runs: number; readonly ticks: number }): string {
  return `${counted(runs, 'run')} and ${counted(ticks, 'tick')}`;
}
