import { createBotController, createSimulation, every, overlaps, when } from 'tickproof';
import { underwater } from 'tickproof/games';
import { expect, test } from 'vitest';
import { releaseDrop } from '../../../games/underwater/systems/drops.js';
import { without } from './support.js';

/** The game with one more system, right after the named one. */
function after(name, bug) {
  return {
    ...underwater,
    systems: underwater.systems.flatMap((system) => (system.name === name ? [system, bug] : [system])),
  };
}

/** A system that does something to each entity with a component. */
const toEach = (name, change) => (world) => {
  for (const entity of world.query(world[name])) change(world, entity);
};

const setAfter = (system, name, bundle) =>
  after(
    system,
    toEach(name, (world, entity) => world.add(entity, bundle)),
  );
const removeAll = (name) => toEach(name, (world, entity) => world.despawn(entity));
const makeAllPlus = toEach('Shot', (world, shot) => world.add(shot, { Bonus: { kind: 3 } }));

const afterSetup = (bug) => ({
  ...underwater,
  setup(world) {
    underwater.setup(world);
    bug(world);
  },
});

const touchesShot = (world, entity) => world.query(world.Shot).some((shot) => overlaps(world, shot, entity));
const lostLife = (world) => world.events.lifeLost.length > 0;

/** A bug, the start of the name of the property that must catch it, and the game with that bug. */
const BUGS = [
  [
    'a kill spawns a second hero',
    'there is one hero',
    { ...underwater, systems: [...underwater.systems, (w) => w.events.killed.length && w.spawn({ Hero: {} })] },
  ],
  ['the dead are not replaced', 'the enemies are exactly', without('fillRoster')],
  [
    'the last life can be lost twice',
    'lives are a whole',
    after('hurtHero', (w) => {
      if (w.state.lives === 0) w.state.lives = -1;
    }),
  ],
  ['no level is ever passed', 'kills stay below', without('passLevel')],
  ['nothing stops the hero', 'everything is inside', without('confineHero')],
  ['sharks do not bounce', 'everything is inside', without('bounceEnemies')],
  [
    'a kill gives a life',
    'lives change only',
    after('landShots', (w) => {
      w.state.lives += w.events.killed.length;
    }),
  ],
  [
    'safety is ignored',
    'a life is lost only',
    after(
      'reload',
      toEach('Diver', (w, hero) => w.add(hero, { Diver: { safeTicksLeft: 0 } })),
    ),
  ],
  ['nothing hurts', 'the hero survives no', without('hurtHero')],
  [
    'safety lasts 3 s',
    'a lost life or a new level',
    after(
      'hurtHero',
      when(
        lostLife,
        toEach('Diver', (w, hero) => w.add(hero, { Diver: { safeTicksLeft: 180 } })),
      ),
    ),
  ],
  [
    'a kill takes the bonus',
    'a bonus lasts',
    after(
      'landShots',
      toEach('Hero', (w, hero) => w.events.killed.length && w.add(hero, { Bonus: { kind: 0 } })),
    ),
  ],
  [
    'level 1 needs 6 kills',
    'a level is passed',
    after('hurtHero', (w) => {
      if (w.state.level === 1 && w.state.kills === 6) w.state.kills = 7;
    }),
  ],
  [
    'enemies always enter on the left',
    'enemies enter',
    after(
      'fillRoster',
      toEach('Enemy', (w, it) => w.Enemy.entryTick[it] === w.tick && w.add(it, { Position: { x: 0 } })),
    ),
  ],
  ['drops come twice as often', 'one drop leaves', after('fireAtHero', when(every(105), releaseDrop))],
  ['nothing sinks', 'the hero goes where', without('fall')],
  ['the chase keeps its first course', 'enemies roam at 2', without('chaseHero')],
  ['submarines are blind', 'a small submarine chases', without('detectHero')],
  [
    'shots change with the bonus',
    'shots fly level',
    after(
      'collectCrates',
      toEach('Shot', (w, it) => w.add(it, { Bonus: { kind: w.Bonus.kind[w.single(w.Hero)] } })),
    ),
  ],
  [
    'enemy shots curve',
    'enemy shots never turn',
    after(
      'move',
      toEach('EnemyShot', (w, it) => {
        w.Velocity.y[it] += 0.01;
      }),
    ),
  ],
  [
    'crates fall at 4',
    'drops fall',
    after(
      'fall',
      toEach('Crate', (w, it) => {
        w.Position.y[it] += 1;
      }),
    ),
  ],
  [
    'the floor kills sharks',
    'only a shot kills',
    after(
      'move',
      toEach('Shark', (w, it) => w.Position.y[it] > 595 && w.despawn(it)),
    ),
  ],
  ['shots never land', 'no enemy survives', without('landShots')],
  [
    'shots end in mid-water',
    'a shot ends at',
    after(
      'move',
      toEach('Shot', (w, it) => w.Position.x[it] > 800 && w.despawn(it)),
    ),
  ],
  [
    'every shot pierces',
    'only a plus shot outlasts',
    after(
      'fireAsHero',
      toEach('Enemy', (w, it) => touchesShot(w, it) && w.despawn(it)),
    ),
  ],
  [
    'any shot destroys mines',
    'a mine or enemy shot ends',
    after(
      'fireAsHero',
      toEach('Mine', (w, it) => touchesShot(w, it) && w.despawn(it)),
    ),
  ],
  [
    'shots destroy crates',
    'a crate ends',
    after(
      'fireAsHero',
      toEach('Crate', (w, it) => touchesShot(w, it) && w.despawn(it)),
    ),
  ],
  [
    'a lost life reloads the gun',
    'the hero fires when',
    after(
      'hurtHero',
      when(
        lostLife,
        toEach('Hero', (w, hero) => w.add(hero, { Shooter: { cooldownTicks: 0 } })),
      ),
    ),
  ],
  [
    'big submarines fire every 3 s',
    'a small submarine fires',
    after(
      'fillRoster',
      toEach('BigSub', (w, it) => w.add(it, { Shooter: { reloadTicks: 180 } })),
    ),
  ],
  [
    'enemy shots fly level',
    'an enemy shot starts',
    after(
      'fireAtHero',
      toEach('EnemyShot', (w, it) => w.add(it, { Velocity: { y: 0 } })),
    ),
  ],
  ['the last life does not end it', 'the game is lost at', { ...underwater, outcome: () => undefined }],
  ['drops go through the floor', 'a drop vanishes', without('endDropsAtFloor')],
  ['he starts with a kill', 'the game starts at', afterSetup((w) => w.state.kills++)],
  ['the first level is not announced', 'a banner announces the first', afterSetup(removeAll('Banner'))],
  ['later levels are not announced', 'a banner announces each', after('passLevel', removeAll('Banner'))],
  ['nothing splashes', 'a splash marks', after('hurtHero', removeAll('Splash'))],
  ['shots are too wide', 'everything has the hit box', setAfter('fireAsHero', 'Shot', { Hitbox: { width: 17 } })],
  ['strokes do not wait', 'a press of swim', setAfter('confineHero', 'Hero', { Diver: { strokeTicksLeft: 0 } })],
  ['he never turns', 'the hero faces', setAfter('steerHero', 'Hero', { Facing: { x: 1 } })],
  ['sharks swim backward', 'an enemy faces', setAfter('move', 'Shark', { Facing: { x: 1 } })],
  ['sharks chase', 'a shark never chases', setAfter('fillRoster', 'Shark', { Chasing: {} })],
  ['all shots go right', 'a shot starts 40', setAfter('fireAsHero', 'Shot', { Velocity: { x: 4 } })],
  [
    'plus shots hit nothing',
    'no mine or enemy shot survives',
    { ...underwater, systems: underwater.systems.map((it) => (it.name === 'landShots' ? makeAllPlus : it)) },
  ],
] as const;

