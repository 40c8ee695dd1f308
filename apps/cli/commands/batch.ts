import { type Command, Option } from 'commander';
import { DEFAULT_RUN_TICKS, LIMITS } from '../../../core/internal.js';
import { createBlankSimulation, Runner } from '../../../core/play/internal.js';
import { Checkpoint } from '../batch/checkpoint.js';
import { type BatchPlan, playSeeds } from '../batch/play-seeds.js';
import { type Row, rowFormatOf } from '../batch/rows.js';
import { parseSeeds, parseShard, type SeedRange, type Shard, shardOf } from '../batch/seeds.js';
import { Summary } from '../batch/summary.js';
import { checkWritable, createDraft, type Draft, namingFiles } from '../files.js';
import { botFlag, gameCommand, jsonFlag, readSettings, setFlag, wholeNumber } from '../flags.js';
import { loadSource, readSource } from '../load-game.js';
import { print, printJson, reportError, shellWord, warn, wholeNumberText } from '../output.js';
import { createProgressLine } from '../progress-line.js';
import { identityOf } from '../queue/fingerprint.js';
import { addRunnerFlags, openRunner, type RunnerFlags } from '../tasks/open-runner.js';
import { onInterrupt, timeoutFlag } from '../threads/watchdog.js';

interface BatchFlags extends RunnerFlags {
  readonly seeds: SeedRange;
  readonly bot?: readonly string[];
  readonly set?: readonly string[];
  readonly ticks?: number;
  readonly timeout: number;
  readonly shard?: Shard;
  readonly out?: string;
  readonly json?: boolean;
}

const BAR_WIDTH = 30;

const EXAMPLES = `
Examples:
  tickproof batch underwater --seeds 1..1000 --bot hunter --out rows.csv
  tickproof batch ./my-game.ts --seeds 1..100000 --bot random --shard 2/8 --out part-2.jsonl
  tickproof batch ./my-game.ts --seeds 1..10000000 --queue redis://10.0.0.5 --out rows.csv`;

export function addBatch(program: Command): void {
  const command = gameCommand(program, 'batch', 'run many seeds on every core and sum them up')
    .addOption(
      new Option('--seeds <first..last>', 'the seeds to run')
        .argParser(parseSeeds)
        .default(parseSeeds('1..100'), '1..100'),
    )
    .addOption(botFlag())
    .addOption(setFlag())
    .option(
      '--ticks <count>',
      `the most ticks for one seed (default: ${DEFAULT_RUN_TICKS})`,
      wholeNumber(0, LIMITS.ticks),
    )
    .addOption(timeoutFlag());
  addRunnerFlags(command)
    .option('--shard <i/n>', 'run only part i of n, counting from 1', parseShard)
    .option('--out <file>', 'write a row for each seed, to a .csv or .jsonl file')
    .addOption(jsonFlag())
    .addHelpText('after', EXAMPLES)
    .action(runBatch);
}

function commandFor(name: string, seed: Row['seed'], { bot = [], set = [], ticks }: BatchFlags): string {
  const flags = [...bot.flatMap((one) => ['--bot', one]), ...set.flatMap((one) => ['--set', one])];
  if (ticks !== undefined) flags.push('--ticks', String(ticks));
  return ['tickproof', 'run', name, '--seed', String(seed), ...flags].map(shellWord).join(' ');
}

async function runBatch(name: string, flags: BatchFlags): Promise<void> {
  const source = await readSource(name);
  const game = await loadSource(source);
  const { options, paths } = readSettings(game, flags.set);
  const plan: BatchPlan = {
    options,
    bots: flags.bot,
    ticks: flags.ticks,
    game: game.name,
    timeoutSeconds: flags.timeout,
  };
  // Bad options and bots are refused here, once, and not by every seed.
  namingFiles(paths, () => new Runner(createBlankSimulation(game, options), plan));
  const seeds = flags.shard ? shardOf(flags.seeds, flags.shard) : flags.seeds;
  const format = flags.out === undefined ? undefined : rowFormatOf(flags.out, game);
  if (flags.out !== undefined) checkWritable(flags.out);
  const runner = await openRunner(source, flags, seeds.count);

  const interruption = new AbortController();
  onInterrupt((status) => interruption.abort(status));
  const summary = new Summary();
  const progress = createProgressLine();
  let out: { path: string; draft: Draft } | undefined;
  let checkpoint: Checkpoint | undefined;
  const write = (text = ''): void => {
    out?.draft.write(text);
    checkpoint?.note(text);
  };
  try {
    out = flags.out === undefined ? undefined : { path: flags.out, draft: createDraft(flags.out) };
    const batch = flags.queue && [identityOf(source), plan, seeds, commandFor(name, 0, flags)];
    checkpoint = batch ? new Checkpoint(batch, summary, out) : undefined;
    if (await checkpoint?.resume())
      warn(`Going on after the ${wholeNumberText(summary.runs)} seeds that were finished.`);
    else write(format?.header);
    const rest = { first: seeds.first + summary.runs, count: seeds.count - summary.runs };
    for await (const played of playSeeds(runner, plan, rest, interruption.signal)) {
      const rows = played.map((row) => (row.state ? row : { ...row, command: commandFor(name, row.seed, flags) }));
      write(format?.lines(rows));
      for (const row of rows) summary.add(row);
      checkpoint?.saveSoon();
      const bar = '#'.repeat((BAR_WIDTH * summary.runs) / seeds.count).padEnd(BAR_WIDTH, '.');
      progress.show(() => `[${bar}] ${wholeNumberText(summary.runs)} of ${wholeNumberText(seeds.count)} seeds`);
    }
  } catch (error) {
    progress.clear();
    if (summary.runs === 0) throw error;
    interruption.abort(reportError(error));
  } finally {
    progress.clear();
    await runner.close();
    // Finished rows are kept whatever stopped the batch; without any, an older file of that name is.
    if (summary.runs > 0 || seeds.count === 0) out?.draft.finish();
    else out?.draft.discard();
    checkpoint?.close(summary.runs === seeds.count);
  }

  const { firstError } = summary;
  const next = seeds.first + summary.runs;
  const span = summary.runs > 0 ? `, ${seeds.first}..${next - 1}` : '';
  if (flags.json) printJson({ game: game.name, firstSeed: seeds.first, ...summary.toJSON() });
  else
    print(
      `${game.name}: ${wholeNumberText(summary.runs)} ${summary.runs === 1 ? 'seed' : 'seeds'}${span}`,
      ...summary.lines(),
    );
  if (firstError) {
    warn(`${wholeNumberText(summary.errors)} of the seeds threw. The first: ${firstError.error}`);
    warn(`To see it again: ${firstError.command}`);
    process.exitCode = 1;
  }
  if (summary.runs < seeds.count) {
    warn(
      `${interruption.signal.reason > 128 ? 'Interrupted' : 'The finished rows are kept'}. The rest is --seeds ${next}..${seeds.first + seeds.count - 1}${flags.shard ? ', without --shard' : ''}`,
    );
    if (checkpoint) warn('Or run the same command again, and it goes on from here.');
    process.exitCode = interruption.signal.reason;
  }
}
