import { picture } from './picture.js';

const HARPOON = picture(['....w...', '.....ww.', 'ccccwwww', '.....ww.', '....w...'], ['cw']);
const RAPID = picture(['....y...', 'Y.yy.yy.', '.YYyywww', 'Y.yy.yy.', '....y...'], ['yw']);
const PLUS = picture(
  ['...mm...', '..MmmM..', '.MmwwmM.', 'mmwwwwmm', 'mmwwwwmm', '.MmwwmM.', '..MmmM..', '...mm...'],
  ['mw', 'mw'],
);

/** Flying right, by `Bonus.kind`. */
export const SHOT_PICTURES = [HARPOON, HARPOON, RAPID, PLUS];

export const ENEMY_SHOT = picture(
  ['..###..', '.#rrr#.', '#ryyrr#', '#ryorR#', '#rrrrR#', '.#rRR#.', '..###..'],
  ['wr', 'rr'],
);
