import { overlaps } from 'tickproof';
import { DROP, DROPS, NO_BONUS, SEA, SPLASHES } from '../data.js';
import type { Sea } from '../schema.js';
import { equip } from './hero.js';
import { splash } from './splash.js';

/** Each kind of drop, once for each percent of its odds. */
const LOTS = DROPS.flatMap(({ percent }, kind) => Array.from({ length: percent }, () => kind));

export function releaseDrop({ spawn, random }: Sea): void {
  const kind = random.pick(LOTS);
  spawn({
    [DROPS[kind].tag]: {},
    Drop: { kind },
    Position: { x: random.int(DROP.left, DROP.right), y: 0 },
    Gravity: { step: DROP.speed },
    Hitbox: DROP.hitbox,
  });
}

export function endDropsAtFloor({ Drop, Position, query, despawn }: Sea): void {
  for (const drop of query(Drop)) if (Position.y[drop] >= SEA.height) despawn(drop);
}

export function collectCrates(world: Sea): void {
  const { Hero, Crate, Drop, state, query, single, despawn, emit } = world;
  for (const crate of query(Crate)) {
    const hero = single(Hero);
    if (!overlaps(world, hero, crate)) continue;
    const { lives, bonus } = DROPS[Drop.kind[crate]];
    state.lives += lives;
    if (bonus !== NO_BONUS) equip(world, hero, bonus);
    emit('collected', { drop: Drop.kind[crate] });
    splash(world, crate, SPLASHES.pickup, Drop.kind[crate]);
    despawn(crate);
  }
}
