import type { FieldDescription } from '../field-types.js';
import { BoxedColumn, type ColumnHost } from './boxed-column.js';

/** State entries lie in columns too, at the one id that no entity has. */
const STATE_OWNERS: readonly number[] = [0];

interface Entry {
  readonly column: BoxedColumn;
  /** Undefined for a state entry. */
  readonly component: number | undefined;
}

/** What the fields need of the store that holds them. */
interface Entities {
  readonly capacity: number;
  readonly highestId: number;
  exists(entity: number): boolean;
  /** Those that have the component with this index. */
  ownerList(component: number): readonly number[];
}

/** All of a world's fields and state entries that are no numbers. A game that has none pays for none of this. */
export class BoxedFields implements ColumnHost {
  /** Whether there are any. */
  isUsed = false;
  isTouched = false;
  mayDangle = false;
  onOddItem: ColumnHost['onOddItem'] = undefined;
  /** About how much a capture takes, as of the last call of `measure`. */
  byteLength = 0;
  private readonly entries: Entry[] = [];

  constructor(private readonly entities: Entities) {}

  add(place: string, description: FieldDescription, component?: number): BoxedColumn {
    const column = new BoxedColumn(place, description, component === undefined ? 1 : this.entities.capacity + 1, this);
    this.isUsed = true;
    this.entries.push({ column, component });
    return column;
  }

  exists(entity: number): boolean {
    return this.entities.exists(entity);
  }

  /** Called after each system. */
  settle(hasDespawned: boolean): void {
    if (this.isTouched) {
      for (const entry of this.entries) if (entry.column.isTouched) entry.column.settle(this.ownersOf(entry));
    }
    if (hasDespawned || this.mayDangle) {
      for (const entry of this.entries)
        if (entry.column.item.isReference) entry.column.dropDangling(this.ownersOf(entry));
    }
    this.isTouched = false;
    this.mayDangle = false;
  }

  capture(into: unknown[][]): void {
    const { entries } = this;
    for (let i = 0; i < entries.length; i++) into[i] = entries[i].column.capture(this.slotsOf(entries[i]), into[i]);
  }

  /** Takes on a capture, or with none clears everything. No id of either world may be above the highest. */
  restore(captured: readonly unknown[][] | undefined): void {
    const { entries } = this;
    for (let i = 0; i < entries.length; i++) entries[i].column.restore(captured?.[i] ?? [], this.slotsOf(entries[i]));
    this.isTouched = false;
    this.mayDangle = false;
  }

  measure(): void {
    this.byteLength = 0;
    for (const entry of this.entries) this.byteLength += entry.column.byteLength(this.slotsOf(entry));
  }

  private ownersOf({ component }: Entry): readonly number[] {
    return component === undefined ? STATE_OWNERS : this.entities.ownerList(component);
  }

  private slotsOf({ component }: Entry): number {
    return component === undefined ? 1 : this.entities.highestId + 1;
  }
}
