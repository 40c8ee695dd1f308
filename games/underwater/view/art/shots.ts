import { picture } from './picture.js';

const HARPOON = picture(['...c....', '....ww..', 'C....ww.', 'Ccccwwww', 'C....ww.', '....ww..', '...c....'], ['cw']);
const RAPID = picture(['Y..y....', '.Y..yy..', '..Y..yw.', 'YYyyywww', '..Y..yw.', '.Y..yy..', 'Y..y....'], ['yw']);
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
