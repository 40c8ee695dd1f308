import { underwater } from 'tickproof/games';
import { DROP, DROPS, SHOT_HITBOX } from '../../../games/underwater/data.js';
import { scenario } from '../../support/scenario.js';

export function without(...names) {
  return { ...underwater, systems: underwater.systems.filter(({ name }) => !names.includes(name)) };
}

export function dropOf(name, x, y) {
  const kind = DROPS.findIndex((drop) => drop.name === name);
  return { [DROPS[kind].tag]: {}, Drop: { kind }, Position: { x, y }, Gravity: { step: 3 }, Hitbox: DROP.hitbox };
}

/** An enemy shot that stays where it is put. */
export function enemyShotAt(x, y) {
  return { EnemyShot: {}, Position: { x, y }, Velocity: {}, Hitbox: SHOT_HITBOX };
}

/**
 * A sea that holds only what a test lists, and to which nothing is added. Enemies are the game's own, moved to
 * `[tag, x, y, stepX, stepY]`. `floats` turns off the hero's sinking, and `bonus` puts that crate on top of him.
 */
export function tank({
  hero = [70, 70],
  safe = false,
  floats = false,
  bonus = '',
  enemies = [],
  things = [],
}: Tank = {}) {
  const arrange = (world) => {
    const { Hero, Enemy, query, single, add, spawn, despawn } = world;
    const [x, y] = hero;
    add(single(Hero), { Position: { x, y } });
    if (!safe) add(single(Hero), { Diver: { safeTicksLeft: 0 } });
    if (floats) add(single(Hero), { Gravity: { step: 0 } });
    const kept: number[] = [];
    for (const [tag, x, y, stepX = 0, stepY = 0] of enemies) {
      const enemy = query(world[tag]).find((id) => !kept.includes(id));
      add(enemy, { Position: { x, y }, Velocity: { x: stepX, y: stepY }, Facing: { x: stepX < 0 ? -1 : 1 } });
      kept.push(enemy);
    }
    for (const enemy of query(Enemy)) if (!kept.includes(enemy)) despawn(enemy);
    if (bonus) spawn(dropOf(bonus, x, y));
    for (const bundle of things) spawn(bundle);
  };
  return scenario(without('fillRoster', 'releaseDrop'), arrange, { options: { level: 3 } });
}

interface Tank {
  hero?: number[];
  safe?: boolean;
  floats?: boolean;
  bonus?: string;
  enemies?: [tag: string, x: number, y: number, stepX?: number, stepY?: number][];
  things?: object[];
}

/** Where the entities with a tag are, as [x, y]. */
export function placesOf(sim, tag) {
  const { Position, query } = sim.world;
  return query(sim.world[tag]).map((entity) => [Position.x[entity], Position.y[entity]]);
}

export function heroAt(sim) {
  return placesOf(sim, 'Hero')[0];
}

export function rosterOf(sim) {
  return ['Shark', 'SmallSub', 'BigSub'].map((tag) => placesOf(sim, tag).length);
}

/** Holds the actions for some ticks, and lists those in which an entity with the tag appeared. */
export function ticksOfNew(sim, tag, ticks, actions: string[] = []) {
  const found: number[] = [];
  for (let left = ticks; left > 0; left--) {
    const known = sim.world.query(sim.world[tag]);
    sim.step(actions);
    for (const entity of sim.world.query(sim.world[tag])) if (!known.includes(entity)) found.push(sim.tick);
  }
  return found;
}
