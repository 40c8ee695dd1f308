import {
  defineGame,
  defineSchema,
  Hitbox,
  move,
  overlaps,
  Position,
  type ReadonlyWorld,
  type Scene,
  type Shape,
  Velocity,
  type World,
} from 'tickproof';

const COURT = { width: 160, height: 84 };
const PADDLE = { width: 4, height: 20, speed: 1.5 };
const BALL = { size: 4, serveSpeed: 1, topSpeed: 3.5 };

const schema = defineSchema({
  actions: ['up', 'down'],
  components: { Position, Velocity, Hitbox, Paddle: { player: 'u8' }, Ball: {} },
  state: { left: 0, right: 0, rally: 0 },
  options: { target: { default: 5, min: 1, max: 21, description: 'points to win' } },
  events: { missed: {} },
});
type Court = World<typeof schema>;
type Seen = ReadonlyWorld<typeof schema>;

function setup(world: Court): void {
  for (const player of [0, 1]) {
    world.spawn({
      Paddle: { player },
      Position: { x: player === 0 ? 8 : COURT.width - 8, y: COURT.height / 2 },
      Hitbox: { width: PADDLE.width, height: PADDLE.height },
    });
  }
  serve(world);
}

function serve({ spawn, random, state }: Court): void {
  state.rally = 0;
  spawn({
    Ball: {},
    Position: { x: COURT.width / 2, y: COURT.height / 2 },
    Velocity: { x: random.pick([-1, 1]) * BALL.serveSpeed, y: random.float() - 0.5 },
    Hitbox: { width: BALL.size, height: BALL.size },
  });
}

function steerPaddles({ Paddle, Position, query, input }: Court): void {
  for (const paddle of query(Paddle)) {
    const player = Paddle.player[paddle];
    const way = Number(input.held('down', player)) - Number(input.held('up', player));
    const y = Position.y[paddle] + way * PADDLE.speed;
    Position.y[paddle] = Math.max(PADDLE.height / 2, Math.min(COURT.height - PADDLE.height / 2, y));
  }
}

function bounceOffWalls({ Ball, Position, Velocity, single }: Court): void {
  const ball = single(Ball);
  const inside = Math.max(0, Math.min(COURT.height, Position.y[ball]));
  if (inside === Position.y[ball]) return;
  Position.y[ball] = inside;
  Velocity.y[ball] *= -1;
}

function returnBall(world: Court): void {
  const { Ball, Paddle, Position, Velocity, query, single, state } = world;
  const ball = single(Ball);
  for (const paddle of query(Paddle)) {
    const away = Paddle.player[paddle] === 0 ? 1 : -1;
    const isLeaving = Math.sign(Velocity.x[ball]) === away;
    if (isLeaving || !overlaps(world, ball, paddle)) continue;
    Velocity.x[ball] = away * Math.min(BALL.topSpeed, Math.abs(Velocity.x[ball]) * 1.1);
    Velocity.y[ball] = (Position.y[ball] - Position.y[paddle]) / 5;
    state.rally += 1;
  }
}

function scorePoints(world: Court): void {
  const { Ball, Position, single, despawn, emit, state } = world;
  const ball = single(Ball);
  if (Position.x[ball] >= 0 && Position.x[ball] <= COURT.width) return;
  state[Position.x[ball] < 0 ? 'right' : 'left'] += 1;
  emit('missed');
  despawn(ball);
  serve(world);
}

function view({ Position, Hitbox, Ball, query, has, state }: Seen): Scene {
  const net: Shape = { kind: 'rectangle', x: 79, y: 0, width: 2, height: COURT.height, color: '#25506b', glyph: ':' };
  const pieces = query(Hitbox).map((piece): Shape => {
    const [width, height] = [Hitbox.width[piece], Hitbox.height[piece]];
    const box = { x: Position.x[piece] - width / 2, y: Position.y[piece] - height / 2, width, height };
    return has(piece, Ball)
      ? { kind: 'ellipse', ...box, color: '#ffd166', glyph: 'o' }
      : { kind: 'rectangle', ...box, color: '#e9f5ff', glyph: '#' };
  });
  return { ...COURT, background: '#10283a', shapes: [net, ...pieces], hud: [`${state.left} : ${state.right}`] };
}

export default defineGame({
  name: 'pong',
  schema,
  ticksPerSecond: 60,
  players: 2,
  capacity: 4,
  setup,
  systems: [steerPaddles, move, bounceOffWalls, returnBall, scorePoints],
  outcome: ({ state, options }) => {
    if (state.left === options.target) return 'left wins';
    return state.right === options.target ? 'right wins' : undefined;
  },
  view,
  keys: [
    { action: 'up', keys: ['w'], mode: 'hold', stop: ['d'] },
    { action: 'down', keys: ['s'], mode: 'hold', stop: ['d'] },
    { action: 'up', keys: ['up'], mode: 'hold', stop: ['left'], player: 1 },
    { action: 'down', keys: ['down'], mode: 'hold', stop: ['left'], player: 1 },
  ],
  bots: {
    follower: ({ Ball, Paddle, Position, query, single }, player, random) => {
      const paddle = query(Paddle).find((one) => Paddle.player[one] === player);
      if (paddle === undefined || random.chance(0.3)) return [];
      return [Position.y[single(Ball)] < Position.y[paddle] ? 'up' : 'down'];
    },
  },
  properties: {
    always: {
      'the ball stays between the walls': ({ Ball, Position, single }) =>
        Position.y[single(Ball)] >= 0 && Position.y[single(Ball)] <= COURT.height,
    },
    steps: {
      'a return turns the ball round': (before, after) =>
        after.state.rally <= before.state.rally ||
        after.Velocity.x[after.single(after.Ball)] * before.Velocity.x[before.single(before.Ball)] < 0,
      'only a miss scores': (before, { state, events }) =>
        state.left + state.right === before.state.left + before.state.right + events.missed.length,
    },
    sometimes: {
      'a rally of five': ({ state }) => state.rally >= 5,
    },
  },
});
