import { picture } from './picture.js';

/** Facing right. */
export const SMALL_SUB = picture(
  [
    '............####........',
    '...........#SSSr#.......',
    '.........###S###........',
    '........#ffffff#........',
    '...##...#eeeeee#........',
    '..#EE#..#eeeeee####.....',
    '.##EEE##feeeeeeffff##...',
    '#s#EEEffeeeeeeeeddddf#..',
    '#s#EEfeeeeeeeeeedwrdef#.',
    '#sSEEeeeeddeddedrrrrdeE#',
    '#SSEEEEeecdecdeedrrdEEE#',
    '#s#EEEEEEeeeeeeeddddEEE#',
    '#s#EEEEEEEEEEEEEEEEEEE#.',
    '.##EEE#EEEEEEEEEEEEE##..',
    '..#EE#.##EEEEEEEEE##....',
    '...##....#########......',
  ],
  ['..f..', 'seere', '.EEE.'],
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
