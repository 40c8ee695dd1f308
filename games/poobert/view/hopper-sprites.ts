import type { Sprite } from 'tickproof';
import { sprite } from './sprites.js';

/** A hopper in one set of colours: a swirl on two feet, with a trumpet of a nose. */
export interface Poses {
  readonly up: Sprite;
  readonly down: Sprite;
  readonly hit: Sprite;
}

function posesOf(colors: readonly string[]): Poses {
  return {
    up: sprite(
      colors,
      `
      ......bb.....bb.
      .......bb...bckb
      .....bbacb.bcccb
      ....baaaacbcccb.
      ....bbbwkwkccb..
      ...baaawwwwcb...
      ...baaaaaaacb...
      ..bbbbbbbbaabb..
      ..baaaaaaaaacb..
      ...bbbbbbbbbb...
      .....yy..yy.....
      .....yyy.yyy....`,
      '...a...c ..aaa.c. ..awwc.. .aaaaa.. .baaab.. ..y.y...',
    ),
    down: sprite(
      colors,
      `
      ......bb........
      .......bb.......
      .....bbacb......
      ....baaaacb.....
      ....bbwwbwwb....
      ...baawkawkb....
      ...baaaaaaccb...
      ..bbbbbbbbcccb..
      ..baaaaaaabcccb.
      ...bbbbbbbbbcccb
      .....yy..yy.bckb
      .....yyy.yyy.bb.`,
      '...a.... ..aaa... ..waw... .aaaac.. .baaabc. ..y.y..c',
    ),
    hit: sprite(
      colors,
      `
      ................
      ................
      ................
      ................
      ........bb......
      .....bbbacb.....
      ...bbaaaaacbb...
      ..bakakaakakab..
      .bbaakaaaakaabb.
      baaakakaakakaacb
      baaaaaaccaaaaacb
      yybbbbbbbbbbbbyy`,
      '........ ........ ........ ..aaaa.. .akaaka. yaaaaaay',
    ),
  };
}

/** Each player's colour, shade and highlight. */
export const PLAYER_COLORS = [
  ['#ff7a1a', '#8a2f08', '#ffc58a'],
  ['#ff4fc3', '#86125f', '#ffc2ec'],
] as const;

export const PLAYER_POSES = PLAYER_COLORS.map(posesOf);

export const FROZEN_POSES = posesOf(['#8fe3ff', '#2a6fb0', '#ffffff']);

export const SHIELD_COLORS = ['#ff4d4d', '#ffd23f', '#4dff88', '#3de0ff', '#7a7aff', '#f06bff'];

export const SHIELD_POSES = SHIELD_COLORS.map((color) => posesOf([color, '#3b2a6b', '#ffffff']));
