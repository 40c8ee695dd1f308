import type { Sprite } from 'tickproof';

const palette = { k: '#23202e', g: '#4a4560', w: '#ffffff', y: '#ffd93b', p: '#ff8fa3', r: '#c2183a', o: '#000000' };

const BROW = [
  '..kk.............kk..',
  '..kpkk.........kkpk..',
  '..kppkkkkkkkkkkkppk..',
  '..kpkkkkgggggkkkkpk..',
  '..kkkyoykkkkkyoykkk..',
  '.kkkyyoyykkkyyoyykkk.',
  '.kkkyyyyykwkyyyyykkk.',
];
const CLOSED_JAW = ['wwkkkkkkwpppwkkkkkkww', '.kkkkkwwwwpwwwwkkkkk.', 'wwkkkkwwwkwkwwwkkkkww', '...kkkkwwwwwwwkkkk...'];
const OPEN_JAW = ['wwkkkkkkwpppwkkkkkkww', '.kkkkkwrwrrrwrwkkkkk.', 'wwkkkkwrrrrrrrwkkkkww', '...kkkkwrppprwkkkk...'];
const BODY = [
  '.....kkkkwwwkkkk.....',
  '....kkkkwwwwwkkkk....',
  '...kkkkkwwwwwkkkkk...',
  '..kkgkkkkwwwkkkkgkk..',
  '..kkgkkkkkwkkkkkgkk..',
  '..kkgwwwwkkkwwwwgkk..',
  '..wwkwwwwkkkwwwwkww..',
];

/** Silvestre, looking up. */
export const CAT: Sprite = {
  palette,
  rows: [...BROW, ...CLOSED_JAW, ...BODY],
  smaller: [['k.....k', 'kkkkkkk', 'kykkkyk', 'kkwpwkk', '.kkwkk.', '.kwkwk.']],
};

export const HUNGRY_CAT: Sprite = {
  palette,
  rows: [...BROW, ...OPEN_JAW, ...BODY],
  smaller: [['k.....k', 'kkkkkkk', 'kykkkyk', 'kkwrwkk', '.kkrkk.', '.kwkwk.']],
};

/** The two ends of a swish, to the right of his body. */
export const TAILS: readonly Sprite[] = [
  {
    palette,
    rows: [
      '......ww.',
      '.....www.',
      '.....kk..',
      '.....kk..',
      '......kk.',
      '......kk.',
      '.....kkk.',
      'kkkkkkk..',
      'kkkkk....',
    ],
    smaller: [['..w', '..k', 'kk.']],
  },
  {
    palette,
    rows: [
      '.........',
      '.......ww',
      '......www',
      '.....kkk.',
      '.....kk..',
      '....kkk..',
      '...kkk...',
      'kkkkk....',
      'kkkk.....',
    ],
    smaller: [['...', '..w', 'kkk']],
  },
];
