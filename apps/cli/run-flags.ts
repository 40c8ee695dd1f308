import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import {
  createSimulation,
  formatReplay,
  formatSave,
  type Game,
  type Hold,
  InputError,
  parseScript,
  type Replay,
  type Simulation,
} from 'tickproof';
import { openSave, parseFile, versionWarning } from '../../core/files/internal.js';
import { LIMITS } from '../../core/internal.js';
import { Runner } from '../../core/play/internal.js';
import { checkWritable, isSameFile, namingFiles, readText, writeFiles } from './files.js';
import { botFlag, jsonFlag, readSettings, setFlag, wholeNumber } from './flags.js';
import { warn } from './output.js';
import { printResult } from './result.js';

/** The flags that `run` and `play` share. */
export interface RunFlags {
  readonly seed?: string;
  readonly ticks?: number;
  readonly inputs?: string;
  readonly bot?: readonly string[];
  readonly set?: readonly string[];
  readonly from?: string;
  readonly save?: string;
  readonly record?: string;
  readonly json?: boolean;
}

export function addRunFlags(command: Command, defaultTicks: string): Command {
  return command
    .option('--seed <seed>', 'a number or a text (default: 1)')
    .option('--ticks <count>', `how many further ticks (default: ${defaultTicks})`, wholeNumber(0, LIMITS.ticks))
    .option('--inputs <file>', 'an input script, with lines such as "30 left fire 2:fire"')
    .addOption(botFlag())
    .addOption(setFlag())
    .addOption(
      new Option('--from <save>', 'go on from a save, which holds the seed and options').conflicts(['seed', 'set']),
    )
    .option('--save <file>', 'write the final state as a save')
    .option('--record <file>', 'write the run as a replay')
    .addOption(jsonFlag());
}

/** The simulation and the script that the flags ask for. All bad input is found here, before a tick is played. */
export function prepareRun(game: Game, flags: RunFlags): { simulation: Simulation; inputs: Hold[] | undefined } {
  const { from, inputs, save, record } = flags;
  const isSame = (one?: string, other?: string): boolean =>
    one !== undefined && other !== undefined && resolve(one) === resolve(other);
  const simulation = from === undefined ? start(game, flags) : resume(game, from, isSame(from, save));
  const holds =
    inputs === undefined ? undefined : namingFiles({ script: inputs }, () => parseScript(readText(inputs), simulation));
  for (const path of [save, record]) if (path !== undefined) checkWritable(path);
  if (save !== undefined && record !== undefined && isSameFile(save, record))
    throw new InputError('--save and --record cannot write one file; give each its own name');
  return { simulation, inputs: holds };
}

function start(game: Game, { seed, set }: RunFlags): Simulation {
  const { options, paths } = readSettings(game, set);
  return namingFiles(paths, () => createSimulation(game, { seed, options }));
}

function resume(game: Game, path: string, isReplaceable: boolean): Simulation {
  return namingFiles({ save: path }, () => {
    const save = parseFile(readText(path, { isReplaceable }), path, 'save').content;
    const simulation = openSave(game, save);
    const warning = versionWarning(save, game);
    if (warning) warn(`${path}: ${warning}`);
    return simulation;
  });
}

/** Writes what `--save` and `--record` ask for. */
export function writeRun(
  simulation: Simulation,
  recording: { replay(): Replay } | undefined,
  { save, record }: RunFlags,
): void {
  writeFiles([
    ...(save === undefined ? [] : [[save, formatSave(simulation)] as const]),
    ...(record === undefined || !recording ? [] : [[record, formatReplay(recording.replay())] as const]),
  ]);
}

/** A headless run, ready to be played. */
export function startRun(game: Game, flags: RunFlags): { simulation: Simulation; runner: Runner } {
  const { simulation, inputs } = prepareRun(game, flags);
  return { simulation, runner: new Runner(simulation, { bots: flags.bot, inputs, ticks: flags.ticks }) };
}

/** Writes and prints what came of a headless run. */
export function finishRun(
  simulation: Simulation,
  runner: Runner,
  recording: { replay(): Replay } | undefined,
  flags: RunFlags,
): void {
  writeRun(simulation, recording, flags);
  if (simulation.outcome === undefined && flags.ticks === undefined && flags.inputs === undefined) {
    warn(`Stopped after ${runner.ticks} ticks with no outcome; --ticks sets another length.`);
  }
  printResult(simulation, flags.json);
}
