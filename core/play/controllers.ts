import { type Input, mergeMoves, NO_INPUT } from '../input.js';

/** A source of input: a keyboard, a bot or a script. It is read once before each tick. */
export interface Controller {
  read(): Input;
}

/** One tick's input from several controllers: an action is held if any of them holds it, and the last to give an axis sets it. */
export function readControllers(controllers: readonly Controller[]): Input {
  if (controllers.length === 1) return controllers[0].read();
  const merged: string[][] = [];
  for (const controller of controllers) {
    for (const [player, actions] of controller.read().entries())
      merged[player] = mergeMoves(merged[player] ?? NO_INPUT, actions);
  }
  return merged;
}
