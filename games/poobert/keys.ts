import type { GamepadBinding, KeyBinding } from 'tickproof';
import { ACTIONS } from './data.js';

/**
 * Each player's keys, in the order of `ACTIONS`. The hops are a square of keys under one hand, each in the corner that
 * it leads to, with the powers on the keys beside it. The arrows serve too, turned an eighth clockwise.
 */
const LAYOUTS = [
  ['k left', 'l up', ', down', '. right', 'j space', 'm', 'h', 'u'],
  ['a', 's', 'z', 'x', 'd', 'c', 'f', 'v'],
];

/** In the same order. The direction pad is turned as the arrows are. */
const BUTTONS = ['left', 'up', 'down', 'right', 'south', 'east', 'west', 'north'] as const;

export const gamepad = LAYOUTS.flatMap((_, player) =>
  ACTIONS.map(
    (action, at): GamepadBinding<typeof action, never> => ({ action, player, button: BUTTONS[at], mode: 'tap' }),
  ),
);

export const keys = LAYOUTS.flatMap((layout, player) =>
  ACTIONS.map(
    (action, at): KeyBinding<typeof action> => ({
      action,
      player,
      keys: layout[at].split(' '),
      mode: 'tap',
      byPlace: true,
    }),
  ),
);
