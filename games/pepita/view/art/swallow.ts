// Each sprite has three pixels to a scene unit, and a `smaller` drawing with one, which an 80x24 terminal shows.
import type { Sprite } from 'tickproof';

const FEATHERS = { d: '#101d4a', n: '#1b3380', b: '#3a6fd8', r: '#e0502a', w: '#fff6e3', c: '#e3cba5', y: '#f2a71b' };
const ASHES = { d: '#4a4a4a', n: '#666666', b: '#8c8c8c', r: '#7a7a7a', w: '#d4d4d4', c: '#adadad', y: '#595959' };
const EYE = { o: '#ffffff', k: '#000000' };

const WINGS_UP = [
  '.....dn.................',
  '.....dbnn...............',
  '......dbbn..............',
  '......dbbbn.............',
  '.......dbbbn.....nnnn...',
  '.......dbbbbn...nbbbnr..',
  'dd......dbbbbn.nnboonrr.',
  '.ddd.....dbbbbnnnnoknryy',
  '...ddnn..nnbbbnnnnnnrry.',
  '.....nnnnnnnnnnnnrrrrr..',
  '...ddnnnwwwwwwwwnrrrrr..',
  '.ddd...cwwwwwwwwwnrrr...',
  'dd......ccwwwwwwwwn.....',
  '..........ccccccc.......',
  '........................',
];

const WINGS_DOWN = [
  '........................',
  '........................',
  '........................',
  '.................nnnn...',
  '................nbbbnr..',
  '...............nnboonrr.',
  'ddd.......nnnnnnnnoknryy',
  '..dddnnnnnnbbbbnnnnnrry.',
  '.....nnnnnbbbbbnnrrrrr..',
  '..dddnnnwdbbbbnwnrrrrr..',
  'ddd....cdbbbbnwwwnrrr...',
  '........dbbbnwwwwwn.....',
  '.......dbbbnccccc.......',
  '......dbbnn.............',
  '.....ddn................',
];

const PERCHED = [
  '........................',
  '...............nnnn.....',
  '..............nbbbnr....',
  '.............nnboonrr...',
  '.............nnnoknryy..',
  '............nnnnnnrry...',
  '..........nnnnnnrrrr....',
  '........nnbbbbnnrrrr....',
  '......nnbbbbbbnwnrrn....',
  'dd..ndbbbbbbbnwwwnnw....',
  '.ddddddbbbbnnwwwwww.....',
  '...ddnndddnwwwwwwwc.....',
  '.ddd....ccwwwwwwcc......',
  'dd........cyccyc........',
  '...........yy.yy........',
];

const SMALL_WINGS_UP = ['..b.....', '..bb.nn.', 'n..bnnry', '.nnwwwr.', 'n..ww...'];
const SMALL_WINGS_DOWN = ['........', '.....nn.', 'n.nnnnry', '.nbbwwr.', 'n.bw....'];
const SMALL_PERCHED = ['........', '....nn..', '..bbnry.', 'nbbwwr..', 'n..ww...'];
const BIG_PERCHED = [
  '.......nnn..',
  '......nnonr.',
  '......nnnryy',
  '....nnnnrrr.',
  'n..nbbbnwrr.',
  '.nnbbbnwwww.',
  'n..nnwwwww..',
  '.....wwww...',
];

/** Pepita's poses, facing right. */
export interface Poses {
  readonly wingsUp: Sprite;
  readonly wingsDown: Sprite;
  readonly perched: Sprite;
}

function posesIn(colors: Sprite['palette']): Poses {
  const palette = { ...colors, ...EYE };
  return {
    wingsUp: { palette, rows: WINGS_UP, smaller: [SMALL_WINGS_UP] },
    wingsDown: { palette, rows: WINGS_DOWN, smaller: [SMALL_WINGS_DOWN] },
    perched: { palette, rows: PERCHED, smaller: [BIG_PERCHED, SMALL_PERCHED] },
  };
}

export const SWALLOW = posesIn(FEATHERS);
export const GREY_SWALLOW = posesIn(ASHES);
