import { picture } from './picture.js';

/** Facing right, in the two halves of a tail beat. */
export const SHARK = [
  picture(
    [
      '..............##.................',
      '.#...........#ss#................',
      '#G#..........#ggs#...............',
      '.#s#........#sgggs####...........',
      '.#gs#.......#gggggssss#####......',
      '.#Ggs#....##sgggggggggsssss##....',
      '..#ggs####ssggggggggggggg##ss##..',
      '..#gggssssgggggggggGgGgggg#wgss#.',
      '..#ggggggggggggggggGgGgggggggggG#',
      '..#gggggggggggggggggggggggwwwww#.',
      '..#gggGGGgggggggwwwwwwwwRwrwrwr#.',
      '..#ggG###ssswwwwwGGGGwwwwRRRRw#..',
      '.#sGG#...###ssssGGGGwwwwwss###...',
      '.#G##.......####GGGssssss##......',
      '..#...........#GGG#######........',
      '..............#GG#...............',
      '...............##................',
    ],
    ['g..g...', '.gggg#g', 'g.wwwr.', '...G...'],
  ),
  picture(
    [
      '..............##.................',
      '.............#ss#................',
      '...#.........#ggs#...............',
      '..#G#.......#sgggs####...........',
      '...#s#......#gggggssss#####......',
      '...#gs#...##sgggggggggsssss##....',
      '...#ggs###ssggggggggggggg##ss##..',
      '...#gggsssgggggggggGgGgggg#wgss#.',
      '...#gggggggggggggggGgGgggggggggG#',
      '...#ggggggggggggggggggggggwwwww#.',
      '...#gggGGgggggggwwwwwwwwRwrwrwr#.',
      '...#ggG##ssswwwwwGGGGwwwwRRRRw#..',
      '...#gG#..###ssssGGGGwwwwwss###...',
      '...#G#......####GGGssssss##......',
      '....#.........#GGG#######........',
      '..............#GG#...............',
      '...............##................',
    ],
    ['...g...', 'ggggg#g', 'g.wwwr.', '...G...'],
  ),
];
