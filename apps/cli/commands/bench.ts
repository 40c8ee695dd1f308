import type { Command } from 'commander';
import { createSimulation, InputError, run } from 'tickproof';
import { LIMITS } from '../../../core/internal.js';
import { bestBotOf } from '../../../core/play/internal.js';
import { namingFiles } from '../files.js';
import { botFlag, gameCommand, jsonFlag, positiveNumber, readSettings, setFlag, wholeNumber } from '../flags.js';
import { loadGame } from '../load-game.js';
import { measureSystems, measureTick } from '../measure-game.js';
import { print, printJson, table, wholeNumberText } from '../output.js';

interface BenchFlags {
  readonly seed?: string;
  readonly bot?: readonly string[];
  readonly set?: readonly string[];
  readonly ticks: number;
  readonly seconds: number;
  readonly json?: boolean;
}

export function addBench(program: Command): void {
  gameCommand(program, 'bench', 'measure ticks per second, and the time that each system takes')
    .option('--seed <seed>', 'a number or a text (default: 1)')
    .addOption(botFlag())
    .addOption(setFlag())
    .option('--ticks <count>', 'the most ticks to record', wholeNumber(1, LIMITS.ticks), 10_000)
    .option('--seconds <seconds>', 'about how long to measure', positiveNumber, 2)
    .addOption(jsonFlag())
    .addHelpText(
      'after',
      "\nBots play once, by default the game's first one; what is timed is their recording, played again.",
    )
    .action(benchGame);
}

async function benchGame(name: string, flags: BenchFlags): Promise<void> {
  const game = await loadGame(name);
  const { options, paths } = readSettings(game, flags.set);
  const simulation = namingFiles(paths, () => createSimulation(game, { seed: flags.seed, options }));
  const bots = flags.bot ?? Array.from({ length: simulation.players }, () => bestBotOf(game));
  const replay = run(simulation, { bots, ticks: flags.ticks });
  const { tick: ticks, seed } = simulation;
  if (ticks === 0)
    throw new InputError('the game has its outcome before the first tick, so there is nothing to measure');

  const nanosecondsPerTick = measureTick(game, replay, 500 * flags.seconds);
  const measured = measureSystems(game, replay, 500 * flags.seconds);
  const sum = measured.reduce((total, system) => total + system.nanosecondsPerTick, 0);
  const systems = measured.map((system) => ({ ...system, share: sum > 0 ? system.nanosecondsPerTick / sum : 0 }));
  const ticksPerSecond = 1e9 / nanosecondsPerTick;
  if (flags.json) {
    printJson({ game: game.name, seed, bots, ticks, ticksPerSecond, nanosecondsPerTick, systems });
    return;
  }
  const rows = systems.map((system) => [
    system.name,
    wholeNumberText(system.nanosecondsPerTick),
    `${(100 * system.share).toFixed(1)}%`,
  ]);
  print(
    `${game.name}: ${wholeNumberText(ticksPerSecond)} ticks/s, ${wholeNumberText(nanosecondsPerTick)} ns a tick`,
    `on a recording of ${wholeNumberText(ticks)} ticks, seed ${seed}, played by ${bots.join(' and ') || 'nobody'}`,
    '',
    ...table([['system', 'ns/tick', 'share'], ...rows], [1, 2]),
  );
}
