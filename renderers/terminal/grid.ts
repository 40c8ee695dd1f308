import type { Rgb } from './color.js';

export const BACKDROP: Rgb = 0x0c0e14;

/** A screenful of character cells, row by row. The second cell of a wide character holds `''`. */
export class Grid {
  readonly characters: string[];
  readonly inks: Int32Array;
  readonly papers: Int32Array;

  constructor(
    readonly columns: number,
    readonly rows: number,
  ) {
    this.characters = Array<string>(columns * rows).fill(' ');
    this.inks = new Int32Array(columns * rows);
    this.papers = new Int32Array(columns * rows).fill(BACKDROP);
  }

  /** Empties a cell, and the rest of any wide character that it is part of. */
  erase(index: number): void {
    const { characters } = this;
    let first = index;
    while (characters[first] === '') first--;
    characters[first] = ' ';
    for (let next = first + 1; characters[next] === ''; next++) characters[next] = ' ';
  }

  /** Writes cells that fit their row. With no paper given, each keeps its own. */
  write(column: number, row: number, cells: readonly string[], ink: Rgb, paper?: Rgb): void {
    if (row < 0 || row >= this.rows) return;
    const start = row * this.columns + column;
    for (let offset = 0; offset < cells.length; offset++) this.erase(start + offset);
    for (const [offset, cell] of cells.entries()) this.characters[start + offset] = cell;
    this.inks.fill(ink, start, start + cells.length);
    if (paper !== undefined) this.papers.fill(paper, start, start + cells.length);
  }

  /** The characters alone, without trailing spaces or blank lines around them. */
  toText(): string {
    const { characters, columns, rows } = this;
    const lineAt = (row: number): string => characters.slice(row * columns, (row + 1) * columns).join('');
    const lines = Array.from({ length: rows }, (_, row) => lineAt(row).trimEnd());
    return lines.join('\n').replace(/^\n+|\n+$/g, '');
  }
}
