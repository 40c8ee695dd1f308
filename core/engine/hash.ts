import type { SingleValue } from '../field-types.js';
import type { ComponentStorage, TypedColumn } from '../storage/arena.js';
import type { BoxedColumn } from '../storage/boxed-column.js';
import { CellGrid } from '../storage/cell-grid.js';
import type { EntitySet } from '../storage/entity-set.js';
import type { Store } from '../storage/store.js';
import { HashSum, hashKey, type Key } from './hash-sum.js';
import type { InputState } from './input-state.js';
import type { RandomWords } from './random-stream.js';
import type { State } from './state.js';

interface BoxedField {
  readonly column: BoxedColumn;
  readonly key: Key;
}

interface NumericField {
  readonly key: Key;
  readonly column: TypedColumn;
  /** Set for 64-bit floats: the same memory as words. */
  readonly halves: Int32Array | undefined;
}

const numericFieldOf = (place: string, column: TypedColumn): NumericField => ({
  key: hashKey(place),
  column,
  halves:
    column instanceof Float64Array ? new Int32Array(column.buffer, column.byteOffset, 2 * column.length) : undefined,
});

/** The entities that have one component, or all of them. */
interface Group {
  readonly members: EntitySet;
  readonly key: Key;
  /** The terms that say who is in it, and the version of the set that they are for. */
  readonly membership: HashSum;
  version: number;
  readonly fields: readonly NumericField[];
  readonly boxed: readonly BoxedField[];
}

const boxedFieldOf = (column: BoxedColumn): BoxedField => ({ column, key: hashKey(column.place) });

const [TICK, RANDOM, ITEM, LENGTH, WIDTH, HEIGHT] = ['tick', 'random', 'item', 'length', 'width', 'height'].map(
  hashKey,
);

/** Hashes one world's logical state. docs/formats.md lists the terms. */
export class Hasher {
  private readonly sum = new HashSum();
  private readonly itemSum = new HashSum();
  private readonly actionKeys: readonly Key[];
  private readonly axisKeys: readonly Key[];
  private readonly numberKeys: readonly Key[];
  private readonly numbers: unknown[] = [];
  private readonly boxedState: readonly BoxedField[];
  private readonly groups: readonly Group[];

  constructor(
    private readonly store: Store,
    private readonly inputState: InputState,
    private readonly state: State,
  ) {
    this.actionKeys = inputState.actions.map((action) => hashKey(`input.${action}`));
    this.axisKeys = inputState.axes.map((axis) => hashKey(`axis.${axis}`));
    this.numberKeys = state.numberNames.map((name) => hashKey(`state.${name}`));
    this.boxedState = [...state.boxed.values()].map(boxedFieldOf);
    const groupOf = (
      members: EntitySet,
      { name, fields, boxed }: Pick<ComponentStorage, 'name' | 'fields' | 'boxed'>,
    ): Group => ({
      members,
      key: hashKey(name),
      membership: new HashSum(),
      version: -1,
      fields: fields.map((field) => numericFieldOf(`${name}.${field.name}`, field.column)),
      boxed: boxed.map(({ column }) => boxedFieldOf(column)),
    });
    this.groups = [
      groupOf(store.all, { name: 'entity', fields: [], boxed: [] }),
      ...store.arena.components.map((component) => groupOf(store.ownersOf(component), component)),
    ];
  }

  /** The sum, which the next call reuses. A tick of 0 adds nothing to it. */
  sumOf(tick: number, random: RandomWords, hasInput: boolean): HashSum {
    const { sum, numbers, numberKeys, boxedState, groups } = this;
    sum.clear();
    sum.addNumber(TICK, 0, tick);
    sum.add(RANDOM, 0, random.a, random.b);
    sum.add(RANDOM, 1, random.c, random.d);
    for (let player = 0; hasInput && player < this.inputState.players; player++) this.addInput(player);
    this.state.captureNumbers(numbers);
    for (let i = 0; i < numbers.length; i++) sum.addNumber(numberKeys[i], 0, Number(numbers[i]));
    for (let i = 0; i < boxedState.length; i++) this.addBoxed(boxedState[i], 0);
    for (let i = 0; i < groups.length; i++) this.addGroup(groups[i]);
    return sum;
  }

  private addInput(player: number): void {
    const { sum, inputState, axisKeys } = this;
    const { current, resting } = inputState;
    for (let rest = current[player]; rest !== 0; rest &= rest - 1)
      sum.add(this.actionKeys[31 - Math.clz32(rest & -rest)], player, 0, 0);
    for (let axis = 0; axis < axisKeys.length; axis++) {
      const index = inputState.indexOf(axis, player);
      // An axis that can be 0 rests there, so no value that counts is left out as a zero.
      if (current[index] !== resting[index]) sum.addNumber(axisKeys[axis], player, current[index]);
    }
  }

  private addGroup(group: Group): void {
    const { sum } = this;
    const { members, fields, boxed } = group;
    const entities = members.peek(this.store.turn);
    if (entities.length === 0) return;
    if (group.version !== members.version) sumMembership(group, entities);
    sum.addSum(group.membership);
    for (let f = 0; f < fields.length; f++) {
      const { key, column, halves } = fields[f];
      if (halves !== undefined) sum.addFloats(key, halves, entities);
      else if (column instanceof Float32Array)
        for (const entity of entities) sum.addNumber(key, entity, column[entity]);
      else sum.addIntegers(key, column as Int32Array | Uint8Array, entities);
    }
    for (let f = 0; f < boxed.length; f++) for (const entity of entities) this.addBoxed(boxed[f], entity);
  }

  /** A list or grid is one term, whose words are the two sums of its own terms. */
  private addBoxed({ column, key }: BoxedField, index: number): void {
    const { sum } = this;
    const { start } = column.item;
    const value = column.values[index];
    if (value instanceof CellGrid) {
      const { width, height, cells, stamp } = value;
      if (width + height === 0) return;
      if (stamp.hash === undefined) {
        const items = this.sumItems(cells, start);
        items.addNumber(WIDTH, 0, width);
        items.addNumber(HEIGHT, 0, height);
        stamp.hash = [items.a, items.b];
      }
      sum.add(key, index, stamp.hash[0], stamp.hash[1]);
    } else if (!Array.isArray(value)) addValue(sum, key, index, value, start);
    else if (value.length > 0) {
      const items = this.sumItems(value, start);
      items.addNumber(LENGTH, 0, value.length);
      sum.add(key, index, items.a, items.b);
    }
  }

  private sumItems(items: ArrayLike<unknown>, start: SingleValue): HashSum {
    const { itemSum } = this;
    itemSum.clear();
    for (let i = 0; i < items.length; i++) addValue(itemSum, ITEM, i, items[i], start);
    return itemSum;
  }
}

/** Membership goes in 32 ids at a time. */
function sumMembership(group: Group, entities: readonly number[]): void {
  group.version = group.members.version;
  group.membership.clear();
  for (let i = 0; i < entities.length; ) {
    const word = entities[i] >> 5;
    let bits = 0;
    for (; i < entities.length && entities[i] >> 5 === word; i++) bits |= 1 << (entities[i] & 31);
    group.membership.add(group.key, word, bits, 0);
  }
}

function addValue(sum: HashSum, key: Key, index: number, value: unknown, start: SingleValue): void {
  if (typeof value === 'number') sum.addNumber(key, index, value);
  else if (value === true) sum.addNumber(key, index, 1);
  else if (typeof value === 'string' && value !== start) {
    const { a, b } = hashKey(value);
    sum.add(key, index, a, b);
  }
}
