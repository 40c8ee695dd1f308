import { sep } from 'node:path';
import { quote } from '../../../core/internal.js';
import type { Verdict } from '../../../core/testing/internal.js';
import type { Mutant } from './mutation.js';

export interface Result {
  readonly mutant: Mutant;
  readonly verdict: Verdict;
}

export interface Tally extends Readonly<Record<Verdict['status'], number>> {
  /** Undefined if no mutant changed a run. */
  readonly score: number | undefined;
}

export function tallyOf(results: readonly Result[]): Tally {
  const count = (status: Verdict['status']): number =>
    results.filter(({ verdict }) => verdict.status === status).length;
  const [caught, missed, quiet] = [count('caught'), count('missed'), count('quiet')];
  return { caught, missed, quiet, score: caught + missed > 0 ? caught / (caught + missed) : undefined };
}

/** As a check's report gives a file: from the working folder if it lies within. */
export function pathOf({ file: { path } }: Mutant): string {
  const folder = `${process.cwd()}${sep}`;
  return path.startsWith(folder) ? path.slice(folder.length) : path;
}

/** Such as `Seed 1, phase=2, tick 8`. */
export function describeRun({ seed, options, tick }: Extract<Verdict, { status: 'missed' }>['run']): string {
  const settings = Object.entries(options).map(([name, value]) => `${name}=${quote(value)}`);
  return [`Seed ${seed}`, ...settings, `tick ${tick}`].join(', ');
}
