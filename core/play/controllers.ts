import type { Input } from '../input.js';

/** A source of input: a keyboard, a bot or a script. It is read once before each tick. */
export interface Controller {
  read(): Input;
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
