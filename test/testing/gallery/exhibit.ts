import { defineGame, defineSchema } from 'tickproof';
import { checkGame } from 'tickproof/testing';

/** A game with one planted bug, and its correct twin. */
export interface Exhibit {
  readonly name: string;
  /** Makes the game afresh, with its closures unused. */
  readonly make: (isBroken: boolean) => ReturnType<typeof toy>;
  readonly property: string;
  readonly system?: string;
  /** What the failure's message must mention. */
  readonly mentions?: RegExp;
  /** The fewest ticks that show the bug, worked out from the rules. */
  readonly shortest: number;
}

/** A small game from the parts of a schema and of a game together. */
export function toy({
  actions = ['left', 'right', 'jump', 'fire'],
  components,
  state,
  options,
  data,
  events,
  ...game
}) {
  const schema = defineSchema({ actions, components, state, options, data, events });
  return defineGame({ name: 'toy', ticksPerSecond: 60, setup: () => {}, systems: [], ...game, schema });
}

/** Checks the broken game with default settings, and lists how the report falls short. */
export function judge({ make, property, system, mentions = /./, shortest }: Exhibit, seed: number) {
  const { failure, runs } = checkGame(make(true), { seed });
  if (failure?.tick === undefined) return { tick: undefined, runs, shortfalls: ['not caught'] };
  const shortfalls = [
    failure.property !== property && `failed "${failure.property}"`,
    failure.system !== system && `blamed ${failure.system}`,
    !mentions.test(failure.message) && `said "${failure.message}"`,
    (failure.tick > 1.1 * shortest || failure.tick < shortest) && `shrank to ${failure.tick} ticks`,
  ];
  return { tick: failure.tick, runs, shortfalls: shortfalls.filter(Boolean) };
}
