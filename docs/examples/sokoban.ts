// Sokoban. The keeper walks one cell a tick and pushes one box at a time; every box must end on a goal.
// Any .xsb set opens as it is: tickproof play sokoban.ts --set levels=@set.xsb --set level=12
// Solve all of it:          tickproof solve sokoban.ts --set levels=@set.xsb --sweep level --hints
import {
  defineGame,
  defineSchema,
  type Entity,
  findAt,
  gridOf,
  InputError,
  Position,
  type ReadonlyWorld,
  readLevels,
  type Scene,
  type Shape,
  type World,
} from 'tickproof';

const LEVELS = `
; The bend
  #####
###   #
#@ $  #
###  .#
  #####

; Loading bay
 #######
 # @#  #
## $ . #
#  # $ #
#.   ###
######

; The pillar
########
#   #  #
# $  * #
##$#.  #
# @ .  #
#  #####
####`;

const WAYS = [
  { action: 'left', x: -1, y: 0 },
  { action: 'right', x: 1, y: 0 },
  { action: 'up', x: 0, y: -1 },
  { action: 'down', x: 0, y: 1 },
] as const;

/** # is a wall, @ the keeper, $ a box and . a goal; + and * are on goals. Floor is a space, - or _. */
function readLevel({ levels, level }: { levels: string; level: number }) {
  const set = readLevels(levels, { source: 'levels', marks: '#@$.+*-_', comment: ';', keepSpaces: true });
  const chosen = set[level - 1];
  if (!chosen) throw new InputError(`there is no level ${level}; the last is ${set.length}`, { source: 'levels' });
  const { title, rows } = chosen;
  const cells = rows.flatMap((row, y) => row.map((mark, x) => ({ ...mark, x, y })));
  const marked = (marks: string) => cells.filter(({ mark }) => marks.includes(mark)).map(({ x, y }) => ({ x, y }));
  const [keepers, boxes, goals] = [marked('@+'), marked('$*'), marked('.+*')];
  if (keepers.length !== 1) throw new InputError(`this level has ${keepers.length} keepers; it needs one`, cells[0]);
  if (boxes.length !== goals.length) {
    throw new InputError(`this level has ${boxes.length} boxes for ${goals.length} goals`, cells[0]);
  }
  const width = Math.max(...rows.map((row) => row.length));
  const board = { title, width, height: rows.length, walls: marked('#'), keepers, boxes, goals };
  return { ...board, pushes: countPushes(board) };
}

type Cell = { readonly x: number; readonly y: number };

/** By `x + y * width`, the fewest pushes from a cell to a goal if no other box is in the way. From a corner, Infinity. */
function countPushes({ width, height, walls, goals }: { width: number; height: number; walls: Cell[]; goals: Cell[] }) {
  const isWall = new Set(walls.map(({ x, y }) => x + y * width));
  const isOpen = (x: number, y: number) => x >= 0 && y >= 0 && x < width && y < height && !isWall.has(x + y * width);
  const pushes = new Array<number>(width * height).fill(Infinity);
  // A push played backwards is a pull, which needs room for the box and for the keeper behind it.
  const queue = goals.map((goal) => ({ ...goal, count: 0 }));
  for (const { x, y, count } of queue) {
    if (pushes[x + y * width] !== Infinity) continue;
    pushes[x + y * width] = count;
    for (const way of WAYS) {
      const to = { x: x + way.x, y: y + way.y, count: count + 1 };
      if (isOpen(to.x, to.y) && isOpen(to.x + way.x, to.y + way.y)) queue.push(to);
    }
  }
  return pushes;
}

const schema = defineSchema({
  actions: ['left', 'right', 'up', 'down'],
  components: { Position, Keeper: {}, Box: {} },
  state: { walls: gridOf('bool'), goals: gridOf('bool') },
  options: {
    levels: { default: LEVELS, multiline: true, description: 'a set of levels in the .xsb format' },
    level: { default: 1, min: 1, max: 9999, description: 'which of them to play' },
  },
  data: readLevel,
});
type Warehouse = World<typeof schema>;
type Seen = ReadonlyWorld<typeof schema>;
type Way = (typeof WAYS)[number];

function setup({ spawn, state, data }: Warehouse): void {
  for (const grid of ['walls', 'goals'] as const) {
    state[grid].resize(data.width, data.height);
    for (const { x, y } of data[grid]) state[grid].set(x, y, true);
  }
  for (const cell of data.keepers) spawn({ Keeper: {}, Position: cell });
  for (const cell of data.boxes) spawn({ Box: {}, Position: cell });
}

const isFloor = ({ state: { walls } }: Seen, x: number, y: number): boolean => walls.has(x, y) && !walls.get(x, y);
const isHome = ({ Position, state }: Seen, box: Entity): boolean => state.goals.get(Position.x[box], Position.y[box]);
const boxesLeft = (world: Seen): number => world.query(world.Box).filter((box) => !isHome(world, box)).length;

