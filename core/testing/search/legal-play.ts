import type { Engine } from '../../engine/engine.js';
import { type Input, isAxisSetting, isSameInput, NO_INPUT } from '../../input.js';
import type { Random } from '../../random.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';

/** How often a segment lets a style's own input through, legal or not, with each rate as likely as the next. */
const ILLEGAL_RATES = [0, 0, 0, 0, 0, 1 / 64, 1 / 64, 1 / 8, 1 / 8, 1];

/** Turns one player's made-up input into one of the game's `moves`, most of the time. */
export function legalPlay(
  instrumented: InstrumentedGame,
  engine: Engine,
  player: number,
  random: Random,
): (madeUp: readonly string[]) => readonly string[] {
  const illegalRate = random.pick(ILLEGAL_RATES);
  // A game that reads presses needs rests between moves, and one in real time needs a move to be held.
  const keepsRests = random.chance(0.3);
  const keepsHolds = random.chance(0.3);
  let lastMadeUp: readonly string[] | undefined;
  let last: readonly string[] = NO_INPUT;
  return (madeUp) => {
    if (random.chance(illegalRate) || (keepsRests && madeUp.every(isAxisSetting))) return madeUp;
    const choose = (moves: Input): Input => {
      const isHeld = keepsHolds && madeUp === lastMadeUp && moves.some((move) => isSameInput([move], [last]));
      return isHeld ? [last] : [moves.length === 0 ? NO_INPUT : [...random.pick(moves)]];
    };
    [last] = instrumented.moves(engine, player, choose);
    lastMadeUp = madeUp;
    return last;
  };
}
