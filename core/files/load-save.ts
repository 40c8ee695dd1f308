import { Engine } from '../engine/engine.js';
import { InputError, unknownName } from '../errors.js';
import { FIELD_TYPES } from '../field-types.js';
import type { Game } from '../game.js';
import type { Schema } from '../schema.js';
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
  const declared = game.schema.components;
  for (const { id, ...components } of entities) {
    const source = `entity ${id}`;
    if (id > store.capacity)
      throw new InputError(`the id is above the game's capacity of ${store.capacity}`, { source });
    for (const [name, values = {}] of Object.entries(components)) {
      requireKnown('component', name, declared, source);
      for (const [field, value] of Object.entries(values)) {
        requireKnown(`field of ${name}`, field, declared[name], source);
        const { expected, fits, isReference } = FIELD_TYPES[declared[name][field]];
        if (!fits(value) || (isReference && value !== 0 && !ids.has(value)))
          throw new InputError(`${name}.${field} must be ${expected}, not ${value}`, { source });
      }
    }
    structure.spawnAt(id, components);
  }
}
