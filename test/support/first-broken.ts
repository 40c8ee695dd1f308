import { checkGame } from 'tickproof/testing';

const FOUND = Symbol('a failure was found');

/** Whether a check comes to a failing run. It is left before it shrinks that, which keeps its property and is most of its time. */
export function finds(game, settings = {}) {
  const onProgress = (progress) => {
    if (progress.phase === 'shrinking') throw FOUND;
    settings.onProgress?.(progress);
  };
  try {
    return checkGame(game, { ...settings, onProgress }).failure?.replay !== undefined;
  } catch (thrown) {
    if (thrown !== FOUND) throw thrown;
    return true;
  }
}

/** The name of the game's own property that fails a check, if one does. */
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
  finds({ ...game, properties }, settings);
  return broken;
}
