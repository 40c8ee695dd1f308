import { extname } from 'node:path';
import { type Options as CsvOptions, stringify } from 'csv-stringify/sync';
import { type Game, InputError } from 'tickproof';
import { jsonLine } from '../output.js';
import type { Result } from '../result.js';

/** A seed that threw, with the command that shows it again. */
export interface ErrorRow extends Pick<Result, 'game' | 'seed' | 'tick'> {
  readonly outcome: null;
  readonly hash: null;
  readonly state: null;
  readonly error: string;
  readonly command?: string;
}

export type Row = Result | ErrorRow;

/** How rows are written to one kind of file. */
export interface RowFormat {
  readonly header: string;
  lines(rows: readonly Row[]): string;
}

export function rowFormatOf(path: string, game: Game): RowFormat {
  const extension = extname(path).toLowerCase();
  if (extension === '.jsonl') return { header: '', lines: (rows) => rows.map(jsonLine).join('') };
  if (extension !== '.csv') throw new InputError('--out takes a file that ends in .csv or .jsonl', { source: path });
  const names = Object.keys(game.schema.state);
  const cellsOf = (row: Row): unknown[] => {
    const { game: name, seed, tick, outcome, hash, state } = row;
    const { error, command } = row as Partial<ErrorRow>;
    return [name, seed, tick, outcome, hash, ...names.map((entry) => state?.[entry]), error, command];
  };
  const titles = [
    'game',
    'seed',
    'tick',
    'outcome',
    'hash',
    ...names.map((name) => `state.${name}`),
    'error',
    'command',
  ];
  return { header: stringify([titles], CSV), lines: (rows) => stringify(rows.map(cellsOf), CSV) };
}

/** A spreadsheet would run these as formulas. The library's own `escape_formulas` misses those after white space. */
const asText = (text: string): string => text.replace(/^(?=[\t\r\n]|\s*[=+\-@＝＋－＠])/, "'");

const CSV: CsvOptions = {
  cast: {
    string: asText,
    boolean: String,
    object: (value) => jsonLine(value).trimEnd(),
    number: (value) => (Number.isFinite(value) ? String(value) : asText(String(value))),
  },
  // Some locales split cells at semicolons or tabs, which would put a formula at the start of a new one.
  quoted_match: /[;\t\r]/,
};
