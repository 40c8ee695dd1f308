import { InputError, quote } from '../../errors.js';
import type { Game } from '../../game.js';
import { type Input, restOf } from '../../input.js';

/** Without `moves`, how many inputs may be tried from each state. */
const MOST_COMBINATIONS = 256;

export function isEnumerable({ moves, schema: { actions, axes } }: Game, players: number): boolean {
  let each = 1;
  for (const size of [...actions.map(() => 2), ...Object.values(axes).map(({ min, max }) => max - min + 1)])
    each *= size;
  let count = 1;
  for (let player = 0; player < players; player++) count *= each;
  return moves !== undefined || count <= MOST_COMBINATIONS;
}

/** For each player, every combination of actions and axes. The plainest come first, so that a way has no idle presses. */
export function everyMove(game: Game, players: number): Input[] {
  if (!isEnumerable(game, players)) {
    throw new InputError(
      `its actions and axes make over ${MOST_COMBINATIONS} inputs a tick; give it moves, to list those worth trying`,
      { source: `game ${quote(game.name)}` },
    );
  }
  if (players === 0) return [];
  const settings = Object.entries(game.schema.axes).map(([name, range]) =>
    Array.from({ length: range.max - range.min + 1 }, (_, index) => range.min + index)
      .filter((value) => value !== restOf(range))
      .map((value) => `${name}=${value}`),
  );
  let moves: string[][] = [[]];
  for (const words of [...game.schema.actions.map((action) => [action]), ...settings]) {
    moves = [...moves, ...words.flatMap((word) => moves.map((move) => [...move, word]))];
  }
  return Array(players).fill(moves.sort((one, other) => one.length - other.length));
}

/** How many inputs the players' moves make together. */
export function countChoices(moves: readonly Input[]): number {
  let count = 1;
  for (let player = 0; player < moves.length; player++) count *= moves[player].length;
  return count;
}

/** The input with this index, in which each player's move is a digit. */
export function inputOf(moves: readonly Input[], choice: number): Input {
  const input = new Array<readonly string[]>(moves.length);
  for (let player = 0, rest = choice; player < moves.length; player++) {
    const { length } = moves[player];
    input[player] = moves[player][rest % length];
    rest = (rest / length) | 0;
  }
  return input;
}
