import { configure } from '../../engine/configure.js';
import { InputError, quote } from '../../errors.js';
import type { Game } from '../../game.js';
import { describeAllowed, type OptionSpec } from '../../options.js';
import type { OptionSet } from '../harness/fault.js';

const refusal = (reason: string): InputError => new InputError(`the two versions cannot be compared: ${reason}`);

const controlsOf = ({ schema }: Game): string[] => [
  ...schema.actions.map((action) => `the action ${action}`),
  ...Object.entries(schema.axes).map(([name, { min, max }]) => `the axis ${name} from ${min} to ${max}`),
];

function describeOption(spec: OptionSpec): string {
  const sorted = 'values' in spec ? { ...spec, values: [...spec.values].sort() } : spec;
  return `${describeAllowed(sorted)}, by default ${quote(spec.default)}`;
}

/** Refuses two versions that cannot be given the same input. `fixed` are the options that will not be drawn. */
export function requireComparable(game: Game, old: Game, fixed: OptionSet): void {
  const [news, olds] = [controlsOf(game), controlsOf(old)];
  const extras = [
    ...news.filter((control) => !olds.includes(control)).map((control) => `only the new one has ${control}`),
    ...olds.filter((control) => !news.includes(control)).map((control) => `only the old one has ${control}`),
  ];
  if (extras.length > 0) throw refusal(`${extras.join(', and ')}; both must take the same input`);

  for (const [name, spec] of Object.entries(game.schema.options)) {
    if (Object.hasOwn(fixed, name)) continue;
    const advice = `hold it fixed with --set ${name}=VALUE`;
    if (!Object.hasOwn(old.schema.options, name)) throw refusal(`only the new one has the option ${name}; ${advice}`);
    const [is, was] = [spec, old.schema.options[name]].map(describeOption);
    if (is !== was) throw refusal(`the option ${name} is ${is}, but was ${was}; ${advice}`);
  }

  const { players } = configure(game, fixed);
  let oldPlayers: number;
  try {
    oldPlayers = configure(old, optionsFor(old, fixed)).players;
  } catch (error) {
    throw error instanceof InputError ? refusal(`in the old one, ${error.message}`) : error;
  }
  if (players !== oldPlayers) throw refusal(`players is ${players}, but was ${oldPlayers}`);
}

/** Those of a run's options that a version has. */
export function optionsFor({ schema }: Game, options: OptionSet): OptionSet {
  return Object.fromEntries(Object.entries(options).filter(([name]) => Object.hasOwn(schema.options, name)));
}

/** A run as one of this version's. */
export function asRunOf<Run extends { readonly game: string; readonly options: OptionSet }>(game: Game, run: Run): Run {
  return { ...run, game: game.name, version: game.version ?? 1, options: optionsFor(game, run.options) };
}