/** Whether the cell that way is free, or holds a box with a free cell behind it. */
function canGo(world: Seen, keeper: Entity, boxes: readonly Entity[], way: Way): boolean {
  const x = world.Position.x[keeper] + way.x;
  const y = world.Position.y[keeper] + way.y;
  if (!findAt(world, boxes, x, y)) return isFloor(world, x, y);
  return isFloor(world, x + way.x, y + way.y) && !findAt(world, boxes, x + way.x, y + way.y);
}

function moves(world: Seen): string[][] {
  const keeper = world.single(world.Keeper);
  const boxes = world.query(world.Box);
  const legal: string[][] = [];
  for (const way of WAYS) if (canGo(world, keeper, boxes, way)) legal.push([way.action]);
  return legal;
}

function shift({ Position }: Warehouse, entity: Entity, way: Way): void {
  Position.x[entity] += way.x;
  Position.y[entity] += way.y;
}

function walk(world: Warehouse): void {
  const { Position, Keeper, Box, single, query, input } = world;
  const keeper = single(Keeper);
  const boxes = query(Box);
  const way = WAYS.find(({ action }) => input.held(action));
  if (!way || !canGo(world, keeper, boxes, way)) return;
  shift(world, keeper, way);
  const box = findAt(world, boxes, Position.x[keeper], Position.y[keeper]);
  if (box) shift(world, box, way);
}

const cellNumber = ({ Position, data }: Seen, entity: Entity): number =>
  Position.x[entity] + Position.y[entity] * data.width;

/** Boxes are alike, so it does not matter which of them stands where. */
function key(world: Seen): number[] {
  const cells = world.query(world.Box).map((box) => cellNumber(world, box));
  cells.sort((a, b) => a - b).push(cellNumber(world, world.single(world.Keeper)));
  return cells;
}

/** The keeper has to walk up to some box, and each box has to be pushed to some goal. */
function movesLeft(world: Seen): number {
  const { Position, Keeper, Box, query, single, data } = world;
  const keeper = single(Keeper);
  let pushes = 0;
  let steps = Infinity;
  for (const box of query(Box)) {
    const apart = Math.abs(Position.x[box] - Position.x[keeper]) + Math.abs(Position.y[box] - Position.y[keeper]);
    steps = Math.min(steps, apart - 1);
    pushes += data.pushes[cellNumber(world, box)] ?? Infinity;
  }
  return steps + pushes;
}

function view(world: Seen): Scene {
  const { Position, Keeper, Box, query, single, data, options } = world;
  const square = ({ x, y }: Cell, size: number, color: string, glyph: string) =>
    ({
      kind: 'rectangle',
      x: x + (1 - size) / 2,
      y: y + (1 - size) / 2,
      width: size,
      height: size,
      color,
      glyph,
    }) as const;
  const cellOf = (entity: Entity) => ({ x: Position.x[entity], y: Position.y[entity] });
  const shapes: Shape[] = [
    ...data.walls.map((cell) => square(cell, 1, '#5b6478', '#')),
    ...data.goals.map((cell) => square(cell, 0.4, '#e5484d', '.')),
    ...query(Box).map((box) =>
      isHome(world, box) ? square(cellOf(box), 0.8, '#46a758', '*') : square(cellOf(box), 0.8, '#d9a05b', '$'),
    ),
    { ...square(cellOf(single(Keeper)), 0.7, '#70b8ff', '@'), kind: 'ellipse' },
  ];
  const hud = [`Level ${options.level}  ${data.title}  Boxes left ${boxesLeft(world)}`];
  return { width: data.width, height: data.height, background: '#1b1f2a', shapes, hud };
}

export default defineGame({
  name: 'sokoban',
  title: 'Sokoban',
  description: 'Push every box onto a goal.',
  schema,
  ticksPerSecond: 30,
  capacity: (_, { boxes }) => boxes.length + 1,
  setup,
  systems: [walk],
  outcome: (world) => (world.query(world.Box).every((box) => isHome(world, box)) ? 'won' : undefined),
  moves,
  hints: { key, estimate: { won: movesLeft } },
  view,
  keys: WAYS.map(({ action }) => ({ action, keys: [action], mode: 'tap' })),
  properties: {
    always: {
      'everything stands on the floor, alone': (world) =>
        world.query(world.Position).every((entity, _, all) => {
          const [x, y] = [world.Position.x[entity], world.Position.y[entity]];
          return isFloor(world, x, y) && findAt(world, all, x, y) === entity;
        }),
    },
    steps: {
      'at most one box moves': ({ Position: before }, { Position, Box, query }) =>
        query(Box).filter((box) => Position.x[box] !== before.x[box] || Position.y[box] !== before.y[box]).length <= 1,
    },
    sometimes: { 'the level is solved': ({ outcome }) => outcome === 'won' },
  },
});
