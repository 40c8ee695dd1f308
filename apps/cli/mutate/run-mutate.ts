import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, parseReplay } from 'tickproof';
import { configure } from '../../../core/internal.js';
import { checkWritable, namingFiles, writeFiles } from '../files.js';
import { readSettings } from '../flags.js';
import { keepReplay } from '../keep-replay.js';
import { loadSource, readSource } from '../load-game.js';
import { print, reportError, shellWord, warn, wholeNumberText } from '../output.js';
import { openRunner, type RunnerFlags } from '../tasks/open-runner.js';
import { onInterrupt } from '../threads/watchdog.js';
import { htmlReport } from './html-report.js';
import { judgeAll, type Refusal } from './judge-all.js';
import { readMutation } from './mutation.js';
import { tallyOf } from './results.js';
import { selectMutants } from './select.js';
import { percent, showResults } from './show-results.js';

export interface MutateFlags extends RunnerFlags {
  readonly seed?: string;
  readonly set?: readonly string[];
  readonly only?: readonly string[];
  readonly effort: number;
  readonly minScore?: number;
  readonly timeout: number;
  readonly out?: string;
  readonly json?: boolean;
}

const FOLDER = '.tickproof';
/** Each thread plays the baseline first, which takes as long as judging about so many mutants. */
const MUTANTS_PER_THREAD = 20;

/** Runs `tickproof mutate`, and returns its exit status. */
export async function runMutate(name: string, flags: MutateFlags): Promise<number> {
  const { seed, set, effort, minScore, timeout, json } = flags;
  const source = await readSource(name);
  const game = await loadSource(source);
  const { options, paths } = readSettings(game, set);
  namingFiles(paths, () => configure(game, options));
  if (flags.out !== undefined) checkWritable(flags.out);
  const { mutants: all, digest } = await readMutation(name);
  if (all.length === 0) throw new InputError('its own files hold no rules that can be mutated', { source: name });
  const mutants = selectMutants(all, flags.only);

  const plan = { digest, seed, options: set && options, effort, timeoutSeconds: timeout, isRetry: false };
  const stop = new AbortController();
  const mostThreads = Math.ceil((effort * mutants.length) / MUTANTS_PER_THREAD);
  const runner = await openRunner(source, flags, mostThreads, ['mutate', plan, flags.only]);
  onInterrupt((status) => stop.abort(status));
  const errorOf = (refusal: Refusal): Error => refusalOf(name, flags, refusal);
  const results = await judgeAll(runner, plan, mutants, stop, errorOf).finally(() => runner.close());
  const { reason } = stop.signal;
  if (results.length > 0) {
    showResults(game.name, results, json);
    const out = flags.out ?? join(FOLDER, `${game.name.replace(/[^\w-]+/g, '-').slice(0, 40)}-mutants.html`);
    if (flags.out === undefined) mkdirSync(FOLDER, { recursive: true });
    writeFiles([[out, htmlReport(game.name, results)]]);
    if (!json) print(`Report: ${out}`);
  }
  if (results.length < mutants.length) {
    if (typeof reason !== 'number') return reportError(reason);
    warn(`Interrupted after ${wholeNumberText(results.length)} of ${wholeNumberText(mutants.length)} mutants.`);
    return reason;
  }
  const { score } = tallyOf(results);
  if (minScore === undefined || (score ?? 0) >= minScore) return 0;
  warn(`The score is ${percent(score)}, and --min-score asks for ${percent(minScore)}.`);
  return 1;
}

function refusalOf(name: string, { seed, set = [] }: MutateFlags, { reason, replay }: Refusal): InputError {
  const file = replay && keepReplay(parseReplay(replay), undefined);
  const search = [...(seed === undefined ? [] : ['--seed', seed]), ...set.flatMap((pair) => ['--set', pair])];
  const command = ['tickproof', 'check', name, ...(file ? ['--replay', file] : search)].map(shellWord).join(' ');
  return new InputError(`it fails its check before any mutant is made: ${reason}. Fix that first: ${command}`, {
    source: name,
  });
}
