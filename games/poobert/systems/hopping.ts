import { type Entity, findAt } from 'tickproof';
import { cubeAt, VOID } from '../board/board.js';
import { BITS, CAUSE, DIRECTIONS, TICKS } from '../data.js';
import { boardOf, cubeOf, isStopped, playersInPlay, rivalOf } from '../lookups.js';
import type { GameWorld } from '../schema.js';
import { destroy, loseLife, sendAway, takeOff } from './changes.js';

/** The first direction in a set of actions. */
function directionOf(actions: number): number {
  return 31 - Math.clz32(actions & -actions);
}

/** Whether the rival is at the place that this player has just started for, or on his way there. */
function isBlocked(world: GameWorld, player: Entity): boolean {
  const { Position, Hop, Platform, query } = world;
  const rival = rivalOf(world, player);
  if (rival === 0 || Hop.ticksLeft[player] !== TICKS.hop) return false;
  const x = Position.x[player] + Hop.x[player];
  const y = Position.y[player] + Hop.y[player];
  if (Position.x[rival] === x && Position.y[rival] === y) return true;
  const isComing =
    Hop.ticksLeft[rival] > 0 && Position.x[rival] + Hop.x[rival] === x && Position.y[rival] + Hop.y[rival] === y;
  return isComing && (cubeAt(boardOf(world), x, y) !== VOID || findAt(world, query(Platform), x, y) !== 0);
}

export function startHops(world: GameWorld): void {
  const { Hop, Hopper, Controls } = world;
  const players = playersInPlay(world);
  let hasAnyStarted = false;
  for (const player of players) {
    if (Hop.frozenTicks[player] > 0) continue;
    const pressed = Controls.pressed[player] & BITS.directions;
    const kept = Controls.kept[player];
    if (Hop.ticksLeft[player] > 0) {
      Controls.kept[player] = kept || pressed;
    } else if (kept === 0 && pressed === 0) {
      Hopper.restTicks[player] += 1;
    } else {
      Controls.kept[player] = kept && pressed;
      Hopper.nose[player] = directionOf(kept || pressed);
      Hopper.restTicks[player] = 0;
      takeOff(world, player, DIRECTIONS[Hopper.nose[player]]);
      hasAnyStarted = true;
    }
  }
  if (!hasAnyStarted) return;
  // Both hops are judged before either is taken back, so that neither seat goes first.
  for (const player of players.filter((one) => isBlocked(world, one))) {
    Hop.ticksLeft[player] = 0;
    Hopper.restTicks[player] = 1;
  }
}

function land(world: GameWorld, character: Entity): void {
  const { Position, Hop, Player, Platform, query, has, despawn, emit } = world;
  const from = cubeOf(world, character);
  const x = Position.x[character] + Hop.x[character];
  const y = Position.y[character] + Hop.y[character];
  const cube = cubeAt(boardOf(world), x, y);
  const isPlayer = has(character, Player);
  const platform = cube === VOID && isPlayer ? findAt(world, query(Platform), x, y) : 0;
  if (cube === VOID && platform === 0) {
    if (isPlayer) loseLife(world, character, CAUSE.fall);
    else destroy(world, character, CAUSE.fall, 0);
    return;
  }
  Position.x[character] = x;
  Position.y[character] = y;
  if (platform === 0) {
    emit('landed', { character, cube, from });
  } else {
    despawn(platform);
    sendAway(world, character, CAUSE.platform, TICKS.ride);
    emit('boarded', { player: character, from });
  }
}

export function advanceHops(world: GameWorld): void {
  const { Hop, query } = world;
  for (const character of query(Hop)) {
    if (Hop.frozenTicks[character] > 0) Hop.frozenTicks[character] -= 1;
    else if (Hop.ticksLeft[character] === 0 || isStopped(world, character)) continue;
    else if (--Hop.ticksLeft[character] === 0) land(world, character);
  }
}
