// Whole default checks of the built-in games.
import { poobert, underwater } from 'tickproof/games';
import { assertGame, checkGame } from 'tickproof/testing';
import { expect, test } from 'vitest';

test("Poo*Bert's properties hold in every mode, and every power, place and enemy effect and the last level are reached", () => {
  const { sometimes } = assertGame(poobert);
  expect(Object.values(sometimes).filter((runs) => runs > 0)).toHaveLength(21);
});

test('Underwater passes its check, which reaches every sometimes', () => {
  const { failure, sometimes } = checkGame(underwater, { seed: 1 });
  expect(failure).toBeUndefined();
  expect(Object.keys(sometimes).filter((name) => sometimes[name] > 0)).toEqual(
    Object.keys(underwater.properties.sometimes),
  );
});
