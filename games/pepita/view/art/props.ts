import type { Sprite } from 'tickproof';

export const NEST: Sprite = {
  palette: { d: '#5c3516', t: '#8f5a26', s: '#d29a4c', e: '#fffaf0', f: '#d9c6ae' },
  rows: [
    '.......ee.......ee......',
    '......eeee..ee.eeee.....',
    '......efee.eeeeeefe.....',
    's..dddeeeedefeeeeeedd..s',
    '.sttdfeeefdeeeefeefdtts.',
    'tssttssstttsssttssstttst',
    '.ttsssttdtssttdsstttsst.',
    's.dttttssstttssstdttttd.',
    '..dtsstttdttsttttssstd.s',
    '...ddttsssttdtssttddd...',
    '..t..dddtttssttdddd.t...',
    '........dddddddd........',
  ],
  smaller: [['..e.ee..', 'sdeeeeds', 'tststsst', '.dttttd.']],
};

export const APPLE: Sprite = {
  palette: { r: '#e5262f', d: '#a3121f', h: '#ffb3a7', t: '#5c3516', g: '#2f9e44' },
  rows: [
    '......t.ggg.',
    '.....t.ggg..',
    '..rrrtdrrr..',
    '.rrrrrrrrrr.',
    'rrhhrrrrrrrd',
    'rrhrrrrrrrrd',
    'rrhrrrrrrrrd',
    'rrrrrrrrrrdd',
    '.rrrrrrrrrd.',
    '.rrrrrrrrdd.',
    '..drrrrddd..',
    '...dd..dd...',
  ],
  smaller: [['..g.', 'rhrr', 'rrrd', '.rd.']],
};

export const BIRDSEED: Sprite = {
  palette: { y: '#ffc51f', l: '#ffec99', o: '#d9820b', b: '#8a4b12' },
  rows: [
    '........ly........',
    '......ylyyoy......',
    '.....lyyoylyo.....',
    '....yyolyyyoyy....',
    '...lyyyyoylyyoo...',
    '..yoylyyyyyoyyyo..',
    '.bbbbbbbbbbbbbbbb.',
    '..booooooooooobb..',
    '....bbbbbbbbbb....',
  ],
  smaller: [['..ly..', '.yyoy.', 'bbbbbb']],
};

const MASONRY = { b: '#d07c54', l: '#eaa67e', d: '#ad6250', m: '#8c5550', g: '#6fbf4a', h: '#a5de6b', s: '#3f8f3a' };
const UPPER_COURSE = ['llllllllmllllllllm', 'lbbbbbbbmlbbbbbbbm', 'bbbbbbbdmbbbbbbbdm', 'mmmmmmmmmmmmmmmmmm'];
const LOWER_COURSE = ['llllmllllllllmllll', 'bbbbmlbbbbbbbmlbbb', 'bbbdmbbbbbbbdmbbbb', 'mmmmmmmmmmmmmmmmmm'];
const DARK_COURSE = ['bbmbbbbbbbbmbbbbbb', 'ddmbdddddddmbddddd', 'dddddddddddmdddddd', 'mmmmmmmmmmmmmmmmmm'];
const MOSS = ['hhhhghhhhhhhghhhhh', 'gggggggghggggggggg', 'gsggsgggggsgggsggs', 'smssmmsgsmmsssmmsm'];

export const WALL: Sprite = {
  palette: MASONRY,
  rows: [...UPPER_COURSE, ...LOWER_COURSE, ...DARK_COURSE],
  smaller: [['llllld', 'bbbbbd', 'lldlll', 'bbdbbb']],
};

/** A wall with nothing on it, where she can perch. */
export const LEDGE: Sprite = {
  palette: MASONRY,
  rows: [...MOSS, ...LOWER_COURSE, ...DARK_COURSE],
  smaller: [['gggggg', 'bbbbbd', 'lldlll', 'bbdbbb']],
};

export const HEART: Sprite = {
  palette: { r: '#ff4d79', h: '#ffc2d1' },
  rows: ['.rrr.rrr.', 'rhhrrrrrr', 'rhrrrrrrr', 'rrrrrrrrr', '.rrrrrrr.', '..rrrrr..', '...rrr...', '....r....'],
  smaller: [['r.r', 'rrr', '.r.']],
};
