// These systems only report attacks on players. `hurtPlayers` then settles them all at once, so neither seat strikes first.
import type { Entity } from 'tickproof';
import { VOID } from '../board/board.js';
import { CAUSE, POINTS, TICKS } from '../data.js';
import { boardOf, cubeOf, flownTicks, isClear, isStopped, kindOf, playersInPlay } from '../lookups.js';
import type { GameWorld } from '../schema.js';
import { destroy, loseLife, pay, putOn } from './changes.js';

export function tripMines(world: GameWorld): void {
  const { Position, Mine, Owner, Player, query, has, despawn, events, emit } = world;
  const mines = query(Mine);
  for (const { character, cube } of events.landed) {
    const isPlayer = has(character, Player);
    if (!isPlayer && kindOf(world, character).isArmored) continue;
    for (const mine of mines) {
      if (Position.x[mine] !== Position.x[character] || Position.y[mine] !== Position.y[character]) continue;
      despawn(mine);
      emit('exploded', { cube });
      if (isPlayer) emit('attacked', { player: character, by: Owner.player[mine], cause: CAUSE.mine });
      else destroy(world, character, CAUSE.mine, Owner.player[mine]);
    }
  }
}

/** A character in the air is over the nearer end of his hop. */
function isUnder(world: GameWorld, ball: Entity, character: Entity): boolean {
  const { Position, Hop } = world;
  const ahead = isClear(world, character) && !isStopped(world, character) ? 1 : 0;
  return (
    Position.x[ball] === Position.x[character] + ahead * Hop.x[character] &&
    Position.y[ball] === Position.y[character] + ahead * Hop.y[character]
  );
}

/** Ends a ball on what is under it, and tells whether anything was. */
function strike(world: GameWorld, ball: Entity, enemies: readonly Entity[]): boolean {
  const { Owner, Hopper, despawn, emit } = world;
  const by = Owner.player[ball];
  for (const enemy of enemies) {
    if (!isUnder(world, ball, enemy)) continue;
    destroy(world, enemy, CAUSE.ball, by);
    despawn(ball);
    return true;
  }
  for (const player of playersInPlay(world)) {
    if (player === by || Hopper.safeTicks[player] > 0 || !isUnder(world, ball, player)) continue;
    emit('attacked', { player, by, cause: CAUSE.ball });
    despawn(ball);
    return true;
  }
  return false;
}

export function flyBalls(world: GameWorld): void {
  const { Flight, Enemy, query, despawn } = world;
  const enemies = query(Enemy);
  for (const ball of query(Flight)) {
    // It looks before it moves as well as after, or it would pass through someone who hops toward it.
    if (strike(world, ball, enemies) || --Flight.ticksLeft[ball] > 0) continue;
    const next = boardOf(world).cubes[cubeOf(world, ball)].next[Flight.direction[ball]];
    if (next === VOID) {
      despawn(ball);
    } else {
      putOn(world, ball, next);
      Flight.ticksLeft[ball] = TICKS.ballStep;
      strike(world, ball, enemies);
    }
  }
}

/** Whether a player and an enemy share a cube, or have reached each other on one edge. */
function meet(world: GameWorld, player: Entity, enemy: Entity): boolean {
  const { Position, Hop, events } = world;
  const x = Position.x[enemy] - Position.x[player];
  const y = Position.y[enemy] - Position.y[player];
  if (x === 0 && y === 0) {
    if (!isClear(world, enemy)) return !isClear(world, player);
    // Ultra Speed has set it back on its cube. That must not harm a player who was there already.
    return isStopped(world, enemy) && events.landed.some(({ character }) => character === player);
  }
  const isHeadOn = Hop.x[player] === x && Hop.y[player] === y && Hop.x[enemy] === -x && Hop.y[enemy] === -y;
  return isHeadOn && flownTicks(world, player) + flownTicks(world, enemy) >= TICKS.hop;
}

export function meetEnemies(world: GameWorld): void {
  const { Enemy, Hopper, query, emit } = world;
  const enemies = query(Enemy);
  for (const player of playersInPlay(world)) {
    for (const enemy of enemies) {
      if (!meet(world, player, enemy)) continue;
      const { isArmored } = kindOf(world, enemy);
      emit('attacked', { player, cause: isArmored ? CAUSE.armoredEnemy : CAUSE.enemy });
      if (Hopper.shieldTicks[player] > 0 && !isArmored) destroy(world, enemy, CAUSE.shield, player);
    }
  }
}

/** All that reaches a player in one tick counts as one attack. */
export function hurtPlayers(world: GameWorld): void {
  const { Hopper, events, emit } = world;
  for (const player of playersInPlay(world)) {
    const attacks = events.attacked.filter((attack) => attack.player === player);
    if (attacks.length === 0 || Hopper.safeTicks[player] > 0) continue;
    if (Hopper.shieldTicks[player] > 0) {
      const armored = attacks.find(({ cause }) => cause === CAUSE.armoredEnemy);
      Hopper.shieldTicks[player] = 0;
      if (armored) Hopper.safeTicks[player] = TICKS.safe;
      emit('absorbed', { player, cause: (armored ?? attacks[0]).cause });
    } else {
      const byRival = attacks.find(({ by }) => by !== 0 && by !== player);
      if (byRival) pay(world, byRival.by, POINTS.rival);
      loseLife(world, player, (byRival ?? attacks[0]).cause);
    }
  }
}
