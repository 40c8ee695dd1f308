import { InputError, messageOf, quote, unknownName } from './errors.js';
import type { Hold } from './files/script.js';
import type { Bot, Game } from './game.js';
import { describePlayers, type Input } from './input.js';
import { drawFrom, RandomStream } from './random.js';
import type { Schema } from './schema.js';
import { engineOf, type Simulation } from './simulation.js';

/** A source of input: a keyboard, a bot or a script. It is read once before each tick. */
export interface Controller {
  read(): Input;
}

const NOTHING: readonly never[] = [];

/** A game's bots by name, after the two that every game has. */
export function botsOf<S extends Schema>(game: Game<S>): Readonly<Record<string, Bot<S>>> {
  const idle: Bot<S> = () => NOTHING;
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
    if (given === undefined) return () => NOTHING;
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

/** Plays a script's or a replay's inputs in order, and nothing after their end. */
export function createScriptController(inputs: readonly Hold[]): Controller {
  let index = 0;
  let played = 0;
  return {
    read: () => {
      for (; index < inputs.length && played >= inputs[index].ticks; index++) played = 0;
      played++;
      return index < inputs.length ? inputs[index].actions : NOTHING;
    },
  };
}

/** One tick's input from several controllers: an action is held if any of them holds it. */
export function readControllers(controllers: readonly Controller[]): Input {
  if (controllers.length === 1) return controllers[0].read();
  const merged: string[][] = [];
  for (const controller of controllers) {
    for (const [player, actions] of controller.read().entries())
      merged[player] = [...(merged[player] ?? []), ...actions];
  }
  return merged;
}
