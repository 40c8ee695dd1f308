import type { SingleValue } from '../field-types.js';
import type { TypedColumn } from '../storage/arena.js';
import type { BoxedColumn } from '../storage/boxed-column.js';
import { CellGrid } from '../storage/cell-grid.js';
import type { EntitySet } from '../storage/entity-set.js';
import type { Store } from '../storage/store.js';
import type { InputState } from './input-state.js';
import type { RandomWords } from './random-stream.js';
import type { State } from './state.js';

/*
 * The hash is a sum of terms in two 32-bit lanes. A term mixes a name, an index (entity or player) and a value, so the
 * sum knows nothing of memory layout or the order of declarations, and a value of 0 can be left out.
 * Stored replays depend on every constant here. docs/formats.md states the definition.
 */

interface Key {
  readonly a: number;
  readonly b: number;
}

function keyOf(name: string): Key {
  let a = 0x811c9dc5 | 0;
  let b = 0x2545f491;
  for (let i = 0; i < name.length; i++) {
    a = Math.imul(a ^ name.charCodeAt(i), 0x9e3779b1);
    a ^= a >>> 15;
    b = Math.imul(b ^ a, 0x85ebca77);
    b ^= b >>> 13;
  }
  return { a, b };
}

const HEX_BYTES: readonly string[] = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));
const hex = (word: number): string =>
  HEX_BYTES[word >>> 24] + HEX_BYTES[(word >>> 16) & 255] + HEX_BYTES[(word >>> 8) & 255] + HEX_BYTES[word & 255];

const NAN_HIGH_WORD = 0x7ff80000;

interface BoxedField {
  readonly column: BoxedColumn;
  readonly key: Key;
}

const boxedFieldOf = (column: BoxedColumn): BoxedField => ({ column, key: keyOf(column.place) });

const [ITEM, LENGTH, WIDTH, HEIGHT] = ['item', 'length', 'width', 'height'].map(keyOf);

/** Hashes one world's logical state. */
export class Hasher {
  private sumA = 0;
  private sumB = 0;
  private readonly double = new DataView(new ArrayBuffer(8));
  private readonly tickKey = keyOf('tick');
  private readonly randomKey = keyOf('random');
  private readonly actionKeys: readonly Key[];
  private readonly axisKeys: readonly Key[];
  private readonly stateKeys: readonly (readonly [string, Key])[];
  private readonly boxedState: readonly BoxedField[];
  private readonly groups: readonly {
    readonly members: EntitySet;
    readonly key: Key;
    readonly fields: readonly { readonly column: TypedColumn; readonly key: Key }[];
    readonly boxed: readonly BoxedField[];
  }[];

  constructor(
    private readonly store: Store,
    private readonly inputState: InputState,
    private readonly state: State,
  ) {
    this.actionKeys = inputState.actions.map((action) => keyOf(`input.${action}`));
    this.axisKeys = inputState.axes.map((axis) => keyOf(`axis.${axis}`));
    this.boxedState = [...state.boxed.values()].map(boxedFieldOf);
    this.stateKeys = state.numberNames.map((name) => [name, keyOf(`state.${name}`)]);
    const components = store.arena.components.map((component) => ({
      members: store.ownersOf(component),
      key: keyOf(component.name),
      fields: component.fields.map(({ name, column }) => ({ column, key: keyOf(`${component.name}.${name}`) })),
      boxed: component.boxed.map(({ column }) => boxedFieldOf(column)),
    }));
    this.groups = [{ members: store.all, key: keyOf('entity'), fields: [], boxed: [] }, ...components];
  }

