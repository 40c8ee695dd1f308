import { InputError, type Place, quote, unknownName } from './errors.js';

/** One tick's input: for each player, a list of held actions and of axis settings such as `'aim=90'`. */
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

/** The whole numbers that an axis can have, both ends included. */
export interface AxisRange {
  readonly min: number;
  readonly max: number;
}

/** As much of a schema as says which input it takes. */
export interface Controls {
  readonly actions: readonly string[];
  readonly axes?: Readonly<Record<string, AxisRange>>;
}

/** The value of an axis that is not given. */
export const restOf = ({ min, max }: AxisRange): number => Math.max(min, Math.min(max, 0)) | 0;

export const isAxisSetting = (word: string): boolean => typeof word === 'string' && word.includes('=');

/** The axis that a setting such as `aim=90` names. An action has none. */
export const axisOf = (word: string): string | undefined =>
  isAxisSetting(word) ? word.slice(0, word.indexOf('=')) : undefined;

export const settingOf = (word: string): number => Number(word.slice(word.indexOf('=') + 1));

/** Refuses a word of input that is neither one of these actions nor a setting of one of these axes. */
export function checkWord(word: string, { actions, axes = {} }: Controls, place?: Place): void {
  const axis = axisOf(word);
  if (axis === undefined) {
    if (actions.includes(word)) return;
    const isAxis = Object.hasOwn(axes, word);
    throw new InputError(
      isAxis ? `axis ${word} needs a value, as in ${word}=${axes[word].max}` : unknownName('action', word, actions),
      place,
    );
  }
  if (!Object.hasOwn(axes, axis)) {
    const isAction = actions.includes(axis);
    throw new InputError(
      isAction ? `action ${axis} takes no value` : unknownName('axis', axis, Object.keys(axes)),
      place,
    );
  }
  const { min, max } = axes[axis];
  const value = settingOf(word);
  if (/^[^=]*=[+-]?\d+$/.test(word) && value >= min && value <= max) return;
  throw new InputError(
    `axis ${axis} takes a whole number from ${min} to ${max}, not ${quote(word.slice(axis.length + 1))}`,
    place,
  );
}

/** Refuses one player's list if it gives an axis two values. */
export function checkOneValueEach(words: readonly string[], place?: Place): void {
  for (let index = 1; index < words.length; index++) {
    const axis = axisOf(words[index]);
    const first = axis === undefined ? undefined : words.find((word) => axisOf(word) === axis);
    if (first === undefined || settingOf(first) === settingOf(words[index])) continue;
    throw new InputError(`${first} and ${words[index]} give one axis two values`, place);
  }
}

/** One player's input from two sources: the actions of both, and the later one's value of an axis that both give. */
export function mergeMoves(earlier: readonly string[], later: readonly string[]): string[] {
  const axes = later.filter(isAxisSetting).map(axisOf);
  const kept = earlier.filter((word) => !axes.includes(axisOf(word)));
  return [...kept, ...later.filter((word) => !kept.includes(word))];
}
