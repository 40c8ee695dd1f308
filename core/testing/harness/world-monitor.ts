import { describeField, type FieldType, isNumeric, typeOfEntry } from '../../field-types.js';
import { parseSite, sourceOf } from '../../files/stack.js';
import type { Schema } from '../../schema.js';
import type { World } from '../../world.js';
import type { EventOrder } from './event-order.js';
import type { Warnings } from './warnings.js';

type Table = Record<string, unknown>;
type Bundle = Record<string, Table | undefined>;
/** A world's members, whatever its schema. */
type Members = Record<string, Record<string, Table>> & {
  tick: number;
  spawn(bundle: Bundle): number;
  add(entity: number, bundle: Bundle): void;
  emit(name: string, values?: Table): void;
};

const LISTS = Symbol('lists');

/** Gives systems a world that is theirs but for warning of values that do not fit, and of events that are never seen. */
export class WorldMonitor {
  /** The running system's name, and its index, which is -1 for `setup` and `outcome`. */
  system: string | undefined = undefined;
  index = -1;
  private lastSystem = '';
  private world: World | undefined = undefined;
  private face = {} as Members;
  private readonly faces = new WeakMap<World, Members>();
  /** Shared by all faces, so that they have one shape and the game's code stays fast. */
  private readonly eventGetters: PropertyDescriptorMap;

  constructor(
    private readonly schema: Schema,
    private readonly warnings: Warnings,
    private readonly eventOrder: EventOrder,
  ) {
    const monitor = this;
    const getters = Object.keys(schema.events).map((name) => {
      const { readers } = eventOrder.usageOf(name);
      const known: boolean[] = [];
      function get(this: { [LISTS]: Record<string, unknown[]> }): unknown[] {
        const list = this[LISTS][name];
        const hasSeen = known[monitor.index + 1];
        if (hasSeen === undefined || (!hasSeen && list.length > 0)) {
          known[monitor.index + 1] = list.length > 0;
          readers.set(monitor.index, list.length > 0);
        }
        return list;
      }
      return [name, { get, enumerable: true }];
    });
    this.eventGetters = Object.fromEntries(getters);
  }

  faceOf(world: World): World {
    if (world !== this.world) {
      this.world = world;
      this.face = this.faces.get(world) ?? this.createFace(world);
    }
    this.face.tick = world.tick;
    this.lastSystem = this.system ?? this.lastSystem;
    return this.face as unknown as World;
  }

  /** Looks into a write that the probes found odd, if it was to the running system's world. */
  noteWrite(site: string, object: object, key: unknown, value: unknown): void {
    const { schema, face } = this;
    if (this.system === undefined) return;
    if (object === face.state) this.check('state', String(key), 'f64', value, site);
    if (!ArrayBuffer.isView(object)) return;
    for (const name in schema.components) {
      for (const [field, type] of Object.entries(schema.components[name])) {
        // Only a column of numbers is a typed array, and taking any other would have it settled.
        if (isNumeric(describeField(type)) && face[name][field] === (object as object))
          this.check(name, field, type, value, site);
      }
    }
  }

  /** The same for an item of a list or grid, which the engine tells of. A list is looked at when its system has ended. */
  noteItem(place: string, value: number): void {
    const [owner, field] = place.split('.');
    const { state, components } = this.schema;
    this.check(owner, field, owner === 'state' ? typeOfEntry(state[field]) : components[owner][field], value);
  }

  private createFace(world: World): Members {
    const real = world as unknown as Members;
    const { components, events } = this.schema;
    const checkBundle = (bundle: Bundle): void => {
      for (const name in bundle) this.checkValues(name, components[name], bundle[name]);
    };
    const replaced: Table = {
      events: Object.defineProperties({}, { [LISTS]: { value: real.events }, ...this.eventGetters }),
      spawn: (bundle: Bundle) => {
        const entity = real.spawn(bundle);
        checkBundle(bundle);
        return entity;
      },
      add: (entity: number, bundle: Bundle) => {
        real.add(entity, bundle);
        checkBundle(bundle);
      },
      emit: (name: string, values?: Table) => {
        real.emit(name, values);
        const { emitters } = this.eventOrder.usageOf(name);
        if (!emitters.has(this.index)) emitters.set(this.index, real.tick);
        this.checkValues(name, events[name], values);
      },
    };
    const face = {} as Members;
    for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(real))) {
      Object.defineProperty(
        face,
        name,
        Object.hasOwn(replaced, name) ? { value: replaced[name], enumerable: true } : member,
      );
    }
    this.faces.set(world, Object.preventExtensions(face));
    return face;
  }

  private checkValues(owner: string, types: Readonly<Record<string, FieldType>>, values: Table | undefined): void {
    for (const field in values) {
      const value = values[field];
      if (typeof value === 'number' && !(value > -1 && value < 256)) this.check(owner, field, types[field], value);
    }
  }

  private check(owner: string, field: string, type: FieldType, value: unknown, site?: string): void {
    const isNumber = typeof value === 'number' && !Number.isNaN(value);
    if (isNumber && (type === 'f64' || type === 'f32')) return;
    const stored = describeField(type).item.convert(value);
    const item = typeof type === 'object' && 'item' in type ? type.item : type;
    if (isNumber && (item === 'f64' || item === 'f32' || stored === Math.trunc(value))) return;
    const place = `${owner}.${field}`;
    this.warnings.raise(isNumber ? 'overflow' : 'not a number', place, this.face.tick, this.lastSystem, () => [
      isNumber
        ? `stored ${value} in ${place}, which wraps to ${stored}; if that is meant, write ${item === 'u8' ? '& 255' : '| 0'}`
        : `stored ${value} in ${place}`,
      site === undefined ? sourceOf(new Error()) : parseSite(site),
    ]);
  }
}
