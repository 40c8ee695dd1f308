import { overlaps } from 'tickproof';
import { DROP, DROPS, NO_BONUS, SEA, SPLASH } from '../data.js';
import type { GameWorld } from '../schema.js';
import { equip } from './hero.js';
import { splash } from './splash.js';

/** Each kind of drop, once for each percent of its odds. */
const LOTS = DROPS.flatMap(({ percent }, kind) => Array.from({ length: percent }, () => kind));

export function releaseDrop({ spawn, random }: GameWorld): void {
  const kind = random.pick(LOTS);
  spawn({
    [DROPS[kind].tag]: {},
    Drop: { kind },
    Position: { x: random.int(DROP.left, DROP.right), y: 0 },
    Gravity: { step: DROP.speed },
    Hitbox: DROP.hitbox,
  });
}

export function endDropsAtFloor({ Drop, Position, query, despawn }: GameWorld): void {
  for (const drop of query(Drop)) if (Position.y[drop] >= SEA.height) despawn(drop);
}

export function collectCrates(world: GameWorld): void {
  const { Hero, Crate, Drop, state, query, single, despawn, emit } = world;
  for (const crate of query(Crate)) {
    const hero = single(Hero);
    if (!overlaps(world, hero, crate)) continue;
    const { lives, bonus } = DROPS[Drop.kind[crate]];
    state.lives += lives;
    if (bonus !== NO_BONUS) equip(world, hero, bonus);
    emit('collected', { drop: Drop.kind[crate] });
    splash(world, crate, SPLASH.pickup, Drop.kind[crate]);
    despawn(crate);
  }
}
