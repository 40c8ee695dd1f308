import { engineOf } from '../engine/create-simulation.js';
import { drawFrom, RandomStream } from '../engine/random-stream.js';
import { InputError, messageOf, quote, unknownName } from '../errors.js';
import type { Bot, Game } from '../game.js';
import { describePlayers, type Input, NO_INPUT } from '../input.js';
import type { Random } from '../random.js';
import type { Schema } from '../schema.js';
import type { Simulation } from '../simulation.js';
import type { Move, ReadonlyWorld } from '../world.js';
import type { Controller } from './controllers.js';

/** Random input that sticks to what it was, as fingers do: a press or an axis's value lasts 8 ticks on average, and a rest 24. */
function fidget(
  { actions, axes }: Schema,
  input: Pick<ReadonlyWorld['input'], 'held' | 'axis'>,
  player: number,
  { chance, int }: Random,
): string[] {
  const move = actions.filter((action) => chance(input.held(action, player) ? 7 / 8 : 1 / 24));
  for (const axis in axes)
    move.push(`${axis}=${chance(7 / 8) ? input.axis(axis, player) : int(axes[axis].min, axes[axis].max)}`);
  return move;
}

/** The inputs that a game calls legal for a player now. Give it the world that bots see. */
export function movesOf(game: Game, world: ReadonlyWorld, player: number): Input {
  const moves = game.moves?.(world, player);
  if (Array.isArray(moves) && moves.every(Array.isArray)) return moves;
  throw new TypeError("moves must return a list of inputs, each of them a list, as in [['left'], ['play', 'card=2']]");
}

/** A game's bots by name, after the two that every game has. */
export function botsOf<S extends Schema>(game: Game<S>): Readonly<Record<string, Bot<S>>> {
  const idle: Bot<S> = () => NO_INPUT;
  const random: Bot<S> = (world, player, chances) => {
    const loose = game as unknown as Game;
    if (game.moves === undefined) return fidget(loose.schema, world.input, player, chances) as Move<S>;
    const moves = movesOf(loose, world as unknown as ReadonlyWorld, player);
    return (moves.length === 0 ? NO_INPUT : chances.pick(moves)) as Move<S>;
  };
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
        engine.inputState.check(actions);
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
