import { existsSync, realpathSync } from 'node:fs';
import { normalize, sep } from 'node:path';
import { InputError } from 'tickproof';
import { quote } from '../../../core/internal.js';
import type { Mutant } from './mutation.js';
import { pathOf } from './results.js';

/** Whether a path is the file or folder that was typed: from the working folder, or by any whole part of the path. */
function namedBy(typed: string): (path: string) => boolean {
  const part = `${sep}${normalize(typed)}${sep}`.replaceAll(`${sep}${sep}`, sep);
  const whole = existsSync(typed) ? `${realpathSync(typed)}${sep}` : undefined;
  return (path) => `${path}${sep}`.includes(part) || (whole !== undefined && `${path}${sep}`.startsWith(whole));
}

/** The mutants that `--only` names, each as `PATH`, `PATH:LINE` or `PATH:FIRST-LAST`. */
export function selectMutants(mutants: readonly Mutant[], only: readonly string[] | undefined): readonly Mutant[] {
  if (only === undefined) return mutants;
  const chosen = only.flatMap((text) => {
    const [, path = '', first = '1', last] = /^(.+?)(?::(\d+)(?:(?:-|\.\.)(\d+))?)?$/s.exec(text) ?? [];
    const lastLine = path === text ? Number.POSITIVE_INFINITY : Number(last ?? first);
    const isNamed = namedBy(path);
    const inFiles = mutants.filter(({ file }) => path !== '' && isNamed(file.path));
    const found = inFiles.filter(({ start }) => start.line >= Number(first) && start.line <= lastLine);
    if (found.length > 0) return found;
    if (inFiles.length > 0) throw new InputError(`--only ${quote(text)}: no mutant starts on those lines`);
    const files = [...new Set(mutants.map(pathOf))].join(', ');
    throw new InputError(`--only ${quote(text)} names no file with rules; those are ${files}`);
  });
  const isChosen = new Set(chosen);
  return mutants.filter((mutant) => isChosen.has(mutant));
}
