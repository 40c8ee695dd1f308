import { type Game, InputError } from 'tickproof';
import { type OptionValue, parseOption, quote, unknownName } from '../../../core/internal.js';

export interface Sweep {
  readonly option: string;
  readonly values: Iterable<OptionValue>;
  /** Whether these are the option's whole range, which may go on past the game's last level. */
  readonly isOpen: boolean;
}

function* range(first: number, last: number): Generator<number> {
  for (let value = first; value <= last; value++) yield value;
}

/** Reads NAME, NAME=FIRST..LAST or NAME=A,B,C. */
export function parseSweep({ schema: { options } }: Game, text: string): Sweep {
  const [, option, list] = /^([^=]*)(?:=(.*))?$/s.exec(text) as RegExpExecArray;
  if (!Object.hasOwn(options, option)) throw new InputError(unknownName('option', option, Object.keys(options)));
  const spec = options[option];
  const sweep = (values: Iterable<OptionValue>, isOpen = false): Sweep => ({ option, values, isOpen });
  if (list !== undefined) {
    const ends = /^\s*(-?\d+)\s*\.\.\s*(-?\d+)\s*$/.exec(list)?.slice(1);
    const values = (ends ?? list.split(',')).map((value) => parseOption(options, option, value.trim()));
    if (ends === undefined) return sweep(new Set(values));
    const [first, last] = values;
    if ('min' in spec && first <= last) return sweep(range(Number(first), Number(last)));
    throw new InputError(
      `--sweep ${option}=FIRST..LAST takes an option with a range, lowest first, not ${quote(list)}`,
    );
  }
  if ('values' in spec) return sweep(spec.values);
  if (typeof spec.default === 'boolean') return sweep([false, true]);
  if ('min' in spec && !spec.fractional) return sweep(range(Math.ceil(spec.min), spec.max), true);
  if ('examples' in spec && spec.examples?.length) return sweep(new Set([spec.default, ...spec.examples]));
  throw new InputError(`option ${option} has no list of values; give some, as in --sweep ${option}=A,B,C`);
}
