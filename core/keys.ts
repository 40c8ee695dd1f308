import { InputError, quote, unknownName } from './errors.js';
import { type Controls, checkWord, isAxisSetting } from './input.js';
import { LIMITS } from './limits.js';

/**
 * Which keys give an action. A key is a lower-case character such as `a`, `1` or `,`, or one of `left`, `right`, `up`,
 * `down`, `space` and `enter`.
 */
export interface KeyBinding<Action extends string = string> {
  /** An action, or an axis setting such as `'moveX=-100'`. */
  readonly action: Action;
  readonly keys: readonly string[];
  /** A tap holds the action for one tick per press. A hold lasts while the key is down. */
  readonly mode: 'tap' | 'hold';
  /** Counts from 0, the default. */
  readonly player?: number;
  /**
   * What a hold does in a terminal that reports no key releases. `latch`, the default, lasts until another latch of that
   * player or a stop key; `toggle` lasts until its key is pressed again; `tap` is a tap.
   */
  readonly withoutRelease?: 'latch' | 'toggle' | 'tap';
  /** The keys that end this latch. `backspace` always does. */
  readonly stop?: readonly string[];
  /** The keys are chosen for where they lie on a US keyboard, as WASD are, and keep that place on other layouts. */
  readonly byPlace?: boolean;
}

const NAMED_KEYS = ['left', 'right', 'up', 'down', 'space', 'enter'];

export function checkKeys(bindings: readonly KeyBinding[], controls: Controls, source: string): void {
  const { actions } = controls;
  const example = "{ action: 'left', keys: ['left', 'a'], mode: 'hold' }";
  if (!Array.isArray(bindings)) throw new InputError(`keys must be a list of bindings such as ${example}`, { source });
  for (const [index, binding] of bindings.entries()) {
    const refuse = (reason: string): never => {
      throw new InputError(`keys[${index}]: ${reason}`, { source });
    };
    if (!Array.isArray(binding?.keys) || !['tap', 'hold'].includes(binding.mode))
      refuse(`expected a binding such as ${example}`);
    const { action, keys, stop = [], player = 0, withoutRelease = 'latch', byPlace = false } = binding as KeyBinding;
    if (isAxisSetting(action)) checkWord(action, controls, { source: `${source}: keys[${index}]` });
    else if (!actions.includes(action)) refuse(unknownName('action', action, actions));
    if (!Number.isInteger(player) || player < 0 || player >= LIMITS.players)
      refuse(`${quote(player)} is no player's index`);
    if (!['latch', 'toggle', 'tap'].includes(withoutRelease)) refuse('withoutRelease must be latch, toggle or tap');
    if (typeof byPlace !== 'boolean') refuse('byPlace must be true or false');
    for (const key of [...keys, ...stop]) {
      if (NAMED_KEYS.includes(key) || (/^\S$/u.test(key) && key === String(key).toLowerCase())) continue;
      refuse(`unknown key ${quote(key)}; use a lower-case character or one of ${NAMED_KEYS.join(', ')}`);
    }
  }
}

/** For the first two players of a game without `keys`: their directions, and keys for their other actions in order. */
const DEFAULT_KEYS = [
  { directions: ['left', 'right', 'up', 'down'], others: ['space', 'enter', 'm', 'k', 'l', 'j', 'u', 'i', 'o'] },
  { directions: ['a', 'd', 'w', 's'], others: ['f', 'g', 'e', 'c', 'v', 'x', 'z', 't', 'b'] },
];

/** The key bindings of a simulation's players: the game's own, or else arrows and WASD with further keys in order. */
export function keysOf(simulation: {
  readonly game: { readonly keys?: readonly KeyBinding[]; readonly schema: { readonly actions: readonly string[] } };
  readonly players: number;
}): readonly KeyBinding[] {
  const { game, players } = simulation;
  if (game.keys) return game.keys.filter(({ player = 0 }) => player < players);
  const { actions } = game.schema;
  const directionOf = (action: string): number => DEFAULT_KEYS[0].directions.indexOf(action);
  const plain = actions.filter((action) => directionOf(action) < 0);
  return DEFAULT_KEYS.slice(0, players).flatMap(({ directions, others }, player) => {
    const stop = directions.filter((_, index) => !actions.some((action) => directionOf(action) === index));
    return actions.flatMap((action): KeyBinding[] => {
      if (directionOf(action) >= 0)
        return [{ action, player, keys: [directions[directionOf(action)]], mode: 'hold', stop, byPlace: true }];
      const key = others[plain.indexOf(action)];
      return key ? [{ action, player, keys: [key], mode: 'hold', withoutRelease: 'tap', byPlace: true }] : [];
    });
  });
}
