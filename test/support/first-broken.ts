import { checkGame } from 'tickproof/testing';

const FOUND = Symbol('a failure was found');

/**
 * The name of the game's own property that fails a check, if one does. The check is left before it shrinks the failure,
 * which keeps its property and is most of its time.
 */
export function firstBroken(game, settings) {
  let broken: string | undefined;
  const watched = (tests = {}) =>
    Object.fromEntries(
      Object.entries(tests).map(([name, test]) => [
        name,
        (before, after) => {
          const holds = test(before, after);
          if (holds === false) broken ??= name;
          return holds;
        },
      ]),
    );
  const { always, steps, sometimes } = game.properties;
  const properties = { always: watched(always), steps: watched(steps), sometimes };
  const onProgress = ({ phase }) => {
    if (phase === 'shrinking') throw FOUND;
  };
  try {
    checkGame({ ...game, properties }, { ...settings, onProgress });
  } catch (thrown) {
    if (thrown !== FOUND) throw thrown;
  }
  return broken;
}
