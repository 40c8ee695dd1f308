import { engineOf } from '../engine/create-simulation.js';
import { drawFrom, RandomStream } from '../engine/random-stream.js';
import { InputError, messageOf, quote, unknownName } from '../errors.js';
import type { Bot, Game } from '../game.js';
import { describePlayers, NO_INPUT } from '../input.js';
import type { Schema } from '../schema.js';
import type { Simulation } from '../simulation.js';
import type { Controller } from './controllers.js';

/** A game's bots by name, after the two that every game has. */
export function botsOf<S extends Schema>(game: Game<S>): Readonly<Record<string, Bot<S>>> {
  const idle: Bot<S> = () => NO_INPUT;
  // It sticks to what it held, as fingers do: a press lasts 8 ticks on average, and a rest 24.
  const random: Bot<S> = ({ input }, player, { chance }) =>
    game.schema.actions.filter((action) => chance(input.held(action, player) ? 7 / 8 : 1 / 24));
  return { idle, random, ...game.bots };
}

export function botNamed(game: Game, name: string): Bot {
  const known = botsOf(game);
  if (!Object.hasOwn(known, name)) throw new InputError(unknownName('bot', name, Object.keys(known)));
  return known[name];
}

/** A game lists its best bot first. */
export const bestBotOf = (game: Game): string => Object.keys(game.bots ?? {})[0] ?? 'random';

/** Lets bots play, one for each player in order, by name or as a function. `undefined` leaves a player to others. */
export function createBotController<S extends Schema>(
  simulation: Simulation<S>,
  bots: readonly NoInfer<string | Bot<S> | undefined>[],
): Controller {
  const engine = engineOf(simulation);
  if (!Array.isArray(bots)) throw new InputError(`bots must be a list, with one for each player, not ${quote(bots)}`);
  if (bots.length > engine.players)
    throw new InputError(`got ${bots.length} bots, but ${describePlayers(engine.players)}`);
  const stream = new RandomStream(0);
  const random = drawFrom(stream);

  const seats = bots.map((given, player) => {
    if (given === undefined) return () => NO_INPUT;
    const bot = typeof given === 'function' ? (given as unknown as Bot) : botNamed(engine.game, given);
    return (): readonly string[] => {
      // Never the world's stream, and no memory between ticks: a resumed run then equals an unbroken one.
      stream.moveTo(`bot ${player} ${engine.tick} ${engine.seed}`);
      try {
        const actions = bot(engine.worlds.forBots, player, random);
        if (!Array.isArray(actions)) throw new TypeError(`a bot returns a list of actions, not ${quote(actions)}`);
        for (const action of actions) engine.buttons.bitOf(action);
        return actions;
      } catch (cause) {
        const name = typeof given === 'function' ? given.name || `of player ${player + 1}` : given;
        throw new Error(`${engine.game.name}, before tick ${engine.tick + 1}, bot ${name}: ${messageOf(cause)}`, {
          cause,
        });
      }
    };
  });
  return { read: () => seats.map((seat) => seat()) };
}
