import { Engine } from '../engine/engine.js';
import { InputError, unknownName } from '../errors.js';
import { describeField, type FieldDescription, typeOfEntry } from '../field-types.js';
import type { Game } from '../game.js';
import type { Fields, Schema } from '../schema.js';
import type { Simulation } from '../simulation.js';
import { requireGame, within } from './envelope.js';
import { parseJson } from './json.js';
import { readSave, type Save } from './save.js';
import { checkMove } from './script.js';
import { faultOfValue } from './values.js';

/** Makes a simulation from the text of a save. Fields that the game has gained since have their starting values. */
export function loadSave<S extends Schema>(game: Game<S>, text: string): Simulation<S> {
  return openSave(game, readSave(parseJson(text, 'save'), 'save'));
}

export function openSave<S extends Schema>(game: Game<S>, save: Save): Simulation<S> {
  requireGame(save, game, 'save');
  return within('save', () => {
    const engine = new Engine(game, save.options);
    const ids = new Set<number>(save.entities.map(({ id }) => id));
    const { state } = game.schema;
    for (const [name, value] of Object.entries(save.state)) {
      requireKnown('state entry', name, state);
      const fault = faultOfValue(`state.${name}`, describeField(typeOfEntry(state[name])), value, ids);
      if (fault) throw new InputError(fault);
    }
    for (const [player, move] of save.held.entries()) checkMove(move, player, engine, { source: 'held' });
    const held = engine.inputState.encode(save.held);
    const [a, b, c, d] = save.random;
    const { seed, tick, outcome } = save;
    engine.assume({ seed, tick, outcome, isFromSetup: false, random: { a, b, c, d }, held });
    placeEntities(engine, save.entities, ids);
    engine.state.start(save.state);
    engine.store.boxed.settle(false);
    engine.store.boxed.measure();
    return engine as unknown as Simulation<S>;
  });
}

function requireKnown(noun: string, name: string, known: object, source?: string): void {
  if (!Object.hasOwn(known, name)) throw new InputError(unknownName(noun, name, Object.keys(known)), { source });
}

function placeEntities({ game, store, structure }: Engine, entities: Save['entities'], ids: ReadonlySet<number>): void {
  const describe = (fields: Fields): Record<string, FieldDescription> =>
    Object.fromEntries(Object.entries(fields).map(([name, type]) => [name, describeField(type)]));
  const declared = Object.fromEntries(
    Object.entries(game.schema.components).map(([name, fields]) => [name, describe(fields)]),
  );
  for (const { id, ...components } of entities) {
    const source = `entity ${id}`;
    if (id > store.capacity)
      throw new InputError(`the id is above the game's capacity of ${store.capacity}`, { source });
    for (const [name, values = {}] of Object.entries(components)) {
      requireKnown('component', name, declared, source);
      for (const [field, value] of Object.entries(values)) {
        requireKnown(`field of ${name}`, field, declared[name], source);
        const fault = faultOfValue(`${name}.${field}`, declared[name][field], value, ids);
        if (fault) throw new InputError(fault, { source });
      }
    }
    structure.spawn(components, id);
  }
}
