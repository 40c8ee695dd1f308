// Each drawing has two pixels to a unit of the scene, and a smaller one with one, which is what an 80×24 terminal has.
// All face right.
import type { Sprite } from 'tickproof';
import type { EnemyKind } from '../../data.js';

const COMMON = { k: '#1a1030', w: '#ffffff', r: '#ff3355', y: '#ffd23f' };

function rowsOf(drawing: string): string[] {
  return drawing.trim().split(/\s+/);
}

/** `a`, `b` and `c` are a figure's own colour, its shade and its highlight. */
export function sprite([a, b, c]: readonly string[], large: string, small: string): Sprite {
  return { palette: { ...COMMON, a, b, c }, rows: rowsOf(large), smaller: [rowsOf(small)] };
}

export const ENEMY_SPRITES: Record<EnemyKind['tag'], Sprite> = {
  NormalSnake: sprite(
    ['#a855f7', '#5b21b6', '#dcb3ff'],
    `
    ....bbbbb...
    ...bacwkab..
    ...baawkaab.
    ...baaaaabrr
    ....baabb..r
    ...bbaabbb..
    ..baccccaab.
    ..bbbbbbbbb.
    .baccccccaab
    .bbbbbbbbbbb
    baaccccccaab
    .bbbbbbbbbb.`,
    '..aaw. ..aaar ..a... .aaaa. .bbbb. aaaaaa',
  ),
  PoisonSnake: sprite(
    ['#2fd14b', '#0d6b2a', '#c4ff5e'],
    `
    ...bbbbbb...
    .bbaaaaaabb.
    baarkaarkaab
    baaaaaaaaaab
    baabwbbwbaab
    baabwccwbaab
    .babccccbab.
    ..bbaccabb..
    ....bccb...b
    ..bbbccabbab
    .baaaaaaaab.
    ..bbbbbbbb..`,
    '.aaaa. araara aaccaa .bccb. ..aa.a .aaaa.',
  ),
  FreezeSnake: sprite(
    ['#2f9bff', '#1247a8', '#d6f6ff'],
    `
    ...c..c..c..
    ...cc.cc.c..
    ...bccccbb..
    .c.baaawkab.
    .ccbaaawkaab
    ..baabbbbbb.
    c.baab......
    ccbaaabbbb..
    ...bbaaaaab.
    c....bbbaab.
    bbbbbbaaaab.
    .baaaaabbb..`,
    '.c.c.c .aaawa .aa... ..aaa. c...aa aaaaa.',
  ),
  MegaBall: sprite(
    ['#f0263c', '#8f0f2a', '#ff9a9a'],
    `
    ............
    ............
    ....bbbb....
    ..bbaaaabb..
    ..bcwcaaab..
    .bacwaaaaab.
    .bacaaaaaab.
    .baaaaaaaab.
    .baaaaaaabb.
    ..baaaaabb..
    ..bbbbbbbb..
    ....bbbb....`,
    '...... ..aa.. .awaa. .aaaa. .aaab. ..bb..',
  ),
  Ugg: sprite(
    ['#b9692e', '#5e2f12', '#fff1d0'],
    `
    c..........c
    cc........cc
    .ccbbbbbbcc.
    .bbaaaaaabb.
    baakkaakkaab
    baaywaaywaab
    baaaaaaaaaab
    bacbbbbbbcab
    bacckkkkccab
    .baaaaaaaab.
    ..babbbbab..
    .bbb....bbb.`,
    'c....c caaaac ayaaya aaaaaa acbbca .b..b.',
  ),
  Wrongway: sprite(
    ['#14c9b8', '#08645f', '#a5fff0'],
    `
    .....bb.....
    ....bacb....
    ...baaacb...
    ..bawwwwcb..
    .baawwkkacb.
    baaawwkkaacb
    baaaaaaaaaab
    bbbbakkabbbb
    ...baaaab...
    ...baaaab...
    ...bb..bb...
    ..yyy..yyy..`,
    '..aa.. .awka. aaaaaa ..aa.. ..aa.. .y..y.',
  ),
};

export const PICKUP_SPRITES = {
  mine: sprite(
    ['#39405c', '#1a1030', '#aab4d8'],
    `
    ......y.y.
    .....ccy..
    ...bbc..y.
    ..baaabb..
    .bawcaaab.
    .bacaaaab.
    .baaaaaab.
    ..baaaab..
    ...bbbb...
    ..........`,
    '...yr ..c.. .bbb. .bwb. .bbb.',
  ),
  shield: sprite(
    ['#3d7bff', '#16307a', '#d9e8ff'],
    `
    ..........
    .bbbbbbbb.
    .baaccaab.
    .baaccaab.
    .bccccccb.
    .baaccaab.
    .baaccaab.
    ..baccab..
    ...baab...
    ....bb....`,
    '..... aawaa awwwa .awa. ..a..',
  ),
  speed: sprite(
    ['#ffc400', '#8a4b00', '#fff6b8'],
    `
    .....bbbb.
    ....bcab..
    ...bcab...
    ..bcabbbb.
    .bcaaaaab.
    .bbbbaab..
    ...baab...
    ..baab....
    ..bab.....
    ..bb......`,
    '..bab .bab. baaab .bab. bab..',
  ),
};

/** A laid mine, with its lamp off and on. */
export const MINE_SPRITES = ['#b3243c', '#ff3355'].map((lamp) =>
  sprite(
    ['#39405c', '#1a1030', lamp],
    '....cc.... .c.bccb.c. ..baaaab.. cbaccccabc .baaaaaab. ..bbbbbb..',
    '..c.. cbbbc .bbb.',
  ),
);

/** A pad on a spring. */
export const JUMP_SPRITE = sprite(
  ['#e8384f', '#2a2547', '#aab4d8'],
  `
  ..bbbbbbbb..
  .baawwwwaab.
  ..bbbbbbbb..
  ...bccbb....
  ....bbccb...
  ...bccbb....
  ..bbbbbbbb..
  ............`,
  'aawwaa ..bc.. ..cb.. .bbbb.',
);

export const SWITCH_SPRITE = sprite(
  ['#aab4d8', '#2a2547', '#ff9a9a'],
  `
  ........cr..
  ........rr..
  ......bab...
  .....bab....
  ....bab.....
  ...bbabbb...
  ..baaaaaab..
  ..bbbbbbbb..`,
  '....rr ...b.. ..b... .bbbb.',
);
