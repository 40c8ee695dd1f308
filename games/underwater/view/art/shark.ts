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
    ['g..gg..', '.ggggdg', 'g.wwww.', '...G...'],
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
    ['...gg..', 'gggggdg', 'g.wwww.', '...G...'],
  ),
];
