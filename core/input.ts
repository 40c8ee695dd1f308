/** One tick's input: a list of held actions for each player. */
export type Input<Action extends string = string> = readonly (readonly Action[])[];

/** Nothing held, by one player or by all. */
export const NO_INPUT: readonly never[] = [];

export function describePlayers(count: number): string {
  return `the game has ${count} ${count === 1 ? 'player' : 'players'}`;
}

export function isSameInput(one: Input, other: Input): boolean {
  for (let player = Math.max(one.length, other.length) - 1; player >= 0; player--) {
    const held = one[player] ?? NO_INPUT;
    const otherHeld = other[player] ?? NO_INPUT;
    if (held.length !== otherHeld.length) return false;
    for (const action of held) if (!otherHeld.includes(action)) return false;
  }
  return true;
}
