import { extname } from 'node:path';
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
  line(row: Row): string;
}

export function rowFormatOf(path: string, game: Game): RowFormat {
  const extension = extname(path).toLowerCase();
  if (extension === '.jsonl') return { header: '', line: jsonLine };
  if (extension !== '.csv') throw new InputError('--out takes a file that ends in .csv or .jsonl', { source: path });
  const names = Object.keys(game.schema.state);
  return {
    header: csvLine([
      'game',
      'seed',
      'tick',
      'outcome',
      'hash',
      ...names.map((name) => `state.${name}`),
      'error',
      'command',
    ]),
    line: (row) => {
      const { error, command } = row as Partial<ErrorRow>;
      return csvLine([
        row.game,
        row.seed,
        row.tick,
        row.outcome,
        row.hash,
        ...names.map((name) => row.state?.[name]),
        error,
        command,
      ]);
    },
  };
}

function csvLine(cells: readonly unknown[]): string {
  return `${cells.map(csvCell).join(',')}\n`;
}

function csvCell(value: unknown): string {
  if (Number.isFinite(value)) return String(value);
  // A spreadsheet would run these as formulas; after an apostrophe they stay text.
  const text = String(value ?? '').replace(/^(?=[\t\r\n]|\s*[=+\-@＝＋－＠])/, "'");
  // Some locales split cells at semicolons or tabs, which would put a formula at the start of a new one.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
