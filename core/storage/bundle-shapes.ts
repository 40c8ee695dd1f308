import { unknownName } from '../errors.js';
import { isNumeric } from '../field-types.js';
import type { Archetype, Archetypes } from './archetypes.js';
import type { ComponentLayout, Layout } from './layout.js';

/** Bundles made at run time can come in ever new shapes, so past this many all are forgotten. */
const MOST_SHAPES = 16_384;

/** The names that a bundle has given so far, in order, to an entity of one archetype. */
export class Shape {
  /** What followed last time. Bundles come in few shapes, so this mostly saves looking a name up. */
  nextComponent: Shape | undefined = undefined;
  nextField: Shape | undefined = undefined;
  /** All that has followed, by a component's name or a field's place. */
  longer: Map<string | number, Shape> | undefined = undefined;

  constructor(
    /** The last name. */
    readonly name: string,
    /** The entity's archetype, if the bundle ends here. */
    readonly archetype: Archetype,
    /** The places of the numeric fields that it gains without a value, if the bundle ends here. */
    readonly blanks: readonly number[],
    /** The index of the last component. */
    readonly component: number,
    /** If the last name is a field's, its place among the arena's arrays. */
    readonly place: number,
    /** Whether the last name is that of a new component with fields that are no numbers. */
    readonly opensBoxed: boolean,
  ) {}
}

/** The shapes of the bundles that have been given to entities of some archetypes. */
export class Shapes {
  private starts: (Shape | undefined)[] = [];
  private count = 0;

  constructor(
    private readonly layout: Layout,
    private readonly archetypes: Archetypes,
  ) {}

  /** The shape of an empty bundle. */
  startOf(archetype: Archetype): Shape {
    return this.starts[archetype.id] ?? this.addStart(archetype);
  }

  /** It throws if there is no such component. */
  withComponent(shape: Shape, name: string): Shape {
    shape.nextComponent = shape.longer?.get(name) ?? this.keep(shape, name, this.makeComponent(shape, name));
    return shape.nextComponent;
  }

  /** Undefined unless the last component has such a field, and it is a number. */
  withField(shape: Shape, name: string): Shape | undefined {
    const { fields, numbers } = this.layout.components[shape.component];
    let rank = 0;
    for (const field of fields) {
      if (!isNumeric(field)) continue;
      const place = numbers[rank++];
      if (field.name !== name) continue;
      const blanks = (): number[] => shape.blanks.filter((other) => other !== place);
      shape.nextField =
        shape.longer?.get(place) ??
        this.keep(shape, place, new Shape(name, shape.archetype, blanks(), shape.component, place, false));
      return shape.nextField;
    }
    return undefined;
  }

  private makeComponent({ archetype, blanks }: Shape, name: string): Shape {
    const { byName } = this.layout;
    const component: ComponentLayout | undefined = byName.get(name);
    if (component === undefined) throw new TypeError(unknownName('component', name, [...byName.keys()]));
    const { index, fields, numbers } = component;
    if (archetype.components.includes(component)) return new Shape(name, archetype, blanks, index, -1, false);
    const gained = this.archetypes.toggle(archetype, index);
    return new Shape(name, gained, [...blanks, ...numbers], index, -1, numbers.length < fields.length);
  }

  private keep(shape: Shape, key: string | number, longer: Shape): Shape {
    if (++this.count > MOST_SHAPES) {
      this.starts = [];
      this.count = 0;
    }
    shape.longer ??= new Map();
    shape.longer.set(key, longer);
    return longer;
  }

  private addStart(archetype: Archetype): Shape {
    const start = new Shape('', archetype, [], -1, -1, false);
    while (this.starts.length <= archetype.id) this.starts.push(undefined);
    this.starts[archetype.id] = start;
    return start;
  }
}
