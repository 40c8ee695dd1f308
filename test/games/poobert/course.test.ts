import { createBotController, run } from 'tickproof';
import { poobert } from 'tickproof/games';
import { describe, expect, test } from 'vitest';
import { scenario } from '../../support/scenario.js';
import { colorAt, course, hop, lives, on, paintAll, places, play, SEEDS, scores, slope, until } from './support.js';

const fall = (sim, press) => play(sim, `1 ${press}`, '80');

/** Lets a bot paint, undisturbed, until a level starts. */
function atLevel(level: number) {
  const sim = course({ spawns: false });
  const bot = createBotController(sim, ['timid']);
  while (sim.world.state.level < level) sim.step(...bot.read());
  return sim;
}

describe('the course', () => {
  test('it starts on the unpainted 28-cube pyramid with 4 lives', () => {
    const sim = course();
    const rows = places(sim, 'TileColor').map(([, y]) => y);
    expect(rows).toEqual([0, 1, 2, 3, 4, 5, 6].flatMap((y) => Array(y + 1).fill(y)));
    expect([sim.world.state.level, lives(sim), scores(sim), places(sim), colorAt(sim, 6, 0)]).toEqual([
      1,
      [4],
      [0],
      [[6, 0]],
      0,
    ]);
  });

  test('five different boards lead to a win, and levels 4 and 5 take two landings', () => {
    const sim = course({ spawns: false });
    const boards = new Map();
    const highest = new Map();
    sim.subscribe(({ TileColor, query, state, events }) => {
      if (events.landed.length === 0) return;
      boards.set(state.level, places(sim, 'TileColor').join());
      highest.set(
        state.level,
        Math.max(highest.get(state.level) ?? 0, ...query(TileColor).map((tile) => TileColor.value[tile])),
      );
    });
    run(sim, { bots: ['timid'] });
    expect([sim.outcome, sim.world.state.level, sim.world.state.winner]).toEqual(['won', 5, 1]);
    expect(new Set(boards.values()).size).toBe(5);
    expect([...highest.values()]).toEqual([1, 1, 1, 2, 2]);
  });

  test('a middle colour pays 15, the final one 25, and a finished cube nothing', () => {
    const sim = atLevel(4);
    const gainOf = (...presses) => {
      const [before] = scores(sim);
      return scores(hop(play(sim, '1'), ...presses))[0] - before;
    };
    expect([gainOf('downLeft', 'upRight'), gainOf('downLeft', 'upRight'), gainOf('downLeft', 'upRight')]).toEqual([
      30, 50, 0,
    ]);
  });

  test('a cube pays each player once, however often it is unpainted', () => {
    const sim = hop(on(['1 2', ' o', 'W o', ' o o']), 'downRight', 'downLeft');
    expect([colorAt(sim, 1, 1), scores(sim)]).toEqual([0, [50, 0]]);
    hop(sim, 'upRight');
    expect([colorAt(sim, 1, 1), scores(sim)]).toEqual([1, [50, 0]]);
    hop(sim, 'downLeft', '2:downLeft');
    expect([colorAt(sim, 1, 1), scores(sim)]).toEqual([1, [50, 25]]);
  });

  test('the last cube pays 1000 and wins a custom board', () => {
    const sim = hop(on(slope('1o')), 'downRight');
    expect(sim.outcome).toBeUndefined();
    hop(sim, 'upLeft');
    expect([sim.outcome, scores(sim), sim.world.state.level]).toEqual(['won', [1050], 1]);
  });

  test('two who finish on one tick are both paid, and tie', () => {
    const sim = hop(
      on([' o o', '1 o 2'], { arrange: (world) => paintAll(world, 1, (_, y) => y === 1) }),
      'upRight 2:upLeft',
    );
    expect([sim.outcome, scores(sim), sim.world.state.winner]).toEqual(['won', [1025, 1025], 0]);
  });

  test('finishing a level counts even if that landing costs the last life', () => {
    const arrange = (world) => {
      paintAll(world, 1, (x) => x === 0);
      world.Player.lives[world.single(world.Player)] = 1;
    };
    expect(hop(on(slope('1N'), { arrange }), 'downRight').outcome).toBe('won');
  });

  test.each([
    ['downLeft', 1],
    ['2:downRight', 2],
  ])('the game is lost only when both are out, and the higher score wins: %s', (press, winner) => {
    const sim = hop(on([' 1 2', 'o o o']), press);
    for (let life = 0; life < 4; life++) fall(sim, 'upLeft');
    expect([sim.outcome, lives(sim), sim.world.state.winner]).toEqual([undefined, [0, 4], 0]);
    for (let life = 0; life < 4; life++) fall(sim, '2:upRight');
    expect([sim.outcome, sim.world.state.winner]).toEqual(['lost', winner]);
  });

  test('a player who was out returns on the next level with 4 lives and his score', () => {
    const sim = hop(course({ mode: 'versus', spawns: false }), 'downLeft', 'upRight');
    for (let life = 0; life < 4; life++) fall(sim, 'upRight');
    fall(sim, '2:upLeft');
    expect(lives(hop(sim, 'downLeft'))).toEqual([0, 3]);
    while (sim.world.state.level === 1) run(sim, { bots: ['idle', 'reckless'], ticks: 1 });
    expect([lives(sim), scores(sim)[0]]).toEqual([[4, 4], 50]);
    expect(scores(hop(sim, 'downLeft'))[0]).toBe(75);
  });

  test('a new level clears away enemies, and a press kept from the last one', () => {
    const arrange = (world) => paintAll(world, 1, (x, y) => x !== 5 || y !== 1);
    const sim = scenario(poobert, arrange, { options: { difficulty: 'hard' } });
    while (places(sim, 'Enemy').length === 0) sim.step();
    play(sim, '1 downLeft', '1 upLeft', '16');
    expect([sim.world.state.level, places(sim, 'Enemy')]).toEqual([2, []]);
    expect(lives(play(sim, '40'))).toEqual([4]);
  });
});

