import type { Engine } from '../../engine/engine.js';
import { formatValue } from '../../errors.js';
import { type Difference, placeOf, saveDifferences } from '../../files/differences.js';
import { captureSave } from '../../files/save.js';
import { CellGrid } from '../../storage/cell-grid.js';
import type { EntitySet } from '../../storage/entity-set.js';

type Pair<Value> = readonly [old: Value, now: Value];
type Table = Readonly<Record<string, unknown>>;

/** The entities that have one component, or all of them, and the columns that both versions have for those. */
interface Group {
  readonly members: Pair<EntitySet>;
  readonly columns: readonly Pair<ArrayLike<unknown>>[];
}

const MOST_SHOWN = 3;
const BOOLEANS: Table = { true: '1', false: '0' };

function areSameItems(one: ArrayLike<unknown>, other: ArrayLike<unknown>): boolean {
  if (one.length !== other.length) return false;
  for (let i = 0; i < one.length; i++) if (!isSame(one[i], other[i])) return false;
  return true;
}

/** As in the hash, `true` is 1, and 0 is not -0. */
function isSame(one: unknown, other: unknown): boolean {
  if (Object.is(one, other)) return true;
  if (Array.isArray(one) && Array.isArray(other)) return areSameItems(one, other);
  if (one instanceof CellGrid && other instanceof CellGrid)
    return one.width === other.width && one.height === other.height && areSameItems(one.cells, other.cells);
  return (typeof one === 'boolean' || typeof other === 'boolean') && Number(one) === Number(other);
}

/** Compares two versions' worlds by name, so that the order of their schemas and the size of their worlds do not count. */
export class WorldComparer {
  private readonly groups: Group[];
  private readonly stateNames: readonly string[];
  private readonly events: readonly (readonly [name: string, fields: readonly string[]])[];

  constructor(
    private readonly old: Engine,
    private readonly now: Engine,
    private readonly shared: ReadonlySet<string>,
  ) {
    const { state, events } = now.game.schema;
    const sharedOf = (owner: string, table: object): string[] =>
      Object.keys(table).filter((name) => shared.has(`${owner}${name}`));
    this.stateNames = sharedOf('state.', state);
    this.events = sharedOf('event ', events).map((name) => [name, sharedOf(`event ${name}.`, events[name])]);
    this.groups = [{ members: [old.store.all, now.store.all], columns: [] }];
    for (const component of now.store.arena.components) {
      const earlier = old.store.arena.components.find(({ name }) => name === component.name);
      if (earlier === undefined) continue;
      const oldColumns = new Map(earlier.columns);
      const columns = component.columns
        .filter(([field]) => shared.has(`${component.name}.${field}`))
        .map(([field, column]) => [oldColumns.get(field) ?? [], column] as const);
      this.groups.push({ members: [old.store.ownersOf(earlier), now.store.ownersOf(component)], columns });
    }
  }

  /** What differs, the old version's value first. Quick while nothing does. */
  differences(): Difference[] {
    const events = this.eventDifferences();
    if (this.areWorldsSame()) return events;
    const isCompared = ({ field, first, second }: Difference): boolean =>
      (!/^([A-Z]|state\.)/.test(field) || this.shared.has(/^[\w.-]+/.exec(field)?.[0] ?? '')) &&
      (BOOLEANS[first] ?? first) !== (BOOLEANS[second] ?? second);
    const all = [...saveDifferences(captureSave(this.old), captureSave(this.now))].filter(isCompared);
    // The generator's words say little, so they come last.
    const isRandom = ({ field }: Difference): boolean => field === 'random';
    return [...all.filter((one) => !isRandom(one)), ...events, ...all.filter(isRandom)];
  }

  private areWorldsSame(): boolean {
    const { old, now } = this;
    const [one, other] = [old.stream.words(), now.stream.words()];
    if (one.a !== other.a || one.b !== other.b || one.c !== other.c || one.d !== other.d) return false;
    if (old.outcome !== now.outcome) return false;
    for (const name of this.stateNames) if (!isSame(stateValue(old, name), stateValue(now, name))) return false;
    for (const { members, columns } of this.groups) {
      const entities = members[1].peek(now.store.turn);
      if (!areSameItems(members[0].peek(old.store.turn), entities)) return false;
      for (const [first, second] of columns)
        for (const entity of entities) if (!isSame(first[entity], second[entity])) return false;
    }
    return true;
  }

  private eventDifferences(): Difference[] {
    const differences: Difference[] = [];
    for (const [name, fields] of this.events) {
      const ones: readonly Table[] = this.old.world.events[name];
      const others: readonly Table[] = this.now.world.events[name];
      const isKept = (one: Table, index: number): boolean =>
        fields.every((field) => isSame(one[field], others[index][field]));
      if (ones.length === others.length && ones.every(isKept)) continue;
      const [first, second] = [ones, others].map((list) => describeEvents(list, fields));
      differences.push({ entity: undefined, field: `event ${name}`, first, second });
    }
    return differences;
  }
}

const stateValue = ({ state }: Engine, name: string): unknown =>
  state.boxed.get(name)?.values[0] ?? state.members[name];

function describeEvents(list: readonly Table[], fields: readonly string[]): string {
  if (list.length === 0) return 'none';
  if (fields.length === 0) return `${list.length} emitted`;
  return list.map((event) => `(${fields.map((field) => `${field}=${formatValue(event[field])}`).join(' ')})`).join(' ');
}

/** Such as `state.score is 2, but was 1`. */
export function describeDifferences(differences: readonly Difference[]): string {
  const shown = differences
    .slice(0, MOST_SHOWN)
    .map((one) =>
      one.field === 'random'
        ? 'another count of random numbers was drawn'
        : `${placeOf(one)} is ${one.second}, but was ${one.first}`,
    );
  const more = differences.length - shown.length;
  return [...shown, ...(more > 0 ? [`and ${more} more`] : [])].join('; ');
}
