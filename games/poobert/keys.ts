import type { KeyBinding } from 'tickproof';
import { ACTIONS } from './data.js';

/**
 * Each player's keys, in the order of `ACTIONS`. The hops are a square of keys under one hand, each in the corner that
 * it leads to, with the powers in the square beside it.
 */
const LAYOUTS = [
  ['a', 's', 'z', 'x', 'd', 'c', 'f', 'v'],
  ['k', 'l', ',', '.', 'j', 'm', 'h', 'b'],
];

export const keys = LAYOUTS.flatMap((layout, player) =>
  ACTIONS.map((action, at): KeyBinding<typeof action> => ({ action, player, keys: [layout[at]], mode: 'tap' })),
);
