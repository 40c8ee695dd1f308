import { formatSave, InputError, loadSave, type Simulation, sceneOf } from 'tickproof';
import { formatValue, messageOf } from '../core/internal.js';

/** Refuses a loaded state that the game's view throws at, and names the entry of `state` that is to blame, if one is. */
export function requireViewable(simulation: Simulation, source: string): void {
  try {
    sceneOf(simulation);
  } catch (cause) {
    const { game } = simulation;
    const save = JSON.parse(formatSave(simulation));
    // An entry that a save lacks takes its starting value.
    const isViewableWithout = (name: string): boolean => {
      try {
        return Boolean(
          sceneOf(loadSave(game, JSON.stringify({ ...save, state: { ...save.state, [name]: undefined } }))),
        );
      } catch {
        return false;
      }
    };
    const name = Object.keys(save.state).find(isViewableWithout);
    const reason =
      name === undefined
        ? `${game.name} cannot show this state, so the file may have been edited; its view says: ${messageOf(cause)}`
        : `state.${name} is ${formatValue(save.state[name])}, which ${game.name} cannot show; correct it in the file`;
    throw new InputError(reason, { source }, { cause });
  }
}
