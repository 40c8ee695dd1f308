import { defineGame, defineSchema, Position, type World } from 'tickproof';

const schema = defineSchema({
  actions: ['left', 'right'],
  components: { Position, Runner: { seat: 'u8', coins: 'i32' }, Coin: {} },
  state: { minted: 0 },
});
type Race = World<typeof schema>;

function moveRunners({ Position, Runner, query, input }: Race): void {
  for (const runner of query(Runner)) {
    const seat = Runner.seat[runner];
    if (input.held('left', seat) && Position.x[runner] > 0) Position.x[runner] -= 1;
    if (input.held('right', seat) && Position.x[runner] < 15) Position.x[runner] += 1;
  }
}

function collectCoins({ Position, Runner, Coin, query, despawn }: Race): void {
  for (const coin of query(Coin)) {
    for (const runner of query(Runner)) {
      if (Position.x[runner] !== Position.x[coin]) continue;
      Runner.coins[runner] += 1;
      despawn(coin);
    }
  }
}

function mintCoin({ Coin, query, spawn, random, state }: Race): void {
  if (query(Coin).length > 0) return;
  spawn({ Coin: {}, Position: { x: random.int(5, 10) } });
  state.minted += 1;
}

export default defineGame({
  name: 'coin-race',
  schema,
  ticksPerSecond: 10,
  players: 2,
  setup: ({ spawn }) => {
    spawn({ Runner: { seat: 0 }, Position: { x: 0 } });
    spawn({ Runner: { seat: 1 }, Position: { x: 15 } });
  },
  systems: [moveRunners, collectCoins, mintCoin],
  properties: {
    always: {
      'no coin is made or lost': ({ Runner, Coin, query, state }) =>
        query(Runner).reduce((sum, runner) => sum + Runner.coins[runner], query(Coin).length) === state.minted,
    },
    sometimes: {
      'a runner has ten coins': ({ Runner, query }) => query(Runner).some((runner) => Runner.coins[runner] >= 10),
    },
  },
});