describe('arrivals', () => {
  const TAGS = ['NormalSnake', 'PoisonSnake', 'FreezeSnake', 'MegaBall', 'Ugg', 'Wrongway'];
  const keepsLives = ({ Player, query }) => {
    for (const player of query(Player)) Player.lives[player] = 4;
  };

  /** Every arrival in 50 s of standing still. */
  function watch(difficulty: string, seed: number) {
    const sim = scenario({ ...poobert, systems: [...poobert.systems, keepsLives] }, () => {}, {
      seed,
      options: { difficulty },
    });
    const { Enemy, Position, query, has } = sim.world;
    const arrivals = [];
    let most = 0;
    for (let known = []; sim.tick < 3000; known = query(Enemy)) {
      sim.step();
      for (const enemy of query(Enemy).filter((one) => !known.includes(one))) {
        const tag = TAGS.find((name) => has(enemy, sim.world[name]));
        arrivals.push({ tick: sim.tick, tag, place: [Position.x[enemy], Position.y[enemy]], player: places(sim)[0] });
      }
      most = Math.max(most, query(Enemy).length);
    }
    return { arrivals, most };
  }

  test.each([
    ['easy', 600, 3],
    ['hard', 300, 5],
  ])(
    'on %s every kind comes, about every %i ticks, up to %i, and never next to a player',
    (difficulty, period, limit) => {
      const runs = SEEDS.map((seed) => watch(difficulty, seed));
      const all = runs.flatMap(({ arrivals }) => arrivals);
      const gaps = runs.flatMap(({ arrivals: [first, second] }) => [first.tick, second.tick - first.tick]);
      expect(Math.abs(gaps.reduce((sum, gap) => sum + gap) / gaps.length / period - 1)).toBeLessThan(0.15);
      expect(new Set(gaps).size).toBeGreaterThan(20);
      expect(Math.max(...runs.map(({ most }) => most))).toBe(limit);
      expect(new Set(all.map(({ tag }) => tag))).toEqual(new Set(TAGS));
      expect(
        all.filter(({ place: [x, y], player }) => Math.abs(x - player[0]) <= 2 && Math.abs(y - player[1]) <= 1),
      ).toEqual([]);
      const entrances = (name) => new Set(all.filter(({ tag }) => tag === name).map(({ place }) => place.join()));
      expect([entrances('Ugg'), entrances('Wrongway')]).toEqual([new Set(['12,6']), new Set(['0,6'])]);
    },
  );

  test('a pickup appears every 5 s while fewer than two lie about', () => {
    const sim = course();
    expect([299, 300, 599, 600, 900].map((tick) => places(until(sim, tick), 'Pickup').length)).toEqual([0, 1, 1, 2, 2]);
  });

  test('nothing arrives without spawns', () => {
    const sim = until(course({ spawns: false, difficulty: 'hard' }), 2000);
    expect([places(sim, 'Enemy'), places(sim, 'Pickup')]).toEqual([[], []]);
  });
});
