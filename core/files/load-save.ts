import { Engine } from '../engine.js';
import { InputError, unknownName } from '../errors.js';
import type { Game } from '../game.js';
import type { FieldType, Schema } from '../schema.js';
import type { Simulation } from '../simulation.js';
import { requireGame, within } from './envelope.js';
import { parseJson } from './json.js';
import { readSave, type Save } from './save.js';
import { checkAction } from './script.js';

/** Makes a simulation from the text of a save. Fields that the game has gained since are 0. */
export function loadSave<S extends Schema>(game: Game<S>, text: string): Simulation<S> {
  return openSave(game, readSave(parseJson(text, 'save'), 'save'));
}

export function openSave<S extends Schema>(game: Game<S>, save: Save): Simulation<S> {
  requireGame(save, game, 'save');
  return within('save', () => {
    const engine = new Engine(game, save.options);
    const { schema } = game;
    for (const name of Object.keys(save.state)) requireKnown('state entry', name, schema.state);
    const state = Object.entries(schema.state).map(([name, start]) => save.state[name] ?? start);
    const held = save.held.map((actions, player) =>
      actions.reduce((bits, action) => {
        checkAction(action, player, engine, { source: 'held' });
        return bits | engine.buttons.bitOf(action);
      }, 0),
    );
    const [a, b, c, d] = save.random;
    const { seed, tick, outcome } = save;
    engine.assume({ seed, tick, outcome, isFromSetup: false, random: { a, b, c, d }, held, state });
    placeEntities(engine, save.entities);
    return engine as unknown as Simulation<S>;
  });
}

function requireKnown(noun: string, name: string, known: object, source?: string): void {
  if (!Object.hasOwn(known, name)) throw new InputError(unknownName(noun, name, Object.keys(known)), { source });
}

function placeEntities({ game, store, structure }: Engine, entities: Save['entities']): void {
  const ids = new Set<number>(entities.map(({ id }) => id));
  const types: Record<FieldType, readonly [string, (value: number) => boolean]> = {
    f64: ['a number', () => true],
    f32: ['within the range of an f32', (value) => !Number.isFinite(value) || Number.isFinite(Math.fround(value))],
    i32: ['an i32, a whole number from -2147483648 to 2147483647', (value) => (value | 0) === value],
    u8: ['a u8, a whole number from 0 to 255', (value) => (value & 255) === value],
    entity: ['0 or the id of an entity in the save', (value) => value === 0 || ids.has(value)],
  };
  const declared = game.schema.components;
  for (const { id, ...components } of entities) {
    const source = `entity ${id}`;
    if (id > store.capacity)
      throw new InputError(`the id is above the game's capacity of ${store.capacity}`, { source });
    for (const [name, values = {}] of Object.entries(components)) {
      requireKnown('component', name, declared, source);
      for (const [field, value] of Object.entries(values)) {
        requireKnown(`field of ${name}`, field, declared[name], source);
        const [expected, fits] = types[declared[name][field]];
        if (!fits(value)) throw new InputError(`${name}.${field} must be ${expected}, not ${value}`, { source });
      }
    }
    structure.spawnAt(id, components);
  }
}