const { always, steps } = underwater.properties;
const CLAIMS = [
  ...Object.entries(always).map(([name, holds]) => ({ name, holds: (_before, world) => holds(world) })),
  ...Object.entries(steps).map(([name, holds]) => ({ name, holds })),
];

/** The first of the claims to break in a few games of each bot. A second simulation, a tick behind, is `before`. */
function firstBroken(game, claims) {
  for (let seed = 1; seed <= 4; seed++) {
    for (const bot of ['hunter', 'random', 'idle']) {
      const [behind, sim] = [createSimulation(game, { seed }), createSimulation(game, { seed })];
      const controller = createBotController(sim, [bot]);
      const atStart = claims.find(({ name }) => always[name]?.(sim.world) === false);
      if (atStart) return atStart.name;
      while (sim.outcome === undefined && sim.tick < 3000) {
        const [actions] = controller.read();
        sim.step(actions);
        const broken = claims.find(({ holds }) => !holds(behind.world, sim.world));
        if (broken) return broken.name;
        behind.step(actions);
      }
    }
  }
  return undefined;
}

test.each(BUGS)('the bug that %s is caught by "%s…"', (_bug, property, game) => {
  const claims = CLAIMS.filter(({ name }) => name.startsWith(property));
  expect(firstBroken(game, claims)).toContain(property);
});

test('every property catches a bug', () => {
  expect(CLAIMS.filter(({ name }) => !BUGS.some(([, property]) => name.startsWith(property)))).toEqual([]);
});
