// The changes that several systems make.
import type { Entity } from 'tickproof';
import { POINTS, type Step, TICKS } from '../data.js';
import { boardOf } from '../lookups.js';
import type { GameWorld } from '../schema.js';

export function pay({ Player, emit }: GameWorld, player: Entity, points: number): void {
  Player.score[player] += points;
  emit('scored', { player, points });
}

export function putOn(world: GameWorld, entity: Entity, cube: number): void {
  const { x, y } = boardOf(world).cubes[cube];
  world.Position.x[entity] = x;
  world.Position.y[entity] = y;
}

export function takeOff({ Hop }: GameWorld, character: Entity, { x, y }: Step): void {
  Hop.x[character] = x;
  Hop.y[character] = y;
  Hop.ticksLeft[character] = TICKS.hop;
}

export function layMine({ spawn }: GameWorld, { x, y }: Step, player: Entity): void {
  spawn({ Mine: {}, Owner: { player }, Position: { x, y }, Lifetime: { ticksLeft: TICKS.mine } });
}

/** Takes a player off the board for a while. */
export function sendAway({ add }: GameWorld, player: Entity, cause: number, ticksLeft: number): void {
  add(player, {
    Away: { cause, ticksLeft },
    Hop: { ticksLeft: 0, frozenTicks: 0 },
    Controls: { kept: 0 },
    Hopper: { restTicks: 0 },
  });
}

export function loseLife(world: GameWorld, player: Entity, cause: number): void {
  const { Player, Hopper, emit } = world;
  Player.lives[player] -= 1;
  Hopper.shieldTicks[player] = 0;
  sendAway(world, player, cause, Player.lives[player] > 0 ? TICKS.restart : 0);
  emit('died', { player, cause });
}

/** Removes an enemy and pays the player behind it, if any. Two players who get it in one tick are both paid, once. */
export function destroy(
  world: GameWorld,
  enemy: Entity,
  cause: number,
  by: Entity,
  points: number = POINTS.enemy,
): void {
  const { events, exists, despawn, emit } = world;
  if (!exists(enemy) && events.destroyed.some((earlier) => earlier.enemy === enemy && earlier.by === by)) return;
  despawn(enemy);
  emit('destroyed', { enemy, by, cause });
  if (by !== 0) pay(world, by, points);
}

/** Where two players may want one cube and only one can have it, a coin decides who chooses first. */
export function inFairOrder<Item>({ random }: GameWorld, items: readonly Item[]): readonly Item[] {
  return items.length === 2 && random.chance(0.5) ? [items[1], items[0]] : items;
}
