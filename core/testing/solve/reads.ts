import type { ReadonlyWorld } from '../../world.js';

/** The first part of a game that was seen to read the tick, and the first to read the input of the tick before. */
export interface Reads {
  tick: string | undefined;
  input: string | undefined;
}

/** One part of a game, and what it has read. */
export interface Reader {
  readonly name: string;
  readonly reads: Reads;
  /** Told of each action that it asks about, and each axis as in `aim=`. */
  readonly onInput: ((name: string, player?: number) => void) | undefined;
  /** Whether it has read a tick's events or input, which are no part of the state that the tick leads to. */
  hasReadTransient: boolean;
}

const WATCH = Symbol('watch');

interface Watched {
  readonly [WATCH]: { readonly world: ReadonlyWorld; readonly reader: Reader };
}

// Every watched world has these same functions, since V8 gives up on objects that differ only in a getter.
const GETTERS = new Map<string, (this: Watched) => unknown>()
  .set('tick', function () {
    const { world, reader } = this[WATCH];
    reader.reads.tick ??= reader.name;
    return world.tick;
  })
  .set('events', function () {
    const { world, reader } = this[WATCH];
    reader.hasReadTransient = true;
    return world.events;
  })
  .set('outcome', function () {
    return this[WATCH].world.outcome;
  });

/**
 * The same world, which notes what is read of it. During and just after a tick only `pressed` depends on the last
 * input. Before a tick, all that the input shows is the last input.
 */
export function watchReads<W extends object>(given: W, reader: Reader, when: 'before' | 'during'): W {
  const world = given as unknown as ReadonlyWorld;
  const noting =
    <Answer>(ask: (name: string, player?: number) => Answer, isOfLastInput: boolean, suffix = '') =>
    (name: string, player?: number): Answer => {
      reader.hasReadTransient = true;
      if (isOfLastInput) reader.reads.input ??= reader.name;
      reader.onInput?.(name + suffix, player);
      return ask(name, player);
    };
  const { held, axis, pressed } = world.input;
  const isBefore = when === 'before';
  const input = {
    held: noting(held, isBefore),
    axis: noting(axis, isBefore, '='),
    pressed: noting(pressed, !isBefore),
  };
  const watched = Object.defineProperty({}, WATCH, { value: { world, reader } });
  for (const [name, value] of Object.entries({ ...world, input })) {
    const get = GETTERS.get(name);
    Object.defineProperty(watched, name, get ? { get, enumerable: true } : { value, enumerable: true });
  }
  return Object.preventExtensions(watched) as W;
}
