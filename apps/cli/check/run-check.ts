import type { Game, Replay } from 'tickproof';
import type { Progress } from 'tickproof/testing';
import { versionWarning } from '../../../core/files/internal.js';
import { checkWithTraps, Traps } from '../../../core/testing/internal.js';
import { checkWritable, namingFiles, readReplayFile } from '../files.js';
import { readSettings } from '../flags.js';
import { loadGame } from '../load-game.js';
import { warn, wholeNumberText } from '../output.js';
import { createProgressLine } from '../progress-line.js';
import type { CheckFlags } from './check-flags.js';
import { showReport } from './show-report.js';

export async function runCheck(name: string, flags: CheckFlags): Promise<void> {
  const { seed, runs, seconds, ticks, set, bot, replay: replayPath, out } = flags;
  const traps = new Traps();
  const game = await loadUnder(traps, name);
  const { options, paths } = readSettings(game, set);
  const replay = replayPath === undefined ? undefined : openReplay(replayPath, game);
  if (out !== undefined) checkWritable(out);
  const progress = createProgressLine();
  const report = namingFiles({ ...paths, replay: replayPath }, () => {
    try {
      const settings = {
        seed,
        runs,
        ticks,
        options: set && options,
        bots: bot === false ? [] : bot,
        replay,
        until: seconds === undefined ? undefined : timer(seconds),
        onProgress: (at: Progress) => progress.show(() => describeProgress(at)),
      };
      return checkWithTraps(game, settings, traps);
    } finally {
      progress.clear();
    }
  });
  if (report.failure) process.exitCode = 1;
  showReport(report, game, name, flags);
}

function describeProgress({ phase, runs, ticks }: Progress): string {
  return `${phase}: ${wholeNumberText(runs)} runs, ${wholeNumberText(ticks)} ticks, ${Math.floor(process.uptime())} s`;
}

/** Its time runs from the first question, so that even the shortest search plays something. */
function timer(seconds: number): () => boolean {
  let endMs: number | undefined;
  return () => {
    const nowMs = performance.now();
    endMs ??= nowMs + 1000 * seconds;
    return nowMs > endMs;
  };
}

function openReplay(path: string, game: Game): Replay {
  const replay = readReplayFile(path);
  const warning = replay.game === game.name && versionWarning(replay, game);
  if (warning) warn(`${path}: ${warning}`);
  return replay;
}

/** A module that keeps a function, as in `const { sin } = Math`, then keeps its trap. */
async function loadUnder(traps: Traps, name: string): Promise<Game> {
  const removeTraps = traps.set();
  try {
    return await loadGame(name);
  } finally {
    removeTraps();
  }
}
