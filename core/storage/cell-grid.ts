import { quote, wrongValue } from '../errors.js';
import type { SingleValue, ValueType } from '../field-types.js';
import { LIMITS } from '../limits.js';
import type { Grid } from '../world.js';

/** A grid's contents, in a typed array if they are numbers. */
export interface Cells {
  readonly width: number;
  readonly height: number;
  readonly cells: CellArray;
}

/** Stands for one state of a grid's contents. What has the same stamp need not be copied or hashed again. */
export interface Stamp {
  hash: readonly [number, number] | undefined;
}

export interface CapturedGrid extends Cells {
  readonly stamp: Stamp;
}

export interface CellArray extends Iterable<SingleValue> {
  [index: number]: SingleValue;
  readonly length: number;
  fill(value: SingleValue): unknown;
  slice(): CellArray;
}

/** What a grid needs of the field that holds it. */
export interface GridField {
  /** Such as `state.tiles`. */
  readonly place: string;
  readonly item: ValueType;
  /** Told of each id that is stored, if the cells are entities. */
  noteReference(entity: number): void;
  /** Told of each number that is not stored as it was given, and of each NaN. */
  noteOdd(value: number): void;
}

const isSide = (length: number): boolean => Number.isInteger(length) && length >= 0 && length <= LIMITS.gridCells;

export const isGridSize = (width: number, height: number): boolean =>
  isSide(width) && isSide(height) && width * height <= LIMITS.gridCells;

export const GRID_SIZES = `a width and a height that are whole numbers from 0, and at most ${LIMITS.gridCells} cells`;

/** The value of a `gridOf` field. It checks each value as it is stored, so it never has to be searched for a wrong one. */
export class CellGrid implements Grid<SingleValue>, Cells {
  cells: CellArray = [];
  #stamp: Stamp | undefined = undefined;
  #width = 0;
  #height = 0;
  readonly #field: GridField;

  constructor(field: GridField) {
    this.#field = field;
  }

  get width(): number {
    return this.#width;
  }

  get height(): number {
    return this.#height;
  }

  get stamp(): Stamp {
    this.#stamp ??= { hash: undefined };
    return this.#stamp;
  }

  has(x: number, y: number): boolean {
    return (x | 0) === x && (y | 0) === y && x >= 0 && y >= 0 && x < this.#width && y < this.#height;
  }

  get(x: number, y: number): SingleValue {
    if (!this.has(x, y)) this.#refuse(x, y);
    return this.cells[y * this.#width + x];
  }

  set(x: number, y: number, value: SingleValue): void {
    if (!this.has(x, y)) this.#refuse(x, y);
    this.cells[y * this.#width + x] = this.#convert(value);
    this.#stamp = undefined;
  }

  fill(value: SingleValue): void {
    this.cells.fill(this.#convert(value));
    this.#stamp = undefined;
  }

  resize(width: number, height: number): void {
    const { place, item } = this.#field;
    if (!isGridSize(width, height)) {
      throw new RangeError(`${place} cannot be ${quote(width)}×${quote(height)}; a grid has ${GRID_SIZES}`);
    }
    this.cells = item.array ? new item.array(width * height) : new Array(width * height).fill(item.start);
    this.#stamp = undefined;
    this.#width = width;
    this.#height = height;
  }

  /** Takes on the contents of another grid, of whatever type. */
  copyFrom({ width, height, cells }: Cells): void {
    this.resize(width, height);
    for (let index = 0; index < width * height; index++) this.cells[index] = this.#convert(cells[index]);
  }

  /** Takes on contents that `capture` gave. */
  restore({ width, height, cells, stamp }: CapturedGrid): void {
    if (stamp === this.#stamp) return;
    this.#stamp = stamp;
    this.cells = copyCells(cells, this.cells);
    this.#width = width;
    this.#height = height;
  }

  /** Makes each cell 0 whose entity does not exist. */
  dropDangling(host: { exists(entity: number): boolean }): void {
    const cells = this.cells as Int32Array;
    for (let i = 0; i < cells.length; i++) {
      if (cells[i] === 0 || host.exists(cells[i])) continue;
      cells[i] = 0;
      this.#stamp = undefined;
    }
  }

  capture(reuse: CapturedGrid | undefined): CapturedGrid {
    const { stamp } = this;
    if (reuse?.stamp === stamp) return reuse;
    return { stamp, width: this.#width, height: this.#height, cells: copyCells(this.cells, reuse?.cells) };
  }

  #convert(value: unknown): SingleValue {
    const field = this.#field;
    const stored = field.item.convert(value);
    if (stored === undefined) throw new TypeError(wrongValue(`a cell of ${field.place}`, field.item.expected, value));
    if (stored !== value) field.noteOdd(value as number);
    if (field.item.isReference) field.noteReference(stored as number);
    return stored;
  }

  #refuse(x: number, y: number): never {
    throw new RangeError(
      `(${quote(x)}, ${quote(y)}) is no cell of ${this.#field.place}, which is ${this.#width}×${this.#height}`,
    );
  }
}

function copyCells(cells: CellArray, reuse: CellArray | undefined): CellArray {
  if (Array.isArray(cells) || reuse?.constructor !== cells.constructor || reuse.length !== cells.length)
    return cells.slice();
  (reuse as Uint8Array).set(cells as Uint8Array);
  return reuse;
}
