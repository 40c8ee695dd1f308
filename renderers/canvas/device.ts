import type { Input } from 'tickproof';

interface Binding {
  readonly player?: number;
}

/** Whom a pointer or gamepads serve, and whom they tell. */
export interface DeviceSettings {
  /** The players whose bindings count, from 0. By default, all. */
  readonly players?: readonly number[];
  /** Called after a bound button has been pressed, as for "press to start". */
  readonly onPress?: () => void;
}

export function seated<B extends Binding>(bindings: readonly B[], count: number, players?: readonly number[]): B[] {
  return bindings.filter(({ player = 0 }) => player < count && (players?.includes(player) ?? true));
}

/** One tick's input from the word that each binding gives, if any. Of several for one axis, the last counts. */
export function inputOf<B extends Binding>(bindings: readonly B[], wordOf: (binding: B) => string | undefined): Input {
  const moves: Map<string, string>[] = [];
  for (const binding of bindings) {
    const { player = 0 } = binding;
    while (moves.length <= player) moves.push(new Map());
    const word = wordOf(binding);
    if (word !== undefined) moves[player].set(word.replace(/=.*/, '='), word);
  }
  return moves.map((words) => [...words.values()]);
}