  hash(tick: number, random: RandomWords): string {
    this.sumA = 0;
    this.sumB = 0;
    this.addNumber(this.tickKey, 0, tick);
    this.add(this.randomKey, 0, random.a, random.b);
    this.add(this.randomKey, 1, random.c, random.d);
    for (let player = 0; player < this.inputState.players; player++) {
      for (let rest = this.inputState.current[player]; rest !== 0; rest &= rest - 1) {
        this.add(this.actionKeys[31 - Math.clz32(rest & -rest)], player, 0, 0);
      }
      this.addAxes(player);
    }
    for (const [name, key] of this.stateKeys) this.addNumber(key, 0, Number(this.state.members[name]));
    for (const field of this.boxedState) this.addBoxed(field, 0);
    for (const { members, key, fields, boxed } of this.groups) {
      const entities = members.peek(this.store.turn);
      if (entities.length === 0) continue;
      this.addMembers(key, members);
      for (const field of fields) this.addColumn(field.key, field.column, entities);
      for (const field of boxed) for (const entity of entities) this.addBoxed(field, entity);
    }
    return hex(this.sumA) + hex(this.sumB);
  }

  private addAxes(player: number): void {
    const { inputState, axisKeys } = this;
    for (let axis = 0; axis < axisKeys.length; axis++) {
      const index = inputState.indexOf(axis, player);
      // An axis that can be 0 rests there, so no value that counts is left out as a zero.
      if (inputState.current[index] !== inputState.resting[index])
        this.addNumber(axisKeys[axis], player, inputState.current[index]);
    }
  }

  /** A list or grid is one term, whose words are the two sums of its own terms. */
  private addBoxed({ column, key }: BoxedField, index: number): void {
    const { sumA, sumB } = this;
    const { start } = column.item;
    const value = column.values[index];
    const grid = value instanceof CellGrid ? value : undefined;
    const items = grid?.cells ?? (Array.isArray(value) ? value : undefined);
    if (items === undefined) {
      this.addValue(key, index, value, start);
      return;
    }
    if (items.length + (grid ? grid.width + grid.height : 0) === 0) return;
    this.sumA = 0;
    this.sumB = 0;
    this.addNumber(grid ? WIDTH : LENGTH, 0, grid ? grid.width : items.length);
    if (grid) this.addNumber(HEIGHT, 0, grid.height);
    for (let i = 0; i < items.length; i++) this.addValue(ITEM, i, items[i], start);
    const { sumA: low, sumB: high } = this;
    this.sumA = sumA;
    this.sumB = sumB;
    this.add(key, index, low, high);
  }

  private addValue(key: Key, index: number, value: unknown, start: SingleValue): void {
    if (typeof value === 'number') this.addNumber(key, index, value);
    else if (value === true) this.addNumber(key, index, 1);
    else if (typeof value === 'string' && value !== start) {
      const { a, b } = keyOf(value);
      this.add(key, index, a, b);
    }
  }

  /** Membership goes in 32 ids at a time. */
  private addMembers(key: Key, { bits }: EntitySet): void {
    for (let word = this.store.highestId >> 5; word >= 0; word--) {
      if (bits[word] !== 0) this.add(key, word, bits[word], 0);
    }
  }

  private addColumn(key: Key, column: TypedColumn, entities: readonly number[]): void {
    for (let i = 0; i < entities.length; i++) this.addNumber(key, entities[i], column[entities[i]]);
  }

  /** Every value counts as its 64-bit float, so widening a field's type changes no hash. */
  private addNumber(key: Key, index: number, value: number): void {
    this.double.setFloat64(0, value, true);
    let low = this.double.getInt32(0, true);
    let high = this.double.getInt32(4, true);
    if (Number.isNaN(value)) {
      low = 0;
      high = NAN_HIGH_WORD;
    }
    if ((low | high) !== 0) this.add(key, index, low, high);
  }

  private add(key: Key, index: number, low: number, high: number): void {
    let a = (Math.imul(low ^ key.a, 0x9e3779b1) + Math.imul(index, 0x27d4eb2f)) | 0;
    let b = Math.imul(high ^ key.b ^ a ^ (a >>> 15), 0x85ebca77);
    a = Math.imul(a ^ b ^ (b >>> 16), 0xc2b2ae3d);
    a ^= a >>> 15;
    b = Math.imul(b ^ a, 0x165667b1);
    this.sumA = (this.sumA + a) | 0;
    this.sumB = (this.sumB + (b ^ (b >>> 16))) | 0;
  }
}
