import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Game, InputError } from 'tickproof';
import { type OptionValue, parseOption, quote } from '../../core/internal.js';
import { readText } from './files.js';

/** Adds a command that takes GAME. */
export function gameCommand(program: Command, name: string, summary: string): Command {
  return program
    .command(name)
    .description(summary)
    .argument('<game>', 'a built-in name, or a .ts or .js file whose default export is a game');
}

/** Makes the parser of a flag that takes a whole number. */
export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Use a whole number from ${min} to ${max}.`);
  };
}

export function positiveNumber(text: string): number {
  if (/^\d{0,9}\.?\d{1,9}$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Use a number above 0.');
}

const collect = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

export const botFlag = (): Option =>
  new Option('--bot <name>', 'a bot to play; repeat it for each player in order').argParser(collect);

export const setFlag = (): Option =>
  new Option('--set <key=value>', "one of the game's options; key=@file reads a file; repeatable").argParser(collect);

export const jsonFlag = (): Option => new Option('--json', 'print the result as JSON');

export const gameFlag = (): Option => new Option('--game <game>', "the game's .ts or .js file, if it is not built in");

/** The options that `--set` gives, and the file that each was read from, for `namingFiles`. */
export interface Settings {
  readonly options: Record<string, OptionValue>;
  readonly paths: Record<string, string>;
}

/** What an editor leaves at the end of a file is no part of a name or a number. In a drawing, spaces may count. */
function withoutEnding(text: string, isMultiline: boolean): string {
  const line = text.trimEnd();
  return isMultiline || /[\r\n]/.test(line) ? text.replace(/\r?\n$/, '') : line;
}

export function readSettings(game: Game, pairs: readonly string[] = []): Settings {
  const { options, paths }: Settings = { options: {}, paths: {} };
  for (const pair of pairs) {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined) throw new InputError(`--set takes KEY=VALUE or KEY=@FILE, not ${quote(pair)}`);
    const isFile = /^@[^@]/.test(value);
    const spec = game.schema.options[name] ?? {};
    const isMultiline = 'multiline' in spec && spec.multiline === true;
    const text = isFile ? withoutEnding(readText(value.slice(1)), isMultiline) : value.replace(/^@@/, '@');
    options[name] = parseOption(game.schema.options, name, text);
    if (isMultiline && !isFile && /^[^\n]*\w\.[a-z]{2,5}$/.test(value) && existsSync(value)) {
      throw new InputError(
        `--set ${name} takes a text, and ${quote(value)} is a file; to read it, use ${name}=@${value}`,
      );
    }
    if (isFile) paths[name] = value.slice(1);
    else delete paths[name];
  }
  return { options, paths };
}
