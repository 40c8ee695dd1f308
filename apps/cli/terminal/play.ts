import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createBotController, createTimeline, formatReplay, type Replay } from 'tickproof';
import { messageOf } from '../../../core/internal.js';
import { requireViewable } from '../../require-viewable.js';
import { writeFiles } from '../files.js';
import { loadGame } from '../load-game.js';
import { warn } from '../output.js';
import { printResult } from '../result.js';
import { prepareRun, type RunFlags, writeRun } from '../run-flags.js';
import { requireTerminal, runFullScreen } from './full-screen.js';
import { createPlayScreen } from './play-screen.js';
import { keysForPeople } from './seats.js';

export async function playGame(name: string, flags: RunFlags): Promise<void> {
  const { simulation, inputs = [] } = prepareRun(await loadGame(name), flags);
  if (flags.from !== undefined) requireViewable(simulation, flags.from);
  const bots = createBotController(simulation, flags.bot ?? []);
  requireTerminal('play', 'use "tickproof run" for a headless run, or "tickproof serve" to play in a browser');
  const timeline = createTimeline(simulation);
  const bindings = keysForPeople(simulation, flags.bot?.length ?? 0);
  const match = { bindings, bots, inputs, ticks: flags.ticks };
  try {
    const session = await runFullScreen({ simulation, timeline }, bindings, (terminal) =>
      createPlayScreen(terminal, match),
    );
    // After a restart that was never played, the attempt before it is the run.
    session.undoRestart();
    writeRun(simulation, timeline, flags);
  } catch (error) {
    rescue(timeline.replay(), flags.record);
    throw error;
  }
  printResult(simulation, flags.json);
}

/** Saves the recording in the first place that takes it, and under a new name unless the user gave one. */
function rescue(replay: Replay, wanted: string | undefined): void {
  const unusedIn = (folder: string): string => {
    const pathOf = (count: number): string => join(folder, `tickproof-error${count > 1 ? `-${count}` : ''}.json`);
    let count = 1;
    while (existsSync(pathOf(count))) count++;
    return pathOf(count);
  };
  for (const path of [...(wanted === undefined ? [] : [wanted]), unusedIn('.'), unusedIn(tmpdir())]) {
    try {
      writeFiles([[path, formatReplay(replay)]]);
      warn(`The run up to the error is recorded in ${path}`);
      return;
    } catch (error) {
      warn(messageOf(error));
    }
  }
}
