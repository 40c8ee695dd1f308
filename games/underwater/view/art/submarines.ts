import { picture } from './picture.js';

/** Facing right. */
export const SMALL_SUB = picture(
  [
    '............####........',
    '...........#SSSy#.......',
    '.........###S###........',
    '........#pppppp#........',
    '...##...#rrrrrr#........',
    '..#RR#..#rrrrrr####.....',
    '.##RRR##prrrrrrpppp##...',
    '#s#RRRpprrrrrrrrddddp#..',
    '#s#RRprrrrrrrrrrdwydrp#.',
    '#sSRRrrrrddrddrdyyyydrR#',
    '#SSRRRRrrcdrcdrrdyydRRR#',
    '#s#RRRRRRrrrrrrrddddRRR#',
    '#s#RRRRRRRRRRRRRRRRRRR#.',
    '.##RRR#RRRRRRRRRRRRR##..',
    '..#RR#.##RRRRRRRRR##....',
    '...##....#########......',
  ],
  ['..p..', 'srryr', '.RRR.'],
);

/** Facing right. */
export const BIG_SUB = picture(
  [
    '...............................####....................',
    '..........................#...#SSSy#...................',
    '.........................#S#..#S###....................',
    '.......................###S####S###....................',
    '......................#uuuuuuuuuuuu#...................',
    '....####.............#uvvvvvvvvvvvv#.....########......',
    '...#VVVV#............#vvvvyyvyyvyyvu#...#ssssssss#.....',
    '...#VVVVV#.........###vvvvvvvvvvvvvv####SSSSS####......',
    '...#VVVVVV#.....###uuuvvvvvvvvvvvvvvuuuuSSSSuuu###.....',
    '...#VVVVVV#...##uuuvvvvvvvvvvvvvvvvvvvvvvvvvvvvuuu#....',
    '.#.#VVVVVVV###uuvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvu#...',
    '#s##VVVVVVVuuuvvvvvvvvvvvvvvvvvvvvvvvvvvvvddvvvvvvvu#..',
    '#s##VVVVuuuvvvvvvvvddvvvvvddvvvvvddvvvvvvvdyddvvvvvvu#.',
    '#s##Vuuuvvvvvvvvvvdwydvvvdwydvvvdwydvvvvvvvdyyddvvvvv#.',
    '#sS#VVVvvvvvvvvvvvdyydvvvdyydvvvdyydvvvvvvvvdddvvvvvv#.',
    '#SSSVVVVVvvvvvvvvvvddvvvvvddvvvvvddvvvvvvvvvvvvvvvvvvV#',
    '#sS#VVVVVVVVvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvdddddddddddd#',
    '#s##rrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrdwwdwwdwwdwwd#',
    '#s##rrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrddwddwddwddw#.',
    '#s##RRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRdwddwddwddR#.',
    '.#.#VVVVVV##VVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVddddddddV#..',
    '...#VVVVVV#.###VVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVV#...',
    '...#VVVVV#.....##VVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVV##....',
    '...#VVVV#........################################......',
    '....####...............................................',
  ],
  ['.....uu....', 'u..uuuuuuu.', 'svvyvyvyvvv', 'v.rrrrrrwrw', '...VVVVVVV.'],
);
