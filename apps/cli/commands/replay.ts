import type { Command } from 'commander';
import { type Game, InputError, type Replay, verifyReplay } from 'tickproof';
import { isStall, systemName } from '../../../core/internal.js';
import { ticksOf } from '../../../core/play/internal.js';
import { checkWritable, namingFiles, readReplayFile } from '../files.js';
import { gameFlag, jsonFlag, wholeNumber } from '../flags.js';
import { parseSpan, type Span } from '../gif/span.js';
import { loadGameOf, refuseExit } from '../load-game.js';
import { describeError, print, printJson, warn } from '../output.js';
import { printResult } from '../result.js';

interface ReplayFlags {
  readonly game?: string;
  readonly json?: boolean;
  readonly out?: string;
  readonly ticks?: Span;
  readonly trace?: number;
  readonly watch?: boolean;
}

export function addReplay(program: Command): void {
  program
    .command('replay')
    .description('play a replay again and verify its hashes')
    .argument('<file>', 'a replay')
    .option('--watch', 'show it in the terminal first, with pause, step and seek')
    .option(
      '--trace <tick>',
      'print what each system changed in that tick, in place of the result',
      wholeNumber(0, Number.MAX_SAFE_INTEGER),
    )
    .option('--out <file>', 'write it as an animated GIF')
    .option('--ticks <span>', 'the ticks that the GIF shows, such as 100..400 (default: all)', parseSpan)
    .addOption(gameFlag())
    .addOption(jsonFlag())
    .action(replayFile);
}

async function replayFile(path: string, flags: ReplayFlags): Promise<void> {
  const replay = readReplayFile(path);
  const game = withoutStall(await loadGameOf(replay, path, flags.game), replay);
  checkGifFlags(flags);
  if (!flags.watch) refuseExit();
  const verification = namingFiles({ replay: path }, () => verifyReplay(game, replay));
  if (flags.watch) await (await import('../terminal/watch.js')).watchReplay(game, replay, verification);
  const { simulation, divergence, error, warning } = verification;
  if (warning) warn(`${path}: ${warning}`);
  if (flags.out !== undefined) {
    const { writeGif } = await import('../gif/write-gif.js').catch(nameMissingCanvas);
    await writeGif(game, replay, simulation.tick - (error ? 1 : 0), flags.ticks ?? {}, flags.out);
  }
  if (flags.trace === undefined) printResult(simulation, flags.json);
  else await printTrace(game, replay, flags.trace, simulation.tick, flags);
  if (divergence) warn(`${path}: ${divergence.message}`);
  if (error) warn(`${divergence ? 'The error' : 'As recorded, it ends in an error'}: ${describeError(error)}`);
  if (divergence || error) process.exitCode = 1;
  else if (!flags.json) warn(`Verified: all ${replay.hashes.length} hashes match.`);
}

function nameMissingCanvas(cause: NodeJS.ErrnoException): never {
  if (cause.code !== 'ERR_MODULE_NOT_FOUND') throw cause;
  throw new InputError(
    'a GIF is painted with @napi-rs/canvas; install it with: npm install @napi-rs/canvas',
    {},
    { cause },
  );
}

function checkGifFlags({ out, ticks }: ReplayFlags): void {
  if (out === undefined && ticks) throw new InputError('--ticks chooses what a GIF shows, so it needs --out run.gif');
  if (out === undefined) return;
  if (!/\.gif$/i.test(out)) throw new InputError('--out writes a GIF, so its name must end in .gif', { source: out });
  checkWritable(out);
}

/** A last tick that did not end when it was recorded throws at once, so that the ticks before it can be seen. */
function withoutStall(game: Game, { error, start, inputs }: Replay): Game {
  if (!isStall(error)) return game;
  const lastTick = (start?.tick ?? 0) + ticksOf(inputs);
  const system = /, system (.*?): it did not end/.exec(error ?? '')?.[1];
  const guarded = (rule: Game['setup'], isGuilty: boolean): Game['setup'] => {
    const stand: Game['setup'] = (world) => {
      if (isGuilty && world.tick === lastTick)
        throw new Error('it did not end, so it is not played; check --replay tries it');
      rule(world);
    };
    return Object.defineProperty(stand, 'name', { value: rule.name });
  };
  const guilty = Math.max(
    0,
    game.systems.findIndex((_, index) => systemName(game.systems, index) === system),
  );
  return {
    ...game,
    setup: guarded(game.setup, true),
    systems: game.systems.map((rule, index) => guarded(rule, index === guilty)),
  };
}

async function printTrace(
  game: Game,
  replay: Replay,
  tick: number,
  lastTick: number,
  { json }: ReplayFlags,
): Promise<void> {
  const firstTick = replay.start ? replay.start.tick + 1 : 0;
  if (tick < firstTick || tick > lastTick)
    throw new InputError(`--trace takes a tick of the replay, from ${firstTick} to ${lastTick}`);
  const { traceTick } = await import('../../../core/testing/internal.js');
  const trace = traceTick(game, replay, tick);
  const lines = trace.flatMap(({ system, changes }) => [`  ${system}`, ...changes.map((change) => `    ${change}`)]);
  if (json) printJson({ tick, trace });
  else
    for (const line of [lines.length > 0 ? `In tick ${tick}:` : `Nothing changed in tick ${tick}.`, ...lines])
      print(line);
}
