import { defineGame, defineSchema } from 'tickproof';
import { checkGame } from 'tickproof/testing';

/** A game with one planted bug, and its correct twin. */
export interface Exhibit {
  readonly name: string;
  /** Makes the game afresh, with its closures unused. */
  readonly make: (isBroken: boolean) => ReturnType<typeof toy>;
  readonly property: string;
  /** Without one, any of the game's systems may be blamed. */
  readonly system?: string;
  /** What the failure's message must mention. */
  readonly mentions?: RegExp;
  /** The fewest ticks that show the bug, if the rules make that plain. */
  readonly shortest?: number;
}

/** A small game from the parts of a schema and of a game together. */
export function toy({
  actions = ['left', 'right', 'jump', 'fire'],
  axes,
  components,
  state,
  options,
  data,
  events,
  ...game
}) {
  const schema = defineSchema({ actions, axes, components, state, options, data, events });
  return defineGame({ name: 'toy', ticksPerSecond: 60, setup: () => {}, systems: [], ...game, schema });
}

const isSystemOf = ({ systems }, blamed) =>
  blamed === 'setup' || systems.some(({ name }, index) => blamed === (name || `systems[${index}]`));

/** Checks the broken game with default settings, and lists how the report falls short. */
export function judge({ make, property, system, mentions = /./, shortest }: Exhibit, seed: number) {
  const game = make(true);
  const { failure, runs } = checkGame(game, { seed });
  if (failure?.tick === undefined) return { tick: undefined, runs, shortfalls: ['not caught'] };
  const shortfalls = [
    failure.property !== property && `failed "${failure.property}"`,
    (system ? failure.system !== system : !isSystemOf(game, failure.system)) && `blamed ${failure.system}`,
    !mentions.test(failure.message) && `said "${failure.message}"`,
    (failure.tick > 1.1 * shortest || failure.tick < shortest) && `shrank to ${failure.tick} ticks`,
  ];
  return { tick: failure.tick, runs, shortfalls: shortfalls.filter(Boolean) };
}
