import { createBotController, createSimulation } from 'tickproof';
import { poobert } from 'tickproof/games';
import { checkGame } from 'tickproof/testing';
import { describe, expect, test } from 'vitest';
import { CAUSE } from '../../../games/poobert/data.js';
import { destroy, loseLife } from '../../../games/poobert/systems/changes.js';

const CROWDED = `
     o F
  D 1 H 2 D
   M T T M
  o H F H o
 o o P o N o
J R o o F U J`;

describe('a planted bug', () => {
  /** The game with one system wrapped: the bug gets the world, and the way to run the real system on it. */
  function planted(name: string, bug) {
    expect(poobert.systems.map((system) => system.name)).toContain(name);
    const systems = poobert.systems.map((system) =>
      system.name === name ? (world) => bug(world, () => system(world)) : system,
    );
    return { ...poobert, systems };
  }

  /** Whether a property fails in some short game of bots on a crowded board. Much quicker than a check, which shrinks. */
  function breaks(game, property: string) {
    const { always, steps } = game.properties;
    const holds = steps[property] ?? ((_, after) => always[property](after));
    const [before, after] = [1, 2].map(() => createSimulation(game, { options: { board: CROWDED, mode: 'versus' } }));
    const bots = ['timid', 'aggressive', 'reckless', 'random'];
    for (let seed = 0; seed < 64; seed++) {
      after.reset(seed);
      const controller = createBotController(after, [bots[seed % 4], bots[(seed >> 2) % 4]]);
      while (after.outcome === undefined && after.tick < 900) {
        before.restore(after.snapshot());
        after.step(...controller.read());
        if (!holds(before.world, after.world)) return true;
      }
    }
    return false;
  }

  const skip = () => {};
  const afterwards = (bug) => (world, real) => {
    real();
    bug(world);
  };
  const ignoringSpeed = ({ state }, real) => {
    const { speedTicks } = state;
    state.speedTicks = 0;
    real();
    state.speedTicks = speedTicks;
  };

  test.each([
    ['meetEnemies', skip, 'an enemy spares only a player who is safe'],
    ['finishLevel', skip, 'a level goes on only while a cube is unfinished'],
    ['advanceHops', ignoringSpeed, 'Ultra Speed holds enemies still and keeps new ones out'],
    [
      'unpaintCubes',
      afterwards(({ Paid, TileColor, query, events }) => {
        for (const { cube } of events.unpainted) Paid.bits[query(TileColor)[cube]] = 0;
      }),
      'a cube pays a player once for each colour',
    ],
    [
      'hurtPlayers',
      (world) => {
        for (const { player, cause } of world.events.attacked.slice(0, 1)) loseLife(world, player, cause);
      },
      'a safe or shielded player loses a life only by falling',
    ],
    [
      'meetEnemies',
      afterwards((world) => {
        const { player } = world.events.attacked.find(({ cause }) => cause === CAUSE.armoredEnemy) ?? {};
        if (world.Hopper.shieldTicks[player] > 0)
          destroy(world, world.query(world.NormalSnake)[0], CAUSE.shield, player);
      }),
      'mines and shields never destroy a Normal Snake',
    ],
    [
      'startHops',
      ({ Hop, Player, query }, real) => {
        for (const player of query(Player)) Hop.frozenTicks[player] = 0;
        real();
      },
      'a frozen player stays on his cube',
    ],
    [
      'reload',
      ({ Shooter, query }) => {
        for (const player of query(Shooter)) Shooter.cooldownTicks[player] = 0;
      },
      'the ball takes its full time to recharge',
    ],
    [
      'returnPlayers',
      ({ Player, Away, query, remove }, real) => {
        real();
        for (const player of query(Player, Away)) if (Player.lives[player] === 0) remove(player, Away);
      },
      'lives stay within 0 to 4, and a player with none is out',
    ],
    [
      'loseGame',
      afterwards(({ state }) => {
        if (state.ending !== 0) state.winner = 1;
      }),
      'the higher score wins',
    ],
  ])('number %#, in %s, is caught', (name, bug, property) => {
    expect(breaks(planted(name, bug), property)).toBe(true);
  });

  test('is found by a check, and shrunk to the one hop that shows it', () => {
    const { failure } = checkGame(
      { ...planted('meetEnemies', skip), view: undefined },
      {
        options: { board: '1\n N\n  o', mode: 'solo' },
        ticks: 40,
        bots: [],
      },
    );
    expect([failure.property, failure.tick]).toEqual([expect.stringMatching(/^an enemy (spares|attacks) /), 18]);
  });
});
