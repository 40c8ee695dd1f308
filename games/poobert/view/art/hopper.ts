import type { Sprite } from 'tickproof';
import { sprite } from './sprites.js';

/** A hopper in one set of colours: a swirl on two feet, with a trumpet of a nose. */
interface Poses {
  readonly up: Sprite;
  readonly down: Sprite;
  readonly hit: Sprite;
}

function posesOf(colors: readonly string[]): Poses {
  return {
    up: sprite(
      colors,
      `
      .....bb......bb.
      ......bb....brrb
      ....bbcab..baarb
      ...bacaaabbaabb.
      ...bwwkwwkaab...
      ..bawwwwwwaab...
      ..baaaaaaaab....
      .bbbbbbbbaaab...
      .bacccaaaaaab...
      ..bbbbbbbbbb....
      ....bwb.bwb.....
      ....bbbbbbbb....`,
      '...a...r ..aaa.a. ..wawa.. .aaaaa.. .aaaaa.. ..b.b...',
    ),
    down: sprite(
      colors,
      `
      .....bb.........
      ......bb........
      ....bbcab.......
      ...bacaaab......
      ...bwwwbwwb.....
      ..bawwkawkb.....
      ..baaaaaaaabb...
      .bbbbbbbbaaaab..
      .bacccaaabbaaab.
      ..bbbbbbbb.baarb
      ....bwb.bwb.brrb
      ....bbbbbbbb.bb.`,
      '...a.... ..aaa... ..waw... .aaaaa.. .aaaaaa. ..b.b..r',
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
      bbbbbbbbbbbbbbbb`,
      '........ ........ ........ ..aaaa.. .akaaka. baaaaaab',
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
